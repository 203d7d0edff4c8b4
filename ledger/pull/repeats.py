"""What was done in both copies.

A row that both imported, or a correction that both made, is one command: the two are twins. An
entry that was typed in both may be two real entries, so it is only pointed out.
"""

from collections import ChainMap, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress

from keelbook.domain.events import Event
from keelbook.domain.events.book import Correction, DaysPassed, RulesChosen, SecretRevealed
from keelbook.domain.events.codec import as_document
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.events.renumbering import Renumbering, renumbered
from keelbook.domain.events.service import NoteRecorded
from keelbook.domain.values.documents import canonical
from keelbook.domain.values.names import label_key
from keelbook.ledger.pull.copies import Copy, Misfit, Numbers, Written, corrected, entries

_STAMPS = {"number", "command", "size", "token", "recorded", "author", "release", "imported"}
_SETTINGS = (OwnerRenamed, RulesChosen, SecretRevealed)
"""These events set a value, as a correction does, so repeating one adds nothing."""


def twins(ours: Copy, theirs: Copy, known: Numbers) -> dict[int, int]:
    """Map each of their new events that has a twin here to that twin's number."""
    own = ours.apart_from(known.values())
    waiting: defaultdict[Hashable, list[Written]] = defaultdict(list)
    for command in filter(lambda each: _comes_once(ours, each), own):
        waiting[_gist(command)].append(command)
    # Corrections of one entry are twins only as far as the two copies made the same ones.
    our_corrections: defaultdict[int, list[int]] = defaultdict(list)
    for event in (event for command in own for event in command):
        for number in set(corrected(event)):
            our_corrections[number].append(event.command)
    parted: set[int] = set()
    found: dict[int, int] = {}
    for command in theirs.apart_from(known):
        touched = {number for event in command for number in corrected(event)}
        alike = []
        if _comes_once(theirs, command) and not touched & parted:
            with suppress(KeyError):
                alike = waiting[_gist(_as_here(ours, command, ChainMap(found, known)))]  # type: ignore[arg-type]
        twin = alike[0] if alike else ()
        queues = [our_corrections[n] for n in {n for event in twin for n in corrected(event)}]
        if twin and all(queue[0] == twin[0].command for queue in queues):
            del alike[0]
            for queue in queues:
                del queue[0]
            found |= {a.number: b.number for a, b in zip(command, twin, strict=True)}
        else:
            parted |= touched
    return found


def must_share_no_row(
    ours: Copy, theirs: Copy, own: Sequence[Written], new: Sequence[Written], known: Numbers
) -> None:
    """Raise `Misfit` if both copies imported the same row with different details."""
    rows = {
        (row, command[-1].ship): command
        for command in own
        for row, _ in _rows(command)
        if ours.stands(command)
    }
    for command in new:
        ship = command[-1].ship
        if ship and ship > ours.shared and (ship := known.get(ship)) is None:
            continue
        for row, _ in _rows(command):
            if (rival := rows.get((row, ship))) and theirs.stands(command):
                why = "one row would be imported twice, with different details"
                raise Misfit(command, why, [event.number for event in rival])


def pairs(ours: Copy, theirs: Copy, known: Numbers) -> Iterator[tuple[Written, Written]]:
    """Pair each of our entries with a new one of theirs that is alike and was typed apart."""
    there = {here: number for number, here in known.items()}
    waiting: defaultdict[Hashable, list[Written]] = defaultdict(list)
    for command in ours.commands:
        if ours.stands(command) and not isinstance(command[-1], (DaysPassed, *_SETTINGS)):
            waiting[_as_typed(command[-1])].append(command)
    for command in filter(theirs.stands, theirs.apart_from(known)):
        with suppress(KeyError):
            alike = waiting[_as_typed(_as_here(ours, command, known)[-1])]
            first = command[0].number
            if unseen := [each for each in alike if there.get(each[0].number, first) >= first]:
                alike.remove(unseen[0])
                yield unseen[0], command


def _comes_once(copy: Copy, command: Written) -> bool:
    if isinstance(command[-1], Correction):
        return True
    once = bool(command[-1].imported) or isinstance(command[-1], _SETTINGS)
    return once and (copy.stands(command) or not entries(command))


def _as_here(ours: Copy, command: Written, known: Numbers) -> list[Event]:
    """Their command with our numbers. Its own events count down from -1, as in `_gist`."""
    own = {event.number: -place for place, event in enumerate(command, 1)}
    numbers = ours.renumbering(ChainMap(own, known))  # type: ignore[arg-type]
    return [renumbered(event, numbers) for event in command]


def _gist(command: Written) -> Hashable:
    """What a command did, apart from who wrote it, when, and under which numbers."""
    if isinstance(command[-1], Correction):
        return tuple((e.branch, e.ends, e.starts) for e in command if isinstance(e, Correction))
    own = {event.number: -place for place, event in enumerate(command, 1)}
    numbers = Renumbering(lambda number: own.get(number, number), lambda _: 0)
    events = (_content(renumbered(event, numbers)) for event in command)
    return *events, *_marks(command)


def _as_typed(event: Event) -> Hashable:
    words = event.note if isinstance(event, NoteRecorded) else getattr(event, "label", "")
    return _content(event, "note", "label"), label_key(words)


def _content(event: Event, *ignored: str) -> Hashable:
    fields = as_document(event)
    return event.type, canonical(
        {name: fields[name] for name in fields.keys() - {*_STAMPS, *ignored}}
    )


def _marks(command: Written) -> list[Hashable]:
    """The spreadsheet rows that the command came from, or else its `Book.once` key."""
    return [*_rows(command)] or [*command[-1].imported.split()]


def _rows(command: Written) -> list[tuple[str, str]]:
    """Two fingerprints for each row that it came from: of what happened, and of the details."""
    marks = (m.split("-") for m in command[-1].imported.split() if not m.startswith("once("))
    return [(row, details) for row, details, *_ in marks]
