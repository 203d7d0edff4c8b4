"""Events about owners: their purses, their stakes and their names."""

from typing import TypeVar

from keelbook.domain.events.base import Owned, Priced, ShipEvent
from keelbook.domain.values.names import label_key

Name = TypeVar("Name", str, str | None)


class MoneyDeposited(Priced):
    """In the book's own story."""

    version = 2

    owner: str
    label: str = ""
    category: str = ""


class MoneyWithdrawn(Priced):
    """In the book's own story."""

    version = 2

    owner: str
    label: str = ""
    category: str = ""
    to: str = ""
    """The owner who receives it, unless it leaves the book."""


class StakesChanged(ShipEvent):
    stakes: tuple[tuple[str, int], ...]
    """The shares that these holders now have. Other holders keep theirs."""


class CompanyStakesChanged(StakesChanged):
    """In the book's own story: the shares are in all that an owner has."""

    owner: str


class ProfitShared(Priced, Owned):
    """For a company it is in the book's own story, and `ship_owner` is the company."""

    stakes: tuple[tuple[str, int], ...]
    """As they stood, so that no later change to the past moves the money."""
    label: str = ""


class OwnerRenamed(ShipEvent):
    """In the book's own story. Other events know an owner by an id, and this gives ids a name."""

    version = 2

    old: str
    new: str
    joined: bool = False
    """The new name was already an owner's."""
    ids: tuple[str, ...] = ()
    """Version 1 has none. It stands in the story of each ship too, and acts from its date on."""

    def of(self, name: Name) -> Name:
        """For version 1."""
        renamed = name and not self.ids and label_key(name) == label_key(self.old)
        return self.new if renamed else name


STORED = (
    MoneyDeposited,
    MoneyWithdrawn,
    StakesChanged,
    CompanyStakesChanged,
    ProfitShared,
    OwnerRenamed,
)
