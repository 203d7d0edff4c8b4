"""Events about the book itself: its packs, branches, corrections, secrets and copies."""

from keelbook.domain.events.base import Event, Model, ShipEvent
from keelbook.domain.events.renumbering import BookPosition, EventNumber, NumberedText
from keelbook.domain.values.dates import Calendar


class BookOpened(Event):
    calendar: Calendar


class PackStored(Event):
    hash: str
    system: str
    text: str


class RulesChosen(ShipEvent):
    """In the book's own story: the pack for a system's new ships. `None` is the built-in one."""

    version = 2

    system: str
    pack: str | None = None
    title: str = ""
    settings: tuple[str, ...] = ()
    """The figures that this entry set, each as `KEY=VALUE`."""


class DaysPassed(ShipEvent):
    """In the book's own story: the campaign has reached this date."""


class Aside(Event):
    """About a ship's branches or tags. It can be undone, but is no part of the ship's story."""


class BranchCreated(Aside):
    name: str
    parent: EventNumber
    at_event: BookPosition
    at_date: str | None = None


class BranchRenamed(Aside):
    name: str


class BranchClosed(Aside):
    pass


class BranchReopened(Aside):
    pass


class TagPlaced(Aside):
    name: str
    at_event: BookPosition
    at_date: str | None = None


class Placement(Model):
    """An event's place in a timeline, with the note or price that now stands for its own."""

    event: EventNumber
    date: str
    note: str | None = None
    price: int | None = None


class Correction(Event):
    """Takes events out of a branch's timeline and puts events in. They all stay in the log."""

    target: EventNumber
    """The command that is corrected."""
    ends: tuple[EventNumber, ...] = ()
    starts: tuple[Placement, ...] = ()

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target,)

    @property
    def moved(self) -> tuple[int, ...]:
        """The events that it takes out or puts in."""
        return (*self.ends, *(at.event for at in self.starts))


class Reversal(Correction):
    """An undo or a redo. It covers a whole act, which may be several commands."""

    version = 2

    also: tuple[EventNumber, ...] = ()
    """The act's other commands on this branch."""

    @property
    def targets(self) -> tuple[int, ...]:
        return (self.target, *self.also)


class CommandUndone(Reversal):
    pass


class CommandRedone(Reversal):
    pass


class CommandReverted(Correction):
    pass


class EventAmended(Correction):
    summary: NumberedText


class SecretKept(Event):
    """It begins a command, all of which is then secret."""


class SecretRevealed(ShipEvent):
    target: EventNumber
    """The command that the players now know of."""


class CommandsPulled(Event):
    """The events that follow were first written in another copy. Each keeps its token."""

    version = 2

    origin: str
    head_hash: str
    """That copy's, at the time."""
    events: int
    twins: tuple[tuple[EventNumber, str], ...] = ()
    """Events here that the other copy wrote too, each with the identity that it has there."""


STORED = (
    BookOpened,
    PackStored,
    RulesChosen,
    DaysPassed,
    BranchCreated,
    BranchRenamed,
    BranchClosed,
    BranchReopened,
    TagPlaced,
    CommandUndone,
    CommandRedone,
    CommandReverted,
    EventAmended,
    SecretKept,
    SecretRevealed,
    CommandsPulled,
)
