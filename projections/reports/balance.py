"""What each owner has and owes, across all their ships and stores."""

from collections import Counter, defaultdict

from keelbook.domain.appraisal import appraise
from keelbook.domain.frozen import Frozen
from keelbook.domain.names import label_key
from keelbook.domain.timeline import BOOK, Moment
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import tally_despite_faults


class Balance(Frozen):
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


def balances(history: History, moment: Moment) -> list[Balance]:
    date = history.tables.date_at(moment)
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    unvalued: dict[str, list[str]] = defaultdict(list)
    named: list[tuple[int, str | None]] = []
    for branch in (line for line in (BOOK, *history.tables.every_branch()) if line.is_main):
        tally, assessable = tally_despite_faults(history, branch, moment)
        for key, tab in tally.tabs.items():
            named.append((tab.since, tab.owner))
            sums[key].update(cash=tab.cash, owed=tab.owed)
        if (ship := tally.ship).delivered:
            named.append((ship.event, ship.owner))
            key, dues = label_key(ship.owner or ""), tally.dues()
            sums[key].update(owed=dues.owed(date) - dues.unpaid, loans=dues.borrowed(date))
            if assessable:
                sums[key].update(ships=int(appraise(tally.upkeep.vessel(ship), date).subtotal))
            else:
                unvalued[key].append(ship.name)
    names: dict[str, str | None] = {}
    for _, owner in sorted(named, key=lambda each: each[0]):
        names.setdefault(label_key(owner or ""), owner)
    return [_balance(owner, sums[key], date, unvalued[key]) for key, owner in names.items()]


def _balance(owner: str | None, sums: Counter[str], date: str, unvalued: list[str]) -> Balance:
    cash, owed, loans, ships = (sums[name] for name in ("cash", "owed", "loans", "ships"))
    worth = cash - owed - loans + ships
    return Balance(owner, cash, owed, loans, ships, worth, date, tuple(unvalued))
