"""What each owner has and owes, across all their ships and stores."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from keelbook.domain.accounts.dues import Dues, Worth
from keelbook.domain.amounts import apportioned
from keelbook.domain.state.loans import lease
from keelbook.domain.state.stakes import Companies, Stakes, innermost_first
from keelbook.domain.state.timeline import BOOK, NOW, Moment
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
    stakes: int = 0
    """What they hold of others' ships and companies, less what others hold of theirs."""
    cargo: int = 0
    """At cost."""
    lent: int = 0
    """What others in the book owe them: loans, and unpaid wages and instalments."""
    others_stakes: int = 0
    """What others hold of theirs, which `stakes` has taken off. A share of a debt is negative."""

    def sums(self) -> list[tuple[str, int]]:
        """What `worth` is made of, in words. Only cash is listed when it is nothing."""
        rest = {
            "Bills owed" if self.owed > 0 else "Bills paid ahead": -self.owed,
            "Loans": -self.loans,
            "Owed by others": self.lent,
            "Ships": self.ships,
            "Cargo, at cost": self.cargo,
            "Stakes held": self.stakes + self.others_stakes,
            "Others' stakes": -self.others_stakes,
        }
        return [("Cash", self.cash), *(each for each in rest.items() if each[1])]


@dataclass(frozen=True)
class Stake:
    holder: str
    shares: int
    equity: int


def shared_out(equity: int, stakes: Stakes) -> tuple[Stake, ...]:
    return tuple(map(Stake, stakes, stakes.values(), apportioned(equity, list(stakes.values()))))


def holdings(equity: int, stakes: Stakes) -> tuple[Stake, ...]:
    """By name, so that the odd credit does not depend on the order in which stakes were entered."""
    return shared_out(equity, {name: stakes[name] for name in sorted(stakes, key=label_key)})


class _Hull(NamedTuple):
    name: str
    dues: Dues
    worth: Worth | None
    stakes: Stakes


class _Holdings(NamedTuple):
    owners: list[tuple[str | None, int]]
    """Each with an event that named them."""
    hulls: list[_Hull]
    """The book's own story is among them, as a hull that is worth nothing."""
    companies: Companies


def balances(tables: Tables, moment: Moment) -> list[Balance]:
    return balances_and_companies(tables, moment)[0]


def balances_and_companies(
    tables: Tables, moment: Moment
) -> tuple[list[Balance], dict[str, tuple[Stake, ...]]]:
    """Also each company's worth as it is shared out, by the `label_key` of its name."""
    date = tables.date_at(moment)
    owners, hulls, companies = _present(tables) if moment == NOW else _past(tables, moment)
    sums: dict[str, Counter[str]] = defaultdict(Counter)

    def hand_over(giver: str, stakes: tuple[Stake, ...]) -> None:
        for stake in stakes:
            if (holder := label_key(stake.holder)) != giver:
                sums[giver]["others"] -= stake.equity
                sums[holder]["stakes"] += stake.equity

    for hull in hulls:
        for owner, kind, amount in _amounts(hull, date):
            sums[label_key(owner or "")][kind] += amount
        if hull.stakes:
            equity = _value(hull, date) - hull.dues.debt(date)
            hand_over(label_key(hull.dues.schedule.owner or ""), holdings(equity, hull.stakes))
    shared = {}
    for company in innermost_first(companies):
        shared[company] = holdings(sums[company].total(), companies[company])
        hand_over(company, shared[company])
    named = [owner for owner, _ in sorted(owners, key=lambda each: each[1])]
    names: dict[str, str | None] = {}
    for owner in (*named, *(h.dues.schedule.owner for h in hulls if h.dues.schedule.delivered)):
        names.setdefault(label_key(owner or ""), owner)
    shown = (owner for owner in names.values() if tables.shows(owner))
    return [_balance(owner, sums[label_key(owner or "")], date, hulls) for owner in shown], shared


def _amounts(hull: _Hull, date: str) -> Iterator[tuple[str | None, str, int]]:
    for account, balance in hull.dues.on(date):
        if account.kind != "outside":
            yield account.owner, "bills" if account.is_bills else account.kind, balance
    yield hull.dues.schedule.owner, "ships", _value(hull, date)
    # A leased ship is worth nothing to its lessee, so it counts once, for its lessor.
    if (hired := lease(hull.dues.schedule.loans)) and hired.lender:
        yield hired.lender, "claim", hired.advanced


def _value(hull: _Hull, date: str) -> int:
    return sum([value for day, value in hull.worth or () if day <= day_number(date)][-1:])


def _present(tables: Tables) -> _Holdings:
    hulls, companies = [], {}
    for story in tables.every_story():
        if stored := tables.sheet(story.id):
            stakes = json.loads(stored.stakes)
            if story == BOOK:
                companies, stakes = stakes, {}
            dues, worth = Dues.from_json(stored.dues), json.loads(stored.worth)
            hulls.append(_Hull(story.ship_name, dues, worth, stakes))
    return _Holdings([(row.owner, row.since) for row in tables.owners()], hulls, companies)


def _past(tables: Tables, moment: Moment) -> _Holdings:
    from keelbook.projections.tables.history import History  # noqa: PLC0415
    from keelbook.projections.tables.tallies import tally_despite_faults, worth_of  # noqa: PLC0415

    history, owners, hulls, companies = History(tables), [], [], dict[str, Stakes]()
    for story in tables.every_story():
        tally, assessable = tally_despite_faults(history, story, moment)
        owners += list(tally.owners.values())
        companies |= tally.companies
        worth = worth_of(tally) if assessable else None
        hulls.append(_Hull(tally.ship.name, tally.dues(), worth, tally.ship.stakes))
    return _Holdings(owners, hulls, companies)


def _balance(owner: str | None, sums: Counter[str], date: str, hulls: list[_Hull]) -> Balance:
    unvalued = (hull for hull in hulls if hull.worth is None and hull.dues.schedule.delivered)
    key = label_key(owner or "")
    return Balance(
        owner=owner,
        cash=sums["cash"],
        owed=-sums["bills"],
        loans=-sums["loan"],
        ships=sums["ships"],
        worth=sums.total(),
        date=date,
        unvalued=tuple(h.name for h in unvalued if label_key(h.dues.schedule.owner or "") == key),
        stakes=sums["stakes"] + sums["others"],
        cargo=sums["cargo"],
        lent=sums["claim"],
        others_stakes=-sums["others"],
    )
