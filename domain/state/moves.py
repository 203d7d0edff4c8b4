"""One step in a thing's life."""

from typing import Literal, NamedTuple

from keelbook.domain.parts import Thing

Place = Literal["aboard", "in store", "sold", "used up", "destroyed", "on its own"]
"""Where a thing is. A craft that is a ship of the book is on its own when it is not carried."""

MoveKind = Literal[
    "built",
    "came with the ship",
    "bought",
    "salvaged",
    "fitted",
    "taken aboard",
    "standard fit",
    "left by stripping",
    "from an earlier release",
    "damaged",
    "repaired",
    "changed hands with the ship",
    "lost with the ship",
    "stored",
    "stripped",
    "sold",
    "given",
    "traded in",
    "scrapped",
    "destroyed",
    "used",
    "launched",
]


class Move(NamedTuple):
    what: MoveKind
    place: Place
    """Where it leaves the thing."""
    key: str
    thing: Thing
    owner: str | None
    """Whose the thing is afterwards, or was last."""
    amount: int | None = None
    """What was paid for the step, or for a sale received."""
    crossing: int = 0
    """1 if it came aboard, -1 if it left."""
    item: str | None = None
    """The store item that it becomes part of."""
    value: str = ""
    """That item, as the value that would fit it."""
    from_item: str | None = None
    buyer: str = ""
    """Who bought it, if it left the book."""
    relabelled: bool = False
    """An untracked event fitted `from_item`, whose things have new ids from here on."""
