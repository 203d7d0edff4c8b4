"""What a ship would fetch."""

from fractions import Fraction

from keelbook.domain.accounts.dues import Worth
from keelbook.domain.accounts.upkeep import alone
from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.decisions import refitting, repairing
from keelbook.domain.events.service import RepairMade
from keelbook.domain.packs import weakest
from keelbook.domain.parts.lots import damaged_aboard
from keelbook.domain.state.loans import lease
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import YEAR, add_days, day_number
from keelbook.domain.values.names import snake
from keelbook.domain.worksheet import Worksheet

_WORTHLESS = {"yard": "Not built yet", "lost": "Lost", "scrapped": "Scrapped"}


def appraise(vessel: Vessel, date: str) -> Worksheet:
    sheet, ship, price = Worksheet(vessel.pack), vessel.ship, vessel.assessment.price
    origin = weakest(line.origin for line in vessel.assessment.lines if line.amount)
    sheet.charge("", "Price", price, rule="The yard's price for what is aboard", origin=origin)
    if carried := price - alone(vessel).assessment.price:
        rule = "A carried ship of the book is valued as itself"
        sheet.charge("", "Ships carried", -carried, rule=rule, origin=origin)
    if ship.status in _WORTHLESS:
        _take_all(sheet, _WORTHLESS[ship.status])
        return sheet
    _for_age(sheet, vessel, date)
    _for_condition(sheet, vessel)
    _for_damage(sheet, vessel)
    if hired := lease(ship.loans):
        _take_all(sheet, f"Belongs to {hired.lessor}")
    return sheet


def worth(vessel: Vessel) -> Worth:
    """From its last event on. Only its age will change its value."""
    ship = vessel.ship
    years = (int(step) - (ship.age or 0) for step in vessel.pack.common.value.age)
    birthdays = (add_days(ship.delivered or ship.date, n * YEAR) for n in years if n > 0)
    dates = [ship.date, *(date for date in birthdays if day_number(date) > day_number(ship.date))]
    return sorted((day_number(date), int(appraise(vessel, date).subtotal)) for date in dates)


def _for_age(sheet: Worksheet, vessel: Vessel, date: str) -> None:
    ship, table = vessel.ship, sheet.common.value.age
    years = (ship.age or 0) + max(day_number(date) - day_number(ship.delivered or date), 0) // YEAR
    if reached := [step for step in table if int(step) <= years]:
        percent = table[max(reached, key=int)]
        _discount(sheet, f"Age, {years} years", percent, "An older ship fetches less")


def _for_condition(sheet: Worksheet, vessel: Vessel) -> None:
    words, table = vessel.ship.condition, sheet.common.value.condition
    in_the_price = vessel.system.condition(vessel.pack, words)
    if snake(words) in table and not in_the_price:
        percent = table[snake(words)]
        _discount(sheet, f"Condition, {words}", percent, "A neglected ship fetches less")


def _for_damage(sheet: Worksheet, vessel: Vessel) -> None:
    """Destroyed parts are no longer in the price."""
    if not (hit := damaged_aboard(vessel.ship.things)):
        return
    repair = RepairMade(mended=tuple(hit), mended_things=refitting.runs(hit))
    lines = repairing.mending_charge(vessel, repair).lines
    cost = sum(line.amount for line in lines)
    sheet.charge(
        "",
        "Damage",
        -min(Fraction(cost), sheet.subtotal),
        rule="A buyer takes off the cost of repairs",
        arithmetic=f"{credits(cost)} to repair",
        origin=weakest(line.origin for line in lines),
    )


def _discount(sheet: Worksheet, label: str, percent: Fraction, rule: str) -> None:
    if percent:
        arithmetic = f"{credits(sheet.subtotal)} x {grouped(percent)}%"
        amount = -nearest(sheet.subtotal * percent / 100)
        sheet.charge("", label, amount, rule=rule, arithmetic=arithmetic)


def _take_all(sheet: Worksheet, label: str) -> None:
    rule = "Its owner has nothing to sell"
    sheet.charge("", label, -sheet.subtotal, rule=rule, origin="derived")
