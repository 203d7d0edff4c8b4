"""Two copies of one book."""

from keelbook.domain.events.base import Event


class CommandsPulled(Event):
    """The events that follow were first written in another copy. Each keeps its token."""

    origin: str
    head_hash: str
    """That copy's, at the time."""
    events: int


STORED = (CommandsPulled,)
