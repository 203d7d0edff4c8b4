"""Loading and unloading. The table decides the prices, and this only keeps the record."""

from decimal import Decimal
from fractions import Fraction
from math import floor

from keelbook.domain.errors import NotFound, Refusal, did_you_mean, quoted
from keelbook.domain.events.cargo import CargoLoaded, CargoUnloaded
from keelbook.domain.state.cargo import lot_called, tons_of
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values import formatting
from keelbook.domain.values.formatting import many


def load(vessel: Vessel, name: str, tons: Decimal, price: int) -> CargoLoaded:
    vessel.must_be("in service", "retired", to="load")
    ship, hold = vessel.ship, vessel.system.cargo_tons(vessel.assessment)
    if hold is not None and Fraction(tons) > (room := max(hold - tons_of(ship.cargo), Fraction())):
        raise Refusal(
            f"{ship.name}'s hold takes {formatting.tons(hold, floor)} and has room for"
            f" {formatting.tons(room, floor)}, not {many(Fraction(tons), 'ton')}.",
            "Load less, or unload something first.",
            room=room,
            asked=tons,
        )
    lot = lot_called(ship.cargo, name)
    return CargoLoaded(name=lot.name if lot else name, tons=tons, price=price)


def unload(vessel: Vessel, name: str, tons: Decimal | None, price: int) -> CargoUnloaded:
    """By default, the whole lot."""
    ship = vessel.ship
    if (lot := lot_called(ship.cargo, name)) is None:
        lots = ", ".join(f"{formatting.tons(n.tons, floor)} of {n.name}" for n in ship.cargo)
        hint = did_you_mean(name, (each.name for each in ship.cargo))
        aboard = f"It holds {lots}." if lots else "Its hold is empty."
        raise NotFound(f"{ship.name} has no cargo called {quoted(name)}.", aboard + hint)
    if tons is not None and tons > lot.tons:
        raise Refusal(
            f"{ship.name} holds {many(Fraction(lot.tons), 'ton')} of {lot.name},"
            f" not {many(Fraction(tons), 'ton')}.",
            "Leave out the tons to unload all of it.",
            held=lot.tons,
            asked=tons,
        )
    return CargoUnloaded(name=lot.name, tons=tons or lot.tons, price=price)
