"""Up to its first secret a story is the same in both sets of tables, so it is folded once."""

from collections.abc import Iterable

from keelbook.projections.tables.history import END, START, Position
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import TABLES, MoveRow, PostingRow, SheetRow, SnapshotRow

_COUNTED = (
    "SELECT branch, day, event, since, date, note, price FROM {}timeline"
    " WHERE until IS NULL AND day NOT NULL"
)


def copy_shared_past(source: Tables, target: Tables, lines: Iterable[int]) -> dict[int, Position]:
    """Copy what the fold wrote while the timelines agree. Return where each must go on from."""
    ours, theirs = _COUNTED.format(target.prefix), _COUNTED.format(source.prefix)
    differing = source.connection.execute(
        "SELECT t.branch, day, event, type"
        f" FROM (SELECT * FROM ({ours} EXCEPT {theirs}) UNION ALL"
        f" SELECT * FROM ({theirs} EXCEPT {ours})) t"
        f" JOIN {source.prefix}events ON number = event"
    )
    partings = {row.branch: START for row in source.select(SheetRow, "fault NOT NULL")}
    for line, day, event, kind in differing.fetchall():
        if kind == "OwnerRenamed":
            # A new name reaches back through every story.
            return dict.fromkeys(lines, START)
        partings[line] = min((day, event), partings.get(line, END))
    starts = {line: partings.get(line, END) for line in lines}
    for name, (story, *_) in (TABLES[kind] for kind in (SnapshotRow, MoveRow, PostingRow)):
        source.connection.executemany(
            f"INSERT INTO {target.prefix}{name} SELECT * FROM {source.prefix}{name}"
            f" WHERE {story} = ? AND (day, event) < (?, ?)",
            [(line, *start) for line, start in starts.items()],
        )
    return starts
