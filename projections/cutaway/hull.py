"""The outlines of hulls, seen from above with the bow to the right, and the places inside them.

The inside is laid out as a plain box, which a `Hull` bends to its own shape. That keeps every
area, so a compartment's share of the box is its share of the picture.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from math import sqrt
from typing import NamedTuple

Point = tuple[float, float]
"""On the picture, whose keel lies along y = 0."""

BEAM = 140
"""Half the height of the plain box."""


class Box(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float

    @property
    def middle(self) -> tuple[int, int]:
        return round(self.x + self.dx / 2), round(self.y + self.dy / 2)


def polygon(points: Iterable[Point]) -> str:
    return "M" + " ".join(f"{round(x)} {round(y)}" for x, y in points) + "Z"


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@dataclass(frozen=True)
class Hull:
    stations: Sequence[Point]
    """From stern to bow, each place along the keel with half the hull's width there."""
    fin: Sequence[Point]
    """One of a pair."""
    nozzles: Sequence[Point]
    """Each one's middle across the stern, and half its width."""

    @cached_property
    def _starts(self) -> list[float]:
        """Where each station is in the plain box."""
        spans = ((b - a) * (u + v) / 2 / BEAM for (a, u), (b, v) in pairwise(self.stations))
        return [0, *accumulate(spans)]

    @property
    def inside(self) -> Box:
        return Box(0, -BEAM, self._starts[-1], 2 * BEAM)

    def station(self, along: float) -> Point:
        """The station for a distance along the plain box."""
        place = min(bisect_right(self._starts, along), len(self.stations) - 1)
        (x, half), (end, end_half) = self.stations[place - 1], self.stations[place]
        area, slope = (along - self._starts[place - 1]) * BEAM, (end_half - half) / (end - x)
        there = sqrt(max(half * half + 2 * slope * area, 0))
        return x + 2 * area / (half + there), there

    def half_width(self, x: float) -> float:
        (a, u), (b, v) = next(pair for pair in pairwise(self.stations) if x <= pair[1][0])
        return u + (v - u) * (x - a) / (b - a)

    def _stations_of(self, box: Box) -> list[Point]:
        first, last = self.station(box.x), self.station(box.x + box.dx)
        return [first, *(each for each in self.stations if first[0] < each[0] < last[0] - 1), last]

    def path(self, box: Box) -> str:
        stations = self._stations_of(box)
        top = [(x, half * box.y / BEAM) for x, half in stations]
        bottom = [(x, half * (box.y + box.dy) / BEAM) for x, half in reversed(stations)]
        return polygon(top + bottom)

    def middle(self, box: Box) -> tuple[int, int]:
        x, half = self.station(box.x + box.dx / 2)
        return round(x), round(half * (box.y + box.dy / 2) / BEAM)

    def clearings(self, box: Box) -> list[Box]:
        """Upright rectangles within the bent box, for its label. The largest is first."""
        if len({half for _, half in self._stations_of(box)}) == 1:
            return [self._upright(box)]
        spans = ((0, 1), (0, 0.85), (0, 0.6), (0.2, 0.8))
        trimmed = (box._replace(x=box.x + box.dx * aft, dx=box.dx * rest) for aft, rest in spans)
        return sorted(map(self._upright, trimmed), key=lambda each: -each.dx * each.dy)

    def _upright(self, box: Box) -> Box:
        stations = self._stations_of(box)
        top = max(half * box.y / BEAM for _, half in stations)
        bottom = min(half * (box.y + box.dy) / BEAM for _, half in stations)
        return Box(stations[0][0], top, stations[-1][0] - stations[0][0], bottom - top)

    def outline(self, swollen: float = 1) -> str:
        return self.path(self.inside._replace(y=-BEAM * swollen, dy=2 * BEAM * swollen))

    def fins(self) -> str:
        return polygon(self.fin) + polygon((x, -y) for x, y in self.fin)

    def ribs(self) -> str:
        """Lines that fan across each fin, from its root to its tip."""
        aft, tip_aft, tip_fore, *_, fore = self.fin
        ribs = [(_between(aft, fore, n / 4), _between(tip_aft, tip_fore, n / 4)) for n in (1, 2)]
        return "".join(polygon((x, y * side) for x, y in rib) for rib in ribs for side in (1, -1))


# fmt: off
DART = Hull(
    stations=((96, 74), (150, 104), (420, 112), (600, 100), (760, 74), (890, 40), (976, 5)),
    fin=((150, 100), (84, 182), (176, 182), (330, 138), (520, 104)),
    nozzles=((-36, 28), (36, 28)),
)
TRADER = Hull(
    stations=(
        (84, 96), (124, 124), (280, 124), (312, 140), (690, 140),
        (780, 126), (860, 98), (925, 62), (965, 28), (978, 6),
    ),
    fin=((124, 120), (66, 182), (136, 182), (262, 120)),
    nozzles=((-62, 23), (0, 30), (62, 23)),
)
CAPITAL = Hull(
    stations=(
        (76, 124), (104, 148), (330, 148), (352, 132), (590, 124),
        (612, 108), (800, 88), (930, 50), (984, 12),
    ),
    fin=((104, 144), (58, 180), (120, 180), (196, 144)),
    nozzles=((-96, 18), (-50, 21), (0, 23), (50, 21), (96, 18)),
)
# fmt: on

HULLS = {"craft": DART, "ship": TRADER, "capital": CAPITAL}
