"""Finding the events that two copies of a book share, and writing into one those it lacks."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from keelbook.domain.errors import Clash, Remedy
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.book import Aside, CommandsPulled, Correction, Reversal, SecretRevealed
from keelbook.domain.events.renumbering import Renumbering, renumbered
from keelbook.ledger.engine import gate
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.tables import players

Written = Sequence[Event]
"""The events of one command."""

Numbers = Mapping[int, int]
"""The number that each of one copy's events has in the other."""


class Misfit(Exception):
    """A command of one copy does not fit among those of the other."""

    def __init__(
        self, command: Written, why: str, rivals: Collection[int] = (), remedy: Remedy = ()
    ) -> None:
        """`rivals` are events of the other copy. With no `remedy`, one must be taken back."""
        self.command, self.why, self.rivals, self.remedy = command, why, rivals, remedy


class Copy:
    """One copy's events since the last that both have under the same hash."""

    def __init__(self, writer: Writer, shared: int) -> None:
        self.writer, self.history, self.shared = writer, writer.history, shared
        events = (e for e in self.history.since(shared) if not isinstance(e, CommandsPulled))
        self.commands: list[Written] = [
            list(command) for _, command in groupby(events, key=lambda event: event.command)
        ]

    @cached_property
    def identities(self) -> dict[int, list[str]]:
        """Each event's identity, which is the same in every copy, followed by its twins' ones."""
        # A pull may leave a command out, so an act's events are counted kind by kind.
        seen: Counter[str] = Counter()
        found = {}
        for event in (event for command in self.commands for event in command):
            seen[kind := f"{event.token} {event.type} {event.date} {event.imported}"] += 1
            found[event.number] = [f"{kind} {seen[kind]}"]
        for number, twin in (pair for pull in self.history.pulls() for pair in pull.twins):
            found.get(number, []).append(twin)
        return found

    def numbers_of(self, other: "Copy") -> dict[int, int]:
        """Map the other copy's event numbers to ours, for the events that both copies hold."""
        own = {name: number for number, names in self.identities.items() for name in names}
        return {
            number: own[name]
            for number, names in other.identities.items()
            for name in reversed(names)
            if name in own
        }

    def apart_from(self, numbers: Iterable[int]) -> list[Written]:
        known = set(numbers)
        return [command for command in self.commands if command[0].number not in known]

    def stands(self, command: Written) -> bool:
        """Whether the command made entries, and none of them has been taken back."""
        placed = entries(command)
        return bool(placed) and all(self.history.placement(e.branch or 0, e.number) for e in placed)

    def standing(self, commands: Iterable[Written]) -> list[Written]:
        """Drop the commands that were taken back, and the corrections that concern only them."""
        dropped: set[int] = set()
        kept: list[Written] = []
        for command in commands:
            placed = [event.number for event in entries(command)]
            void = placed and not any(map(self.history.counts_anywhere, placed))
            concerned = [number for event in command for number in _concerned(event)]
            if void or (concerned and dropped.issuperset(concerned)):
                dropped.update(event.number for event in command)
            else:
                kept.append(command)
        return kept

    def renumbering(self, here: Numbers) -> Renumbering:
        """Convert the other copy's numbers to ours. A missing event raises `KeyError`."""
        return Renumbering(
            event=lambda there: there if there <= self.shared else here[there],
            position=lambda there: max(
                [min(there, self.shared), *(n for was, n in here.items() if was <= there)]
            ),
        )

    def take(
        self, commands: Sequence[Written], known: Numbers, excused: Collection[str]
    ) -> dict[int, int]:
        """Write the other copy's commands through one gate. Return its numbers mapped to ours."""
        start = self.writer.next_number
        new = [(event.number, command) for command in commands for event in command]
        here = {**known, **{there: n for n, (there, _) in enumerate(new, start)}}
        try:
            with self.writer.gate(excused):
                for command in commands:
                    self._enter(command, here)
            # The players' view must still add up.
            players.follow(self.writer.tables, trial=True)
        except Clash as clash:
            named = _events_in(clash)
            taken = [new[number - start][1] for number in named if number >= start]
            raise _misfit((taken or commands)[-1], clash, start) from None
        return here

    def _enter(self, command: Written, here: Numbers) -> None:
        start, numbers = self.writer.next_number, self.renumbering(here)
        try:
            events = [renumbered(self._trimmed(event, here), numbers) for event in command]
            self.writer.repeat([self._fitted(event) for event in events])
        except Clash as clash:
            raise _misfit(command, clash, start) from None
        except KeyError as missing:
            raise Misfit(command, f"it needs event {missing}, which was taken back") from None

    def _trimmed(self, event: Event, here: Numbers) -> Event:
        """A correction, without the commands that the pull leaves out."""

        def comes(number: int) -> bool:
            return number <= self.shared or number in here

        if not isinstance(event, Correction):
            return event
        if isinstance(event, Reversal):
            target, *also = list(filter(comes, event.targets)) or [event.target]
            event = event.replace(target=target, also=tuple(also))
        starts = tuple(at for at in event.starts if comes(at.event))
        return event.replace(ends=tuple(filter(comes, event.ends)), starts=starts)

    def _fitted(self, event: Event) -> Event:
        """Adjust a correction so that its entries end up as they did in the other copy."""
        if not isinstance(event, Correction):
            return event
        touched = dict.fromkeys(corrected(event))
        counting = (each for each in touched if self.history.placement(event.branch or 0, each))
        return event.replace(ends=tuple(counting))


def entries(command: Written) -> list[Event]:
    """The command's events that have a place in a timeline."""
    return [event for event in command if isinstance(event, ShipEvent | Aside)]


def corrected(event: Event) -> list[int]:
    if isinstance(event, Correction):
        return [*event.ends, *(at.event for at in event.starts)]
    return []


def _concerned(event: Event) -> list[int]:
    return [event.target] if isinstance(event, SecretRevealed) else corrected(event)


def _events_in(clash: Clash) -> list[int]:
    named = clash.figures.get("involved")
    return named if isinstance(named, list) else []


def _misfit(command: Written, clash: Clash, start: int) -> Misfit:
    why = [*clash.details, clash][0]
    return Misfit(
        command,
        why if isinstance(why, str) else why.cause,
        [number for number in _events_in(clash) if number < start],
        clash.remedy if clash.remedy == gate.RENAME else (),
    )
