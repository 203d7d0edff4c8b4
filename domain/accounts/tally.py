"""The sums of a story's accounts without their entries, so that a snapshot can hold them."""

from collections.abc import Iterable

from keelbook.domain.accounts.dues import Dues, Tab
from keelbook.domain.accounts.entries import Postings
from keelbook.domain.accounts.upkeep import MonthlyUpkeep
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.owners import OwnerRenamed, StakesChanged
from keelbook.domain.state.fold import Packs
from keelbook.domain.state.ship import Ship
from keelbook.domain.values.dates import months_ended
from keelbook.domain.values.names import label_key


class Tally:
    def __init__(self, ship: Ship, tabs: Iterable[Tab], packs: Packs | None) -> None:
        self.ship = ship
        self.tabs = {label_key(tab.owner or ""): tab for tab in tabs}
        self.upkeep = MonthlyUpkeep(packs)

    def enter(self, event: ShipEvent, after: Ship) -> None:
        before, number = self.ship, event.number
        if (start := before.delivered) and event.date != before.date:
            # Upkeep takes an assessment, so it is worked out only when a month has ended.
            ended = months_ended(start, event.date) > months_ended(start, before.date)
            if ended or before.loans:
                upkeep = self.upkeep.total(before) if ended else 0
                if billed := Dues(before.date, 0, start, upkeep, before.loans).owed(event.date):
                    self._add(Tab(before.owner, number, owed=billed))
        for entry in Postings(event, before, after, lambda _: ""):
            self._add(Tab(entry.owner, number, entry.received - entry.paid, entry.due - entry.paid))
        if isinstance(event, OwnerRenamed):
            tabs, self.tabs = self.tabs.values(), {}
            for tab in tabs:
                self._add(tab._replace(owner=event.of(tab.owner)))
        named = [move.owner for move in after.moves if move.item]
        named += [after.owner] if after.owner != before.owner else []
        named += after.stakes if isinstance(event, StakesChanged) else ()
        for owner in named:
            self._add(Tab(owner, number))
        self.ship = after

    def owed_by(self, owner: str | None, date: str) -> int:
        """`date` is no earlier than the last event."""
        key = label_key(owner or "")
        return (
            self.dues().owed(date) if key == label_key(self.ship.owner or "") else self._owed(key)
        )

    def dues(self) -> Dues:
        ship = self.ship
        unpaid = self._owed(label_key(ship.owner or ""))
        return Dues(ship.date, unpaid, ship.delivered, self.upkeep.total(ship), ship.loans)

    def _owed(self, key: str) -> int:
        return self.tabs[key].owed if key in self.tabs else 0

    def _add(self, more: Tab) -> None:
        key = label_key(more.owner or "")
        if tab := self.tabs.get(key):
            since = min(tab.since, more.since)
            more = Tab(tab.owner, since, tab.cash + more.cash, tab.owed + more.owed)
        self.tabs[key] = more
