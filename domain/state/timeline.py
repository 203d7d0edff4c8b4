"""A ship's branches, and moments in a book."""

from typing import NamedTuple

from keelbook.domain.values.dates import day_number

NEVER = 2**62


class Moment(NamedTuple):
    """What the book said after `event` about the end of `date`. By default, now and the latest."""

    event: int = NEVER
    date: str | None = None

    @property
    def day(self) -> int:
        return NEVER if self.date is None else day_number(self.date)


NOW = Moment()


class Branch(NamedTuple):
    id: int
    ship: int
    name: str
    ship_name: str
    parent: int | None
    fork_event: int | None
    fork_date: str | None
    closed: bool

    @property
    def is_main(self) -> bool:
        return self.parent is None

    @property
    def fork(self) -> Moment:
        return Moment(self.fork_event or NEVER, self.fork_date)

    @property
    def ref(self) -> str:
        return self.ship_name if self.is_main else f"{self.ship_name}@{self.name}"


BOOK = Branch(1, 0, "main", "The book", None, None, None, False)
"""The story of what concerns no one ship, such as an owner's purse. Event 1 begins it."""
