"""A story's accounts, entry by entry, worked out afresh from the events that count."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from keelbook.domain.accounts.entries import Entry, Postings, Summary
from keelbook.domain.accounts.upkeep import MonthlyUpkeep
from keelbook.domain.assessment import Line
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.money import ShipFinanced
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.fold import Packs
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship
from keelbook.domain.values.dates import add_months, day_number, months_ended


class Accounts:
    """Monthly bills fall due at each month's end, on whoever owns the ship that morning."""

    def __init__(
        self,
        story: Iterable[tuple[ShipEvent, Ship]],
        until: str,
        packs: Packs | None,
        summary: Summary,
    ) -> None:
        self.entries: list[Entry] = []
        self.ship, self.until = Ship(), until
        self._upkeep = MonthlyUpkeep(packs)
        self._instalments: dict[int, Line] = {}
        for event, ship in story:
            self.entries += self._bills(event.date)
            self.entries += Postings(event, self.ship, ship, summary)
            if isinstance(event, ShipFinanced):
                self._instalments[event.number] = event.instalment
            elif isinstance(event, OwnerRenamed):
                self.entries = [replace(each, owner=event.of(each.owner)) for each in self.entries]
            self.ship = ship
        self.entries += self._bills(until)
        self.entries.sort(key=lambda entry: day_number(entry.date))

    @property
    def instalments(self) -> tuple[Line, ...]:
        """One for each loan that is still running."""
        return tuple(self._instalments[each.event] for each in running(self.ship.loans, self.until))

    @property
    def upkeep(self) -> int:
        """A month's, for the ship as it now is."""
        return self._upkeep.total(self.ship)

    def _bills(self, date: str) -> Iterator[Entry]:
        """Those that fall due after the last event, and by `date`."""
        ship = self.ship
        if start := ship.delivered:
            for month in range(months_ended(start, ship.date), months_ended(start, date)):
                for line in self._upkeep.lines(ship):
                    yield self._bill(add_months(start, month + 1), "upkeep", line)
        for loan in ship.loans:
            for month in range(loan.instalments(ship.date), loan.instalments(date)):
                change = loan.balance_after(month + 1) - loan.balance_after(month)
                due = add_months(loan.signed, month + 1)
                yield self._bill(due, "finance", self._instalments[loan.event], change)

    def _bill(self, date: str, category: str, line: Line, borrowed: int = 0) -> Entry:
        what = (date, self.ship.owner, category, line.label, None)
        return Entry(*what, due=line.amount, borrowed=borrowed, origin=line.origin)
