"""One story's accounts, kept up as its events are folded."""

from collections.abc import Iterator
from dataclasses import replace

from keelbook.domain.accounts.dues import Billing, Dues, Schedule
from keelbook.domain.accounts.entries import EventPoster, Summary
from keelbook.domain.accounts.postings import Balances, Posting
from keelbook.domain.accounts.upkeep import MonthlyUpkeep, upkeep_basis
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import NamesCreditors
from keelbook.domain.events.owners import CompanyStakesChanged, OwnerRenamed, StakesChanged
from keelbook.domain.events.service import OwnershipTransferred, ShipLost, ShipScrapped
from keelbook.domain.state.fold import Packs
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.stakes import Stakes, restaked
from keelbook.domain.values.dates import months_ended
from keelbook.domain.values.names import label_key


class Tally:
    """`ship` and `dues` are those of a snapshot to go on from.

    `summary` labels the postings. Without it only the sums are wanted, which is quicker.
    """

    def __init__(
        self,
        packs: Packs | None,
        summary: Summary | None = None,
        ship: Ship | None = None,
        dues: Dues | None = None,
    ) -> None:
        self.ship, self.upkeep = ship or Ship(), MonthlyUpkeep(packs)
        self.billing, self._summary = Billing(dues or Dues("")), summary
        self.owners: dict[str, tuple[str | None, int]] = {}
        """Each as first spelt, with the event that first named them, by `label_key`."""
        self.companies: dict[str, Stakes] = {}

    def enter(self, event: ShipEvent, after: Ship) -> list[Posting]:
        """The bills that fall due by the event's date, and then its own postings."""
        before, billing = self.ship, self.billing
        billing.postings = []
        start = before.delivered
        month_ended = start and months_ended(start, event.date) > months_ended(start, before.date)
        parting = _parts_from_its_owner(event)
        # Under the first release, a change counted for the whole of the month that it was made in.
        changes = not event.is_from_release_1 and (
            parting or upkeep_basis(before) != upkeep_basis(after)
        )
        # Upkeep takes an assessment, so it is worked out only when it is billed or changes.
        billing.schedule = self._schedule(with_upkeep=bool(start and (month_ended or changes)))
        billing.run_to(event.date, summed=self._summary is None)
        if changes:
            billing.accrue()
            if parting:
                billing.close_month()
        if isinstance(event, NamesCreditors):
            billing.purses.update(map(label_key, event.purses))
        EventPoster(billing, event, before, after, self._summary or (lambda _: "")).post()
        if isinstance(event, OwnerRenamed):
            self._rename(event)
        elif isinstance(event, CompanyStakesChanged):
            key = label_key(event.owner)
            self.companies[key] = restaked(self.companies.get(key, {}), event.stakes)
        for owner in _named(event, before, after, billing.postings):
            self.owners.setdefault(label_key(owner or ""), (owner, event.number))
        self.ship = after
        return billing.postings

    def dues(self) -> Dues:
        return replace(self.billing.dues(), schedule=self._schedule(with_upkeep=True))

    def _schedule(self, *, with_upkeep: bool) -> Schedule:
        ship = self.ship
        charges = self.upkeep.charges(ship) if with_upkeep else ()
        return Schedule(ship.owner, ship.delivered, charges, ship.loans, ship.bills)

    def _rename(self, event: OwnerRenamed) -> None:
        self.billing.balances = Balances(
            (account._replace(owner=event.of(account.owner)), balance)
            for account, balance in self.billing.balances
        )
        named, self.owners = self.owners.values(), {}
        for owner, since in sorted(named, key=lambda each: each[1]):
            self.owners.setdefault(label_key(event.of(owner) or ""), (event.of(owner), since))


def _parts_from_its_owner(event: ShipEvent) -> bool:
    if isinstance(event, OwnershipTransferred):
        return event.changes_hands
    return isinstance(event, ShipLost | ShipScrapped)


def _named(
    event: ShipEvent, before: Ship, after: Ship, postings: list[Posting]
) -> Iterator[str | None]:
    for posting in postings:
        yield from (a.owner for a, _ in posting.sides if a.kind not in ("outside", "claim"))
    yield from (move.owner for move in after.moves if move.item)
    if after.owner != before.owner:
        yield after.owner
    if isinstance(event, CompanyStakesChanged):
        yield event.owner
    if isinstance(event, StakesChanged):
        yield from (holder for holder, shares in event.stakes if shares)
