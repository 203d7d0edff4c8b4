"""Which events two copies of a book share, and entering in one those that it lacks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby

from keelbook.domain.errors import Clash
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import CommandsPulled, Correction
from keelbook.domain.events.renumbering import Renumbering, renumbered
from keelbook.ledger.engine.writer import Writer

Identity = tuple[str, int]
"""The token of the transaction that first wrote an event, and its place in that transaction."""

Written = Sequence[Event]
"""The events of one command."""


class Misfit(Exception):
    """One of the other copy's commands does not fit."""

    def __init__(self, command: Written, clash: Clash) -> None:
        self.command, self.clash = command, clash


class Copy:
    """One copy's events since the last that both have under the same hash."""

    def __init__(self, writer: Writer, shared: int) -> None:
        self.writer, self.shared = writer, shared
        events = writer.history.since(shared)
        self.events = [event for event in events if not isinstance(event, CommandsPulled)]

    @cached_property
    def identities(self) -> dict[int, Identity]:
        # A pull may leave a command out, so each transaction's events are counted type by type.
        seen: Counter[str] = Counter()
        found = {}
        for event in self.events:
            seen[name := f"{event.token} {event.type} {event.date}"] += 1
            found[event.number] = (name, seen[name])
        return found

    def lacking_in(self, other: "Copy") -> list[Written]:
        known = set(other.identities.values())
        new = (event for event in self.events if self.identities[event.number] not in known)
        return [list(events) for _, events in groupby(new, key=lambda event: event.command)]

    def standing(self, commands: Iterable[Written]) -> list[Written]:
        """Without the commands that were taken back for good, and the corrections of those."""
        dropped: set[int] = set()
        kept: list[Written] = []
        for command in commands:
            story = [event.number for event in command if isinstance(event, ShipEvent)]
            void = story and not any(map(self.writer.history.counts_anywhere, story))
            if void or any(isinstance(e, Correction) and e.target in dropped for e in command):
                dropped.update(event.number for event in command)
            else:
                kept.append(command)
        return kept

    def take(self, other: "Copy", commands: Sequence[Written]) -> dict[int, int]:
        """Enter the other's commands, and give the number that each of its events has here."""
        own = {identity: number for number, identity in self.identities.items()}
        here = {n: own[identity] for n, identity in other.identities.items() if identity in own}
        new = (event.number for command in commands for event in command)
        here |= {there: n for n, there in enumerate(new, start=self.writer.next_number)}
        numbers = Renumbering(
            event=lambda there: there if there <= self.shared else here[there],
            position=lambda there: max(
                [min(there, self.shared), *(n for was, n in here.items() if was <= there)]
            ),
        )
        for command in commands:
            try:
                self.writer.repeat([renumbered(event, numbers) for event in command])
            except Clash as clash:
                raise Misfit(command, clash) from None
            except KeyError as missing:
                why = f"it needs its own event {missing}, which was taken back there"
                raise Misfit(command, Clash(why)) from None
        return here
