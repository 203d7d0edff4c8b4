"""Events in a ship's hold. They happen on `main` only."""

from decimal import Decimal

from keelbook.domain.events.base import Owned, Priced


class CargoMoved(Priced, Owned):
    """The price is for all the tons."""

    version = 1

    name: str
    tons: Decimal


class CargoLoaded(CargoMoved):
    pass


class CargoUnloaded(CargoMoved):
    pass


STORED = (CargoLoaded, CargoUnloaded)
