"""Small tools for making and sifting designs."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from keelbook.domain.amounts import Exact
from keelbook.domain.parts import Design

T = TypeVar("T")


def with_part(design: Design, part: str, value: object) -> Design:
    """The design with a part set, or with it out if `value` is `None`."""
    others = {key: held for key, held in design.items() if key != part}
    return others if value is None else {**others, part: str(value)}


def without(design: Design, parts: Iterable[str]) -> Design:
    gone = set(parts)
    return {key: value for key, value in design.items() if key not in gone}


def frontier(
    options: Iterable[T],
    burdens: Callable[[T], Sequence[Exact]],
    works: Callable[[T], bool] = lambda _: True,
) -> list[T]:
    """The working options that no other beats or equals on every burden, such as price and size."""
    best: dict[T, Sequence[Exact]] = {}
    weighed = [(tuple(burdens(option)), option) for option in options]
    for own, option in sorted(weighed, key=lambda pair: pair[0]):
        beaten = (all(a <= b for a, b in zip(rival, own, strict=True)) for rival in best.values())
        if not any(beaten) and works(option):
            best[option] = own
    return list(best)
