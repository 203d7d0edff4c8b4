"""The undo stack, which is read off a branch's commands and never stored."""

from collections.abc import Iterable

from keelbook.domain.events import Event, book, service

_PASSED_OVER = (
    service.NoteRecorded,
    book.TagPlaced,
    book.BranchRenamed,
    book.BranchClosed,
    book.BranchReopened,
)


def undoable(backwards: Iterable[Event]) -> int | None:
    """The command that `undo` takes back, given the first event of each, latest first."""
    undone_from: int | None = None
    for event in backwards:
        if isinstance(event, _PASSED_OVER) or (undone_from and event.number >= undone_from):
            continue
        if isinstance(event, book.CommandRedone):
            return event.target
        if not isinstance(event, book.CommandUndone):
            return event.number
        # Everything from an undone command onwards had already been undone.
        undone_from = event.target
    return None


def redoable(backwards: Iterable[Event]) -> book.CommandUndone | None:
    """The undo that `redo` takes back."""
    redone = 0
    for event in backwards:
        if isinstance(event, book.CommandRedone):
            redone += 1
        elif isinstance(event, book.CommandUndone):
            if not redone:
                return event
            redone -= 1
        elif not isinstance(event, _PASSED_OVER):
            break
    return None
