"""Moving the campaign on, and taking things back. The undo stack is read off the events."""

from collections.abc import Iterable

from keelbook.domain.errors import Command, Refusal
from keelbook.domain.events import Event
from keelbook.domain.events.book import CommandRedone, CommandUndone, DaysPassed, Reversal
from keelbook.domain.values.dates import day_number


def last_done(backwards: Iterable[Event]) -> int | None:
    """The command that was done last and still stands, given the events latest first."""
    undone: set[int] = set()
    for event in backwards:
        if event.command in undone:
            continue
        if isinstance(event, CommandUndone):
            undone.update(event.targets)
        elif not isinstance(event, CommandRedone):
            return event.command
        elif standing := set(event.targets) - undone:
            return max(standing)
    return None


def last_undone(backwards: Iterable[Event]) -> int | None:
    """The undo that `redo` takes back, unless something else has been done since."""
    redone: set[int] = set()
    for event in backwards:
        if isinstance(event, CommandRedone):
            redone.add(event.target)
        elif not isinstance(event, CommandUndone):
            break
        elif event.target not in redone:
            return event.command
    return None


def still_undone(backwards: Iterable[Reversal]) -> set[int]:
    """The commands that these undos and redos, latest first, leave undone."""
    undone: dict[int, bool] = {}
    for event in backwards:
        if not undone.get(event.command):
            undone = dict.fromkeys(event.targets, isinstance(event, CommandUndone)) | undone
    return {command for command, is_undone in undone.items() if is_undone}


def move_on(today: str | None, date: str) -> DaysPassed:
    if today and day_number(date) < day_number(today):
        raise Refusal(
            f"{date} is before today, {today}, and the campaign only moves on.",
            Command("undo"),
            " takes back the last move, and ",
            Command("amend"),
            " corrects the date of an entry.",
            date=date,
            today=today,
        )
    return DaysPassed()
