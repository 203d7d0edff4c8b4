"""The net difference that a branch would bring to `main`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from keelbook.domain.parts import Catalogue, Change, Design, instances, part_name
from keelbook.domain.parts.kinds import unused_key

Side = Literal["ours", "theirs"]


@dataclass(frozen=True)
class Conflict:
    part: str
    base: str | None
    ours: str | None
    theirs: str | None

    def __str__(self) -> str:
        was, ours, theirs = (value or "absent" for value in (self.base, self.ours, self.theirs))
        return f"{self.part} was {was}; main has {ours} and the branch has {theirs}"


@dataclass(frozen=True)
class Merge:
    changes: Mapping[str, Change]
    """The changes to main, by the key that each has on the branch."""
    conflicts: tuple[Conflict, ...]


def three_way(
    catalogue: Catalogue, base: Design, ours: Design, theirs: Design, prefer: Side | None
) -> Merge:
    changes: dict[str, Change] = {}
    conflicts: list[Conflict] = []
    taken = {*base, *ours, *theirs}
    twins: set[str] = set()
    for change in catalogue.difference(base, theirs):
        key = _counterpart(change.part, base, ours, twins)
        twins.add(key)
        mine = ours.get(key)
        if mine == change.after:
            continue
        if "#" in key and change.before is None and mine is not None:
            # Each side added a turret of its own and gave it the same number.
            key, mine = unused_key(key, taken), None
            taken.add(key)
        elif mine != change.before:
            conflicts.append(Conflict(key, change.was, mine or change.base, change.now))
            if prefer != "theirs":
                continue
        changes[change.part] = replace(change, part=key, before=mine)
    return Merge(changes, tuple(conflicts))


def _counterpart(key: str, base: Design, ours: Design, claimed: Collection[str]) -> str:
    """Where main keeps a part, given that an earlier merge may have renumbered it."""
    if "#" not in key or key not in base or ours.get(key) == base[key]:
        return key
    moved = (
        other
        for other, value in instances(ours, part_name(key)).items()
        if value == base[key] != base.get(other) and other not in claimed
    )
    return next(moved, key)
