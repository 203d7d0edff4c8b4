"""What a rule system gives the shipwright."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec

from keelbook.domain.errors import Command, Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.rules import registry
from keelbook.domain.solver.aims import Aims
from keelbook.domain.solver.brief import Brief
from keelbook.domain.system import System

Step = Callable[[Brief, Design], Iterable[Design]]
"""One decision: the ways to take an unfinished design further."""


class Search(Aims):
    """A system that can be solved for has a module `search` beside it, with one as `SEARCH`."""

    @abstractmethod
    def designs(self, brief: Brief) -> Iterable[Design]:
        """Designs among which is a cheapest that the brief accepts, if it accepts any."""

    def under(self, pack: Pack) -> "Search":
        """The search with the aims of one pack, for a system whose packs name the stats."""
        return self


def search_of(system: System) -> Search:
    if not _has_search(system):
        built_in = map(registry.get_system, registry.SYSTEM_NAMES)
        able = ", ".join(each.name for each in built_in if _has_search(each))
        raise Refusal(
            f"The shipwright cannot search {system.name} designs, only {able}.",
            "Try parts with ",
            Command("fit"),
            " on a branch, and compare with ",
            Command("diff"),
            ".",
        )
    search: Search = import_module(f"{_package(system)}.search").SEARCH
    return search


def _package(system: System) -> str | None:
    return import_module(type(system).__module__).__package__


def _has_search(system: System) -> bool:
    package = _package(system)
    return bool(package and find_spec(f"{package}.search"))


def explore(
    brief: Brief, design: Design, steps: Sequence[Step], promising: Callable[[Design], bool]
) -> Iterator[Design]:
    """Take each step in every way, but no further from a design that is not `promising`."""
    if not steps:
        yield design
    elif promising(design):
        for further in steps[0](brief, design):
            yield from explore(brief, further, steps[1:], promising)
