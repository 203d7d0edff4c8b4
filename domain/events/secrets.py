"""What the referee keeps from the players."""

from keelbook.domain.events.base import Event, ShipEvent


class SecretKept(Event):
    """It begins a command, all of which is then secret."""


class SecretRevealed(ShipEvent):
    target: int
    """The command that the players now know of."""


STORED = (SecretKept, SecretRevealed)
