"""Events from the laying of the keel to the day that a ship enters service."""

from typing import Self

from keelbook.domain.assessment import Line
from keelbook.domain.events.base import Alteration, Charged, NamesCreditors, ShipEvent
from keelbook.domain.values.dice import Roll


class ShipLaidDown(ShipEvent):
    name: str
    system: str
    pack: str
    owner: str | None = None
    source: str = ""
    """The template, file or sister ship that the design came from."""


class DiceRolled(ShipEvent):
    seed: int
    rolls: tuple[Roll, ...]


class YardWork(Alteration):
    """A change on paper, which costs nothing until the ship is commissioned."""


class HullChosen(YardWork):
    pass


class DriveFitted(YardWork):
    pass


class ArmourAdded(YardWork):
    pass


class WeaponMounted(YardWork):
    pass


class FittingInstalled(YardWork):
    pass


class RecordChanged(YardWork):
    pass


class PartRemoved(YardWork):
    pass


class RuleWaived(ShipEvent):
    rule: str
    subject: str = ""
    excess: str
    message: str


class Delivery(Charged):
    """The ship enters service."""

    design: tuple[tuple[str, str], ...]
    """What was paid for, so that no correction can slip a part under the invoice."""


class ShipCommissioned(Delivery):
    version = 3


class ShipAcquired(Delivery, NamesCreditors):
    condition: str = ""
    age: int | None = None
    seller: str = ""
    owner: str | None = None

    @property
    def creditors(self) -> tuple[str, ...]:
        return (self.seller,)

    def repriced(self, price: int) -> Self | None:
        return self.replace(lines=(purchase_line(price),))


def purchase_line(price: int) -> Line:
    return Line(
        "Bought used", price, arithmetic="as agreed", rule="The price paid", origin="agreed"
    )


class PackAdopted(ShipEvent):
    pack: str
    price_before: int
    price_after: int


STORED = (
    ShipLaidDown,
    DiceRolled,
    HullChosen,
    DriveFitted,
    ArmourAdded,
    WeaponMounted,
    FittingInstalled,
    RecordChanged,
    PartRemoved,
    RuleWaived,
    ShipCommissioned,
    ShipAcquired,
    PackAdopted,
)
