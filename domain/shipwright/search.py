"""What a rule system gives the shipwright."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec

from keelbook.domain import registry
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.parts import Design
from keelbook.domain.shipwright.aims import Aims
from keelbook.domain.shipwright.brief import Brief
from keelbook.domain.system import System

Step = Callable[[Brief, Design], Iterable[Design]]
"""One decision: the ways to take an unfinished design further."""


class Search(Aims):
    """A system that can be solved for has a module `search`, which offers one as `SEARCH`."""

    @abstractmethod
    def designs(self, brief: Brief) -> Iterable[Design]:
        """Designs among which is a cheapest that the brief accepts, if it accepts any."""


def search_of(system: System) -> Search:
    if not _has_search(system.name):
        able = ", ".join(filter(_has_search, registry.SYSTEM_NAMES))
        raise Refusal(
            f"The shipwright cannot search {system.name} designs, only {able}.",
            "Try parts with ",
            Command("fit"),
            " on a branch, and compare with ",
            Command("diff"),
            ".",
        )
    search: Search = import_module(_module(system.name)).SEARCH
    return search


def _module(name: str) -> str:
    return f"{registry.BUILT_IN}.{name}.search"


def _has_search(name: str) -> bool:
    return find_spec(_module(name)) is not None


def explore(
    brief: Brief, design: Design, steps: Sequence[Step], promising: Callable[[Design], bool]
) -> Iterator[Design]:
    """Take each step in every way, but no further from a design that is not `promising`."""
    if not steps:
        yield design
    elif promising(design):
        for further in steps[0](brief, design):
            yield from explore(brief, further, steps[1:], promising)
