"""What every step of a design measures by: hull scale, tech level and tons, and their wording."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TypeVar

from keelbook.domain.amounts import Exact, credits, grouped, plain, round_up
from keelbook.domain.packs import Origin
from keelbook.domain.packs.figures import Rows
from keelbook.domain.parts import Design, extras
from keelbook.domain.systems.hybrid.figures import HybridFigures, Invention
from keelbook.domain.values import formatting
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

Row = TypeVar("Row")


def tons_text(tons: Exact) -> str:
    return formatting.tons(tons)


def many_named(count: int, name: str) -> str:
    """`1 laser`, `4 meson guns`."""
    return many(count, words(name))


def span(
    table: Rows[Row], column: Callable[[Row], Exact], show: Callable[[Exact], str] = grouped
) -> str:
    """`2 to 47`: the least and most in one column of a table."""
    values = [column(row) for row in table.values()]
    return " to ".join(map(show, sorted({min(values), max(values)})))


def listing(table: Rows[Row], column: Callable[[Row], Exact], show: Callable[[Exact], str]) -> str:
    """`turret 1, barbette 5`: one column of a table, row by row."""
    return ", ".join(f"{name} {show(column(row))}" for name, row in table.items())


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


Grade = TypeVar("Grade", bound=Invention)


def tech_level(figures: HybridFigures, design: Design) -> int:
    return int(design["tl"]) if "tl" in design else figures.tech_level.default


def best_available(grades: Rows[Grade], tl: int) -> str:
    """The most advanced grade of that tech level, or the earliest if none is so old."""
    names = sorted(grades, key=lambda name: grades[name].tl)
    return [names[0], *(name for name in names if grades[name].tl <= tl)][-1]


def warn_if_early(sheet: Worksheet, label: str, row: Invention, tl: int) -> None:
    """The rules bar nothing by tech level, so a part ahead of its time is only pointed out."""
    if row.tl > tl:
        sheet.warn(f"{label} is usually TL{row.tl} or later, and this one is TL{tl}.")


TONS = "tons"


def typeable(tons: Exact) -> str:
    """Tons to suggest in a command: rounded up to the hundredths that parts accept."""
    return plain(round_up(tons, Fraction(1, 100)))


def occupy(
    sheet: Worksheet,
    part: str,
    label: str,
    tons: Exact,
    cost: Exact,
    *,
    rule: str,
    arithmetic: str,
    origin: Origin = "stated",
) -> None:
    """Bill something and take its tons from the hull."""
    sheet.charge(
        part, f"{label} ({tons_text(tons)})", cost, rule=rule, arithmetic=arithmetic, origin=origin
    )
    sheet.use(TONS, tons, part or label)


def fill_with_cargo(sheet: Worksheet, design: Design, hull_tons: int) -> Exact:
    """Add the table's own parts, and return the tons that remain for cargo."""
    for extra in extras(sheet.pack, design):
        sheet.charge_extra(extra)
        sheet.use(TONS, extra.size, extra.key)
    sheet.limit(TONS, hull_tons)
    left = hull_tons - sheet.used(TONS)
    if left < 0:
        sheet.violate(
            "tonnage",
            f"parts take {tons_text(sheet.used(TONS))} of a {hull_tons:,}-ton hull:"
            f" remove {tons_text(-left)}, or build a larger hull",
            excess=-left,
        )
    sheet.stat("cargo_tons", max(left, 0))
    return max(left, 0)
