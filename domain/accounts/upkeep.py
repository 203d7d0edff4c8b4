"""A month's running costs."""

from collections.abc import Mapping, Sequence

from keelbook.domain.accounts.dues import MonthlyCharge
from keelbook.domain.assessment import Line
from keelbook.domain.errors import assessing
from keelbook.domain.parts.lots import craft_ship
from keelbook.domain.state.fold import Packs
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.bills import BillKind
from keelbook.domain.values.crew import Hand, Post, duties, filled
from keelbook.domain.worksheet import Worksheet

_SALARY = "Salary, "
"""How the label of a wage begins, in any system."""


def alone(vessel: Vessel) -> Vessel:
    """Without the ships of the book that it carries, which have bills and a value of their own."""
    carried = [key for key, things in vessel.ship.things.items() if craft_ship(things[0])]
    if not carried:
        return vessel
    return vessel.drawn({k: v for k, v in vessel.ship.design.items() if k not in carried})


def posts(vessel: Vessel) -> Sequence[Post]:
    """Those that the rules require."""
    vessel = alone(vessel)
    with assessing(vessel.ship.name):
        return vessel.system.posts(vessel.pack, vessel.ship.design, vessel.assessment)


def full_posts(vessel: Vessel) -> Sequence[Post]:
    """Those of a full crew, whether or not the ship sails with one."""
    vessel = alone(vessel)
    with assessing(vessel.ship.name):
        return vessel.system.full_posts(vessel.pack, vessel.ship.design, vessel.assessment)


def upkeep(vessel: Vessel) -> Worksheet:
    vessel, sheet = alone(vessel), Worksheet(vessel.pack)
    ship = vessel.ship
    taken = filled(posts(vessel), ship.crew) if ship.crew else {}
    with assessing(ship.name):
        vessel.system.crewed_upkeep(sheet, ship.design, vessel.assessment, taken)
    for hand in ship.crew:
        sheet.charge_as_is(_salary(hand))
    return sheet


def _salary(hand: Hand) -> Line:
    label = f"{_SALARY}{hand.name} ({duties(hand.post, hand.also)})"
    arithmetic = "as agreed" if hand.origin == "agreed" else "the rule's wage when hired"
    return Line(label, hand.salary, "", arithmetic, "A hired hand's salary", hand.origin)


def _charge(line: Line, hands: Mapping[str, str]) -> MonthlyCharge:
    """The rule's wage for a post that nobody is hired to is owed to no one by name."""
    kind: BillKind = "wages" if line.label.startswith(_SALARY) else "upkeep"
    return MonthlyCharge(kind, hands.get(line.label, ""), line.label, line.amount, line.origin)


def upkeep_basis(ship: Ship) -> object:
    """All that a month's upkeep depends on, and who owes it."""
    return ship.status, ship.owner, ship.pack, ship.design, ship.crew, ship.standing


class MonthlyUpkeep:
    """One ship's bill as its story goes on, worked out again only when the ship has changed.

    With no `packs` there is none, as for a ship whose rules cannot be had.
    """

    def __init__(self, packs: Packs | None) -> None:
        self._packs = packs
        self._basis: object = None
        self._charges: tuple[MonthlyCharge, ...] = ()
        self._vessel: Vessel | None = None

    def vessel(self, ship: Ship) -> Vessel:
        """The ship with its rules, so that a caller can share its assessment."""
        assert self._packs
        if self._vessel is None or self._vessel.ship is not ship:
            self._vessel = Vessel(ship, self._packs(ship))
        return self._vessel

    def charges(self, ship: Ship) -> tuple[MonthlyCharge, ...]:
        if ship.status != "in service" or self._packs is None:
            return ()
        if self._basis != (basis := upkeep_basis(ship)):
            hands = {_salary(hand).label: hand.name for hand in ship.crew}
            lines = (line for line in upkeep(self.vessel(ship)).bill() if line.amount)
            self._basis, self._charges = basis, tuple(_charge(line, hands) for line in lines)
        return self._charges
