"""Altering a design one key at a time, with what each step does to its assessment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Design, part_name
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing.working import Work
from keelbook.domain.system import System

_LONG_RUN = 32

Effect = tuple[Assessment, Assessment]
"""Before and after a step, or before and after one just like it."""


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
    for _, alike in groupby(steps, lambda s: (part_name(s.key), s.before.get(s.key), s.value)):
        run = list(alike)
        yield from zip(run, _effects(run, lambda each: system.assess(pack, each)), strict=True)


def _effects(run: Sequence[Step], assess: Callable[[Design], Assessment]) -> Iterator[Effect]:
    """An assessment takes as long as the design, so a long run is not assessed at every step.

    If its first step, its last and its average all add the same, each is taken to. If not, its
    halves are tried in the same way.
    """
    if len(run) < _LONG_RUN:
        yield from ((assess(step.before), assess(step.after)) for step in run)
        return
    first, last = ((assess(step.before), assess(step.after)) for step in (run[0], run[-1]))
    if _rise(*first) == _rise(*last) == _rise(first[0], last[1], len(run)):
        yield from [first] * len(run)
    else:
        yield from _effects(run[: len(run) // 2], assess)
        yield from _effects(run[len(run) // 2 :], assess)


def _rise(before: Assessment, after: Assessment, steps: int = 1) -> tuple[Fraction, Fraction]:
    points = (after.points or 0) - (before.points or 0)
    return (after.exact_price - before.exact_price) / steps, Fraction(points, steps)
