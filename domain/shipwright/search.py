"""What a rule system gives the shipwright, and the tools that its search is made with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, ClassVar, TypeVar

from keelbook.domain import systems
from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.system import System

if TYPE_CHECKING:
    from keelbook.domain.shipwright.brief import Brief

T = TypeVar("T")
Step = Callable[["Brief", Design], Iterable[Design]]
"""One decision: the ways to take an unfinished design further."""


class Search(ABC):
    """A system that can be solved for has a module `search`, which offers one as `SEARCH`."""

    stats: tuple[str, ...]
    """The stats that it can aim at. Any part may be demanded too."""
    yes_or_no: tuple[str, ...] = ()
    """Those of them that a ship has or lacks."""
    aliases: ClassVar[Mapping[str, str]] = {}
    headline: tuple[str, ...]
    """The stats that sum up an answer."""
    kept: tuple[str, ...]
    """The stats that a retrofit may not lower."""
    kept_if_free: tuple[str, ...] = ()
    """The stats that a retrofit holds up where that costs nothing."""
    on_request: tuple[str, ...] = ()
    """Parts besides paperwork that can make a ship cheaper, but are never chosen unasked."""

    @abstractmethod
    def designs(self, brief: "Brief") -> Iterable[Design]:
        """Designs among which is a cheapest that the brief accepts, if it accepts any."""

    @abstractmethod
    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        """How far a legal ship is from one that works, by need: 0 where the need is met.

        A need that is named after a stat must be met in full once that stat is demanded.
        """


def search_of(system: System) -> Search:
    if not _has_search(system.name):
        able = ", ".join(filter(_has_search, systems.SYSTEM_NAMES))
        raise Refusal(
            f"The shipwright cannot search {system.name} designs, only {able}."
            " Try parts with `fit` on a branch, and compare with `diff`."
        )
    search: Search = import_module(_module(system.name)).SEARCH
    return search


def _module(name: str) -> str:
    return f"{systems.__name__}.{name}.search"


def _has_search(name: str) -> bool:
    return find_spec(_module(name)) is not None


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


def explore(
    brief: "Brief", design: Design, steps: Sequence[Step], promising: Callable[[Design], bool]
) -> Iterator[Design]:
    """Take each step in every way, but no further from a design that is not `promising`."""
    if not steps:
        yield design
    elif promising(design):
        for further in steps[0](brief, design):
            yield from explore(brief, further, steps[1:], promising)
