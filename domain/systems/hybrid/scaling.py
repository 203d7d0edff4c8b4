"""How tables written for 100 to 900 tons serve every hull."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.packs.figures import Rows
from keelbook.domain.systems.hybrid.figures import HybridFigures


@dataclass(frozen=True)
class ListedSize:
    """A row of the hull table at one scale: 2,000 tons is row 200 at a scale of 10."""

    row: str
    scale: Fraction

    @cached_property
    def tons(self) -> Fraction:
        return int(self.row) * self.scale

    def scaled(self, price: Exact) -> str:
        """The arithmetic that takes a table's price to this scale."""
        return credits(price) + ("" if self.scale == 1 else f" x {grouped(self.scale)} (scale)")


def listed_sizes(figures: HybridFigures) -> tuple[ListedSize, ...]:
    """Smallest first."""
    return _in_order(figures.scaling.factors, tuple(figures.hulls))


@lru_cache(maxsize=8)
def _in_order(scales: tuple[Fraction, ...], rows: tuple[str, ...]) -> tuple[ListedSize, ...]:
    sizes = (ListedSize(row, scale) for scale in scales for row in rows)
    return tuple(sorted(sizes, key=lambda size: size.tons))


def listed_size(figures: HybridFigures, tons: Exact) -> ListedSize:
    """The next listed size up, or the largest if there is none."""
    sizes = listed_sizes(figures)
    return next((size for size in sizes if size.tons >= tons), sizes[-1])


def banded(table: Rows[int], tons: int) -> int:
    """The figure for a hull in a table whose keys are the most tons of each band."""
    bands = sorted(table, key=int)
    return table[next((band for band in bands if int(band) >= tons), bands[-1])]
