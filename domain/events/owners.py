"""Events about owners: their purses, their stakes and their names."""

from typing import TypeVar

from keelbook.domain.events.base import Priced, ShipEvent
from keelbook.domain.values.names import label_key

Name = TypeVar("Name", str, str | None)


class MoneyDeposited(Priced):
    """In the book's own story."""

    owner: str
    label: str = ""


class MoneyWithdrawn(Priced):
    """In the book's own story."""

    owner: str
    label: str = ""
    to: str = ""
    """The owner who receives it, unless it leaves the book."""


class StakesChanged(ShipEvent):
    stakes: tuple[tuple[str, int], ...]
    """The shares that these holders now have. Other holders keep theirs."""


class ProfitShared(Priced):
    stakes: tuple[tuple[str, int], ...]
    """As they stood, so that no later change to the past moves the money."""
    label: str = ""


class OwnerRenamed(ShipEvent):
    """In the book's own story, and in that of each ship that knows the old name."""

    old: str
    new: str
    joined: bool = False
    """The new name was already an owner's."""

    def of(self, name: Name) -> Name:
        return self.new if name and label_key(name) == label_key(self.old) else name


STORED = (MoneyDeposited, MoneyWithdrawn, StakesChanged, ProfitShared, OwnerRenamed)
