"""What a command should say of its work, beyond the changes and the bill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from keelbook.domain.amounts import credits
from keelbook.domain.decisions.refitting import other_terms
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.service import Refit, RepairMade
from keelbook.domain.parts.lots import pieces_of
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import many, spoken
from keelbook.ledger.engine.outcome import Outcome
from keelbook.projections.sheet_building import said_of

_FATES = {
    "scrapped": "Scrapped, since no store can hold it",
    "stripped": "Stripped and scrapped, since no store can hold it",
    "traded in": "Traded in",
    "launched": "Launched, and still a ship of the book",
}


def remarked(result: Outcome, vessel: Vessel, events: Sequence[ShipEvent], quote: bool) -> Outcome:
    """Add remarks to the result. `vessel` is the ship that the events were decided on."""
    if vessel.ship.delivered is None:
        return result
    for event in events:
        if isinstance(event, Alteration):
            after = vessel.after(event)
            result = result.remarking(*_unstored(after))
            if isinstance(event, Refit) and event.changes:
                result = _compared(result, vessel, event, after.assessment.price, quote)
                if event.points and event.points == result.points:
                    result = replace(result, points_arithmetic=_points_told(vessel, event))
            if isinstance(event, Refit) and not isinstance(event, RepairMade):
                result = result.remarking(*_undelivered(vessel.ship, result.events[-1].date))
    return result


def _undelivered(ship: Ship, date: str) -> Iterator[str]:
    if ship.delivered and day_number(date) < day_number(ship.delivered):
        yield (
            f"{ship.name} is still being built until {ship.delivered}, but it has been ordered,"
            " so this is charged as a retrofit. Yard prices apply only before it is commissioned."
        )


def _unstored(after: Vessel) -> Iterator[str]:
    gone = [m for m in after.ship.moves if m.what in _FATES and m.item is None]
    for what, key in dict.fromkeys((move.what, move.key) for move in gone):
        if part := after.catalogue.get(key):
            value = part.loose(pieces_of(move.thing for move in gone if move.key == key))
            yield f"{_FATES[what]}: {said_of(part, key, value)}."


def _points_told(vessel: Vessel, refit: Refit) -> str:
    figures, points = vessel.pack.common.retrofit, refit.points or 0
    told = many(points, "point")
    if (factor := figures.points_on(figures.terms)) != 1:
        told = f"{many(points // factor, 'point')} x {factor} (retrofit) = {told}"
    return f"{told}, and none for what was destroyed" if refit.restored else told


def _compared(result: Outcome, vessel: Vessel, refit: Refit, new: int, quote: bool) -> Outcome:
    by_rule = sum(line.amount for line in refit.lines if not line.agreed)
    if not (quote or by_rule > new):
        return result
    # The refit terms leave the mending of damage as it is.
    mending = sum(share.credits for share in refit.shares if share.work == "mended")
    others = {terms: charge + mending for terms, charge in other_terms(vessel, refit).items()}
    result = replace(result, other_terms=others)
    if by_rule > new:
        result = result.remarking(
            f"By the rules this refit costs {credits(by_rule)}, more than the same ship new"
            f" ({credits(new)})."
        )
    if set(others.values()) == {by_rule}:
        return result
    told = " and ".join(f"{credits(cost)} on {spoken(name)} terms" for name, cost in others.items())
    return result.remarking(f"It would cost {told}. The house rule retrofit.terms chooses.")
