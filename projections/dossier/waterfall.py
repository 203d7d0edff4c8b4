"""A bill as steps that climb to the price."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from keelbook.domain.assessment import Line
from keelbook.domain.state.vessel import Vessel
from keelbook.projections.dossier.scales import share

MOST_STEPS = 22


@dataclass(frozen=True)
class Step:
    label: str
    amount: int
    house: bool
    left: str
    width: str


def waterfall(vessel: Vessel) -> list[Step]:
    """One step for each line that costs anything, and last the price, which they sum to."""
    bundles = _bundles(vessel, [line for line in vessel.assessment.lines if line.amount])
    levels = [0, *accumulate(_sum(lines) for _, lines in bundles)]
    floor, span = min(levels), max(levels) - min(levels)

    def step(label: str, start: int, end: int, house: bool) -> Step:
        left, width = share(min(start, end) - floor, span), share(abs(end - start), span)
        return Step(label, end - start, house, left, width)

    steps = [
        step(label, start, end, any(line.origin == "house" for line in lines))
        for (label, lines), start, end in zip(bundles, levels, levels[1:], strict=False)
    ]
    return [*steps, step("Price", 0, levels[-1], False)]


def _bundles(vessel: Vessel, lines: list[Line]) -> list[tuple[str, list[Line]]]:
    """A long bill is told by the catalogue's groups."""
    if len(lines) <= MOST_STEPS:
        return [(line.label, [line]) for line in lines]
    groups: dict[str, list[Line]] = {}
    for line in lines:
        part = vessel.catalogue.get(line.part) if line.part else None
        groups.setdefault(part.group if part else line.label, []).append(line)
    return [
        (f"{group} ({len(members)} lines)" if members[1:] else members[0].label, members)
        for group, members in groups.items()
    ]


def _sum(lines: Iterable[Line]) -> int:
    return sum(line.amount for line in lines)
