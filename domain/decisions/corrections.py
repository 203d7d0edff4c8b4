"""The undo stack, which is read off a branch's commands and never stored."""

from collections.abc import Iterable

from keelbook.domain.events import Event, book, service

_PASSED_OVER = (
    service.NoteRecorded,
    book.CommandsPulled,
    book.TagPlaced,
    book.BranchRenamed,
    book.BranchClosed,
    book.BranchReopened,
)


def undoable(backwards: Iterable[Event]) -> int | None:
    """The command that `undo` takes back, given the first event of each, latest first."""
    undone: set[int] = set()
    for event in backwards:
        if isinstance(event, book.CommandUndone):
            undone.add(event.target)
        elif not isinstance(event, _PASSED_OVER):
            command = event.target if isinstance(event, book.CommandRedone) else event.command
            if command not in undone:
                return command
    return None


def redoable(backwards: Iterable[Event]) -> book.CommandUndone | None:
    """The undo that `redo` takes back."""
    redone: set[int] = set()
    for event in backwards:
        if isinstance(event, book.CommandRedone):
            redone.add(event.target)
        elif isinstance(event, book.CommandUndone):
            if event.target not in redone:
                return event
        elif not isinstance(event, _PASSED_OVER):
            break
    return None
