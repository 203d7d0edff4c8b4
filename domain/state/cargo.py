"""The lots in a ship's hold."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from keelbook.domain.amounts import Exact, nearest
from keelbook.domain.values import formatting
from keelbook.domain.values.names import label_key


class CargoLot(NamedTuple):
    name: str
    tons: Decimal
    cost: int

    def less(self, tons: Decimal) -> "CargoLot":
        """The tons that leave take their share of the cost with them."""
        share = nearest(self.cost * Fraction(tons) / Fraction(self.tons))
        return CargoLot(self.name, self.tons - tons, self.cost - share)


Cargo = tuple[CargoLot, ...]


def lot_called(cargo: Cargo, name: str) -> CargoLot | None:
    return next((lot for lot in cargo if label_key(lot.name) == label_key(name)), None)


def loaded(cargo: Cargo, more: CargoLot) -> Cargo:
    """More of a lot that is aboard joins it, so its cost a ton is their average."""
    if (old := lot_called(cargo, more.name)) is None:
        return (*cargo, more)
    joined = CargoLot(old.name, old.tons + more.tons, old.cost + more.cost)
    return tuple(joined if lot is old else lot for lot in cargo)


def unloaded(cargo: Cargo, leaving: CargoLot, tons: Decimal) -> Cargo:
    return _not_empty(lot.less(tons) if lot is leaving else lot for lot in cargo)


def after_losing(cargo: Cargo, percent: int) -> Cargo:
    return _not_empty(lot.less(round(lot.tons * percent / 100, 6)) for lot in cargo)


def tons_of(cargo: Cargo) -> Fraction:
    return Fraction(sum(lot.tons for lot in cargo))


def cost_of(cargo: Cargo) -> int:
    return sum(lot.cost for lot in cargo)


def _not_empty(lots: Iterable[CargoLot]) -> Cargo:
    return tuple(lot for lot in lots if lot.tons)


def squeezed(cargo: Cargo, room: Exact | None) -> Iterator[str]:
    """A warning, if the hold has shrunk below what is in it."""
    if room is not None and (over := tons_of(cargo) - room) > 0:
        held, excess = formatting.tons(room, floor), formatting.tons(over, ceil)
        yield f"the hold takes {held}, so {excess} of the cargo must be unloaded"
