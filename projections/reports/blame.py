"""For each part: when it came aboard, by whose hand, under which owner and at what cost."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from keelbook.domain.amounts import as_decimal, nearest
from keelbook.domain.assessment import Line
from keelbook.domain.events import service, yard
from keelbook.domain.events.base import Alteration
from keelbook.domain.parts import Catalogue, Level
from keelbook.domain.ship import Ship
from keelbook.projections.sheet import Figure, figure
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Branch, Moment


@dataclass(frozen=True)
class Departure:
    event: int
    date: str
    how: str


@dataclass(frozen=True)
class Provenance:
    """One lot of a part. Staterooms bought in two refits are two lots; the later leaves first."""

    part: str
    value: Figure
    added: bool
    """`value` came on top of an earlier lot."""
    event: int
    date: str
    author: str
    owner: str | None
    how: str
    cost: int | None
    """Its line on the yard's bill, or its share of a refit. Unknown for a ship bought used."""
    gone: Departure | None = None


def blame(history: History, branch: Branch, moment: Moment, *, gone: bool) -> list[Provenance]:
    vessel = history.vessel(branch, moment)
    story = history.story(branch, moment)
    keel, before = next(story)
    who = (keel.number, keel.date, keel.author, before.owner)
    lots = _Lots(vessel.catalogue, Provenance("", "", False, *who, "standard fit", 0))
    for event, ship in story:
        if isinstance(event, Alteration):
            lots.alter(event, before, ship)
        elif isinstance(event, yard.Delivery):
            lots.invoice(event.lines if isinstance(event, yard.ShipCommissioned) else None)
        before = ship
    if vessel.ship.delivered is None:
        lots.invoice(vessel.assessment.lines)
    aboard = [lot for key in vessel.catalogue.ordered(lots.aboard) for lot in lots.aboard[key]]
    return aboard + (lots.gone if gone else [])


class _Lots:
    def __init__(self, catalogue: Catalogue, keel: Provenance) -> None:
        self.catalogue, self.keel = catalogue, keel
        self.aboard: dict[str, list[Provenance]] = {}
        self.gone: list[Provenance] = []

    def invoice(self, lines: Sequence[Line] | None) -> None:
        for key, lots in self.aboard.items():
            if lines is None:
                self.aboard[key] = [
                    replace(lot, cost=None, how="came with the ship") for lot in lots
                ]
            else:
                cost = sum(line.amount for line in lines if line.part == key)
                self.aboard[key] = [replace(lot, cost=cost) for lot in lots]

    def alter(self, event: Alteration, before: Ship, after: Ship) -> None:
        for change in event.changes:
            key, part = change.part, self.catalogue.get(change.part)
            was, now = before.design.get(key), after.design.get(key)
            lots = self.aboard.setdefault(key, [])
            departure = Departure(event.number, event.date, _how_gone(event, now))
            who = (event.number, event.date, event.author, after.owner)
            lot = Provenance(
                key, figure(now or ""), False, *who, _how(event, key), _cost(event, key)
            )
            if isinstance(part, Level) and not part.replaced and was and now and lots:
                rise = Fraction(now) - Fraction(was)
                if rise < 0:
                    self._shrink(lots, -rise, departure)
                elif after.delivered is None:
                    lots[:] = [lot]
                else:
                    lots.append(replace(lot, value=as_decimal(rise), added=True))
                continue
            self.gone += [replace(old, gone=departure) for old in lots]
            if was is None and (now == "no" or isinstance(event, service.ComponentsStripped)):
                # It came with the hull, so no event ever fitted it.
                standard = replace(self.keel, part=key, value=figure(change.was or ""))
                self.gone.append(replace(standard, gone=departure))
            lots[:] = [] if now in (None, "no") else [lot]

    def _shrink(self, lots: list[Provenance], amount: Fraction, departure: Departure) -> None:
        while amount and lots:
            lot = lots.pop()
            size = Fraction(lot.value)
            taken = min(size, amount) if lot.added else amount
            share = None if lot.cost is None or size <= 0 else nearest(lot.cost * taken / size)
            self.gone.append(replace(lot, value=as_decimal(taken), cost=share, gone=departure))
            if taken != size or not lot.added:
                left = None if lot.cost is None else lot.cost - (share or 0)
                lots.append(replace(lot, value=as_decimal(size - taken), cost=left))
            amount -= taken


def _cost(event: Alteration, key: str) -> int:
    """A refit's whole charge, shared among its parts by their own lines."""
    if not isinstance(event, service.Refit):
        return 0
    weights = [(line.part, max(line.amount, 0)) for line in event.lines if line.part]
    whole = sum(weight for _, weight in weights)
    own = sum(weight for part, weight in weights if part == key)
    charge = sum(line.amount for line in event.lines)
    return nearest(Fraction(charge * own, whole) if whole else Fraction(charge, len(event.changes)))


def _how(event: Alteration, key: str) -> str:
    if isinstance(event, service.Refit):
        for supply in event.supplied:
            if supply.key == key:
                return f"store item {supply.item}" if supply.item else "salvaged"
    match event:
        case service.BranchMerged():
            return f"merged from {event.source_name}"
        case service.RepairMade():
            return "replacement"
        case service.RetrofitApplied():
            return "retrofit"
        case service.ComponentsStripped():
            return "left by stripping"
    return "yard"


def _how_gone(event: Alteration, now: str | None) -> str:
    match event:
        case service.PartsDestroyed():
            return "destroyed"
        case service.ComponentsStripped():
            return "stripped"
        case service.RetrofitApplied() if event.sold_for is not None:
            return "sold"
    return "replaced" if now and not now.isdigit() and now != "no" else "removed"
