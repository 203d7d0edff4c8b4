"""A month's running costs."""

from collections.abc import Sequence

from keelbook.domain.assessment import Line
from keelbook.domain.errors import assessing
from keelbook.domain.parts.lots import craft_ship
from keelbook.domain.state.fold import Packs
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import Hand, Post, duties, filled
from keelbook.domain.worksheet import Worksheet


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
    label = f"Salary, {hand.name} ({duties(hand.post, hand.also)})"
    arithmetic = "as agreed" if hand.origin == "agreed" else "the rule's wage when hired"
    return Line(label, hand.salary, "", arithmetic, "A hired hand's salary", hand.origin)


class MonthlyUpkeep:
    """One ship's bill as its story goes on, worked out again only when the ship has changed.

    With no `packs` there is none, as for a ship whose rules cannot be had.
    """

    def __init__(self, packs: Packs | None) -> None:
        self._packs = packs
        self._fit: object = None
        self._lines: tuple[Line, ...] = ()
        self._vessel: Vessel | None = None

    def vessel(self, ship: Ship) -> Vessel:
        """The ship with its rules, so that a caller can share its assessment."""
        assert self._packs
        if self._vessel is None or self._vessel.ship is not ship:
            self._vessel = Vessel(ship, self._packs(ship))
        return self._vessel

    def lines(self, ship: Ship) -> tuple[Line, ...]:
        if ship.status != "in service" or self._packs is None:
            return ()
        if self._fit != (fit := (ship.pack, ship.design, ship.crew, ship.standing)):
            self._fit = fit
            self._lines = tuple(line for line in upkeep(self.vessel(ship)).bill() if line.amount)
        return self._lines

    def total(self, ship: Ship) -> int:
        return sum(line.amount for line in self.lines(ship))
