"""A ship at one moment of one branch."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from keelbook.domain.assessment import Standing

Status = Literal["yard", "in service", "retired", "lost", "scrapped"]


class Ship(NamedTuple):
    """Plain values only, so that a snapshot is its JSON. No mapping is changed in place."""

    id: int = 0
    name: str = ""
    system: str = ""
    pack: str = ""
    status: Status = "yard"
    date: str = ""
    event: int = 0
    """The last event folded in."""

    design: Mapping[str, str] = {}
    changed_by: Mapping[str, int] = {}
    """For each key that a design has ever had, the event that last changed it."""
    waivers: Mapping[str, str] = {}
    """For each waived breach, how much of it was allowed."""
    damaged: Mapping[str, int | None] = {}
    wrecks: Mapping[str, str] = {}
    """Destroyed parts not yet replaced, as `part=value` or `part=+`, and how many of each."""

    delivered: str | None = None
    paid: int = 0
    house_figures: Sequence[str] = ()
    """The house figures that its yard work was charged and timed by."""
    points_spent: int | None = None
    ready: str | None = None
    yard: str = ""
    place: str = ""
    condition: str = ""
    age: int | None = None
    """Years old on the day of delivery."""

    owner: str | None = None
    bought_for: int = 0
    tier: str | None = None
    caps: str | None = None

    @property
    def standing(self) -> Standing:
        return Standing(self.points_spent, self.caps)
