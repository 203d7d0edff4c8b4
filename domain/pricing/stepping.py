"""Altering a design one key at a time, with what each step does to its assessment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Design, part_name
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing.working import Work
from keelbook.domain.system import System

_LONG_RUN = 32

Assess = Callable[[Design], Assessment]
Effect = tuple[Assessment, Assessment]
"""Before and after a step, or before and after one that adds the same."""


class Step(NamedTuple):
    key: str
    value: str | None
    work: Work
    before: Design
    after: Design


def stepped(
    system: System, pack: Pack, design: Design, orders: Iterable[tuple[str, str | None, Work]]
) -> Iterator[tuple[Step, Effect]]:
    """Each order that changes anything."""
    steps = []
    for key, value, work in orders:
        if design.get(key) != value:
            steps.append(
                Step(key, value, work, design, changed(design, [Change(key, after=value)]))
            )
            design = steps[-1].after
    for _, alike in groupby(steps, lambda step: (part_name(step.key), step.work)):
        run = list(alike)
        yield from zip(run, _effects(run, lambda each: system.assess(pack, each)), strict=True)


def _effects(run: Sequence[Step], assess: Assess) -> list[Effect]:
    """An assessment takes as long as the design, so a long run is not assessed as it grows.

    Each step is tried alone. That stands if it gives what the first step, the last and the whole
    run really add. If not, the run's halves are tried in the same way.
    """
    if len(run) < _LONG_RUN:
        return [(assess(step.before), assess(step.after)) for step in run]
    first, last = ((assess(step.before), assess(step.after)) for step in (run[0], run[-1]))
    alone = list(_each_alone(run, assess))
    real = (_rise([first]), _rise([last]), _rise([(first[0], last[1])]))
    if real == (_rise(alone[:1]), _rise(alone[-1:]), _rise(alone)):
        return alone
    middle = len(run) // 2
    return _effects(run[:middle], assess) + _effects(run[middle:], assess)


def _each_alone(run: Sequence[Step], assess: Assess) -> Iterator[Effect]:
    """On the design at the run's smaller end. Like steps are tried once."""
    design = min(run[0].before, run[-1].after, key=len)
    tried: dict[tuple[str | None, ...], Effect] = {}
    for step in run:
        if (values := (step.before.get(step.key), step.value)) not in tried:
            before, after = (changed(design, [Change(step.key, after=each)]) for each in values)
            tried[values] = assess(before), assess(after)
        yield tried[values]


def _rise(effects: Sequence[Effect]) -> tuple[Exact, int]:
    """In credits and in points."""
    return (
        sum(after.exact_price - before.exact_price for before, after in effects),
        sum((after.points or 0) - (before.points or 0) for before, after in effects),
    )
