"""The log, with the branches drawn as a graph."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from keelbook.cli.printing import say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.pricing.charge import spent
from keelbook.projections.reports.log import LogEntry


def show_log(entries: Sequence[LogEntry]) -> None:
    if not entries:
        say("No events match.")
        return
    rows = [(*cells, entry.author) for entry, cells in zip(entries, _rows(entries), strict=True)]
    table([">Event", "=Date", "What happened", "By"], rows)


def show_graph(entries: Sequence[LogEntry]) -> None:
    lanes = list(dict.fromkeys(name for entry in entries for name in _branches(entry)))
    told = zip(entries, _graph(entries, lanes), _rows(entries), strict=True)
    rows = [(drawn, number, date, e.branch, story) for e, drawn, (number, date, story) in told]
    table(["=", ">Event", "=Date", "Branch", "What happened"], rows)


def _rows(entries: Sequence[LogEntry]) -> list[tuple[str, str, Text]]:
    """A command's note is on each of its events, and is shown under the last."""
    last = {entry.command: entry for entry in entries}
    return [
        _cells(entry, noted=not entry.command or last[entry.command] is entry) for entry in entries
    ]


def _cells(entry: LogEntry, *, noted: bool) -> tuple[str, str, Text]:
    cost = spent(entry.credits, entry.points)
    summary = f"{entry.summary} ({cost})" if cost else entry.summary
    told = (
        Text(summary) if entry.counts else Text.assemble((summary, "strike dim"), " [taken back]")
    )
    if entry.secret:
        told.append(" [secret]", "magenta")
    asides = [entry.note, *_amendments(entry)] if noted else []
    return str(entry.number or ""), entry.date, stacked(told, *asides)


def _amendments(entry: LogEntry) -> Iterator[str]:
    if entry.origin:
        yield f"pulled from {entry.origin}"
    if amended := entry.amended:
        if amended.date is not None:
            yield f"date amended to {amended.date}"
        if amended.note is not None:
            yield f"note amended to: {amended.note}"
        if amended.price is not None:
            yield f"price amended to {credits(amended.price)}"


def _branches(entry: LogEntry) -> list[str]:
    return [name for name in (entry.forked_from, entry.merged_from, entry.branch) if name]


def _graph(entries: Sequence[LogEntry], lanes: list[str]) -> Iterator[str]:
    """One row for each entry: `*` on its own lane, joined to the lane it forks or merges from."""
    seen: dict[str, list[int]] = {name: [] for name in lanes}
    for row, entry in enumerate(entries):
        for name in _branches(entry):
            seen[name].append(row)
    for row, entry in enumerate(entries):
        marks = list(" ".join("|" if seen[n][0] <= row <= seen[n][-1] else " " for n in lanes))
        own = 2 * lanes.index(entry.branch)
        if other := entry.forked_from or entry.merged_from:
            far = 2 * lanes.index(other)
            for column in range(min(own, far), max(own, far)):
                marks[column] = "-"
            marks[far] = "+"
        marks[own] = "*"
        yield "".join(marks)
