"""What each owner has and owes, across all their ships and stores."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from keelbook.domain.accounts.dues import Dues, Tab, Worth
from keelbook.domain.state.timeline import NEVER, NOW, Moment
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.projections.tables.lookup import Tables


@dataclass(frozen=True)
class Balance:
    owner: str | None
    cash: int
    """All that they have received, less all that they have paid."""
    owed: int
    """Bills unpaid. Negative is credit."""
    loans: int
    ships: int
    """Their value."""
    worth: int
    date: str
    unvalued: tuple[str, ...] = ()
    """Their ships whose rules cannot be had, and whose value and upkeep are left out."""


class _Hull(NamedTuple):
    name: str
    owner: str | None
    dues: Dues
    worth: Worth | None


def balances(tables: Tables, moment: Moment) -> list[Balance]:
    date = tables.date_at(moment)
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    unvalued: dict[str, list[str]] = defaultdict(list)
    named: list[tuple[int, str | None]] = []
    for each in _present(tables) if moment == NOW else _past(tables, moment):
        key = label_key(each.owner or "")
        if isinstance(each, Tab):
            named.append((each.since, each.owner))
            sums[key].update(cash=each.cash, owed=each.owed)
        elif (dues := each.dues).delivered:
            named.append((NEVER, each.owner))
            values = [value for day, value in each.worth or () if day <= day_number(date)]
            billed = dues.owed(date) - dues.unpaid
            sums[key].update(owed=billed, loans=dues.borrowed(date), ships=sum(values[-1:]))
            unvalued[key] += [each.name] if each.worth is None else []
    names: dict[str, str | None] = {}
    for _, owner in sorted(named, key=lambda each: each[0]):
        names.setdefault(label_key(owner or ""), owner)
    return [
        _balance(owner, sums[key], date, unvalued[key])
        for key, owner in names.items()
        if tables.shows(owner)
    ]


def _present(tables: Tables) -> Iterator[Tab | _Hull]:
    for row in tables.owners():
        yield Tab(row.owner, row.since, int(row.cash), int(row.owed))
    for ship in tables.ships():
        if stored := tables.sheet(ship.id):
            yield _Hull(
                ship.name, ship.owner, Dues.from_json(stored.dues), json.loads(stored.worth)
            )


def _past(tables: Tables, moment: Moment) -> Iterator[Tab | _Hull]:
    from keelbook.projections.tables.history import History  # noqa: PLC0415
    from keelbook.projections.tables.tallies import tally_despite_faults, worth_of  # noqa: PLC0415

    history = History(tables)
    for branch in tables.every_story():
        tally, assessable = tally_despite_faults(history, branch, moment)
        yield from tally.tabs.values()
        worth = worth_of(tally) if assessable else None
        yield _Hull(tally.ship.name, tally.ship.owner, tally.dues(), worth)


def _balance(owner: str | None, sums: Counter[str], date: str, unvalued: list[str]) -> Balance:
    cash, owed, loans, ships = (sums[name] for name in ("cash", "owed", "loans", "ships"))
    worth = cash - owed - loans + ships
    return Balance(owner, cash, owed, loans, ships, worth, date, tuple(unvalued))
