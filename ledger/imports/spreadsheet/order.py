"""Which way a log runs."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.imports.spreadsheet.actions import FOUNDING
from keelbook.ledger.imports.spreadsheet.job import Row


def runs_backwards(rows: Sequence[Row]) -> bool:
    """Each ship's own rows decide, since a log may be grouped by ship. Failing that, all do."""
    by_ship = defaultdict(list)
    for row in rows:
        by_ship[label_key(row.ship)].append(row)
    return (sum(map(_direction, by_ship.values())) or _steps(rows)) < 0


def _direction(own: Sequence[Row]) -> int:
    return _steps(own) + (own[0].action in FOUNDING) - (own[-1].action in FOUNDING)


def _steps(rows: Sequence[Row]) -> int:
    """The steps forward in time, less those back."""
    days = (day_number(row.date) for row in rows)
    return sum((after > before) - (after < before) for before, after in pairwise(days))
