"""The parts that a design may use, found by any of their spellings."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from keelbook.domain.errors import Command, NotFound, did_you_mean, quoted
from keelbook.domain.parts.design import Change, Design, part_name
from keelbook.domain.parts.kinds import Part
from keelbook.domain.values.names import snake


class Catalogue:
    def __init__(self, system: str, parts: Iterable[Part]) -> None:
        self.system = system
        self.parts = tuple(parts)
        self.hull_parts = tuple(part.name for part in self.parts if part.role == "hull")
        self._by_name = {alias: part for part in self.parts for alias in part.aliases}
        self._by_name |= {part.name: part for part in self.parts}
        self._places = {part.name: place for place, part in enumerate(self.parts)}

    @cached_property
    def standard(self) -> tuple[Part, ...]:
        """The parts of which something is aboard when a design does not name them."""
        return tuple(part for part in self.parts if part.nature != "paper" and part.pieces(None))

    def __iter__(self) -> Iterator[Part]:
        return iter(self.parts)

    def get(self, key: str) -> Part | None:
        if part := self._by_name.get(key):
            return part
        name = part_name(key)
        if name not in self._by_name:
            name = snake(name)
        return self._by_name.get(name) or self._by_name.get(name.removesuffix("s"))

    def __getitem__(self, key: str) -> Part:
        if part := self.get(key):
            return part
        typed = part_name(key)
        hint = did_you_mean(typed, self._places) or did_you_mean(typed, self._by_name)
        raise NotFound(
            f"{self.system} has no part {quoted(key)} for this ship.",
            f"{hint} ",
            Command("parts", self.system),
            " lists them all.",
        )

    def ordered(self, keys: Iterable[str]) -> list[str]:
        """Design keys in the catalogue's order, whatever order they were fitted in."""
        last = len(self.parts)
        return sorted(keys, key=lambda key: (self._places.get(part_name(key), last), len(key), key))

    def difference(self, before: Design, after: Design) -> list[Change]:
        """The changes that turn one design into another."""
        keys = [key for key in {**before, **after} if before.get(key) != after.get(key)]
        return [
            Change(key, before.get(key), after.get(key), part.base_value if part else None)
            for key in self.ordered(keys)
            for part in [self.get(key)]
        ]
