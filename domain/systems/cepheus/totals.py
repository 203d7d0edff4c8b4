"""What follows from the whole design: discount, cargo, tech level, build time and running costs."""

from collections.abc import Mapping

from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import weakest
from keelbook.domain.systems.cepheus import crew
from keelbook.domain.systems.cepheus.engineering import (
    WEEKS_A_YEAR,
    engine_tons,
    plant_type,
    weekly_burn,
)
from keelbook.domain.systems.cepheus.figures import CatalogueRow, CepheusFigures
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import many, spoken, tons
from keelbook.domain.values.crew import Post

DAYS_A_WEEK = 7
DAYS_A_MONTH = 30


def bill(vessel: CepheusVessel) -> None:
    sheet, general = vessel.sheet, vessel.figures.general
    sheet.stat("list_price", nearest(sheet.subtotal))
    if "standard_design" in vessel.design:
        # The line for rounding has no arithmetic, and is no part of the base.
        lines = (line for line in sheet.bill() if line.amount and line.arithmetic)
        sheet.multiply(
            "standard_design",
            "Standard design discount",
            1 - general.standard_design_discount_percent / 100,
            rule="A standard design is cheaper, except for what is bought apart from the ship",
            base=sheet.subtotal - sum(vessel.undiscounted.values()),
            origin=weakest(line.origin for line in lines if line.part not in vessel.undiscounted),
        )
    if "architect_fee" in vessel.design:
        factor = 1 + general.architect_fee_percent / 100
        rule = "Plans for a new design cost a share of the final price"
        sheet.multiply("architect_fee", "Architect's fee", factor, rule=rule)


def review(vessel: CepheusVessel) -> None:
    sheet, general, design = vessel.sheet, vessel.figures.general, vessel.design
    sheet.limit("tons", vessel.tons)
    sheet.stat("cargo_tons", cargo := vessel.tons - sheet.used("tons"))
    if cargo < 0:
        message = f"the parts are {tons(-cargo)} over the {grouped(vessel.tons)}-ton hull"
        sheet.violate("tonnage", f"{message}: remove some, or use a larger hull", excess=-cargo)
    if "standard_design" in design and "architect_fee" in design:
        message = "a standard design needs no architect: remove standard_design or architect_fee"
        sheet.violate("design_fee", message)
    _review_technology(vessel)
    sheet.stat("deck_squares", vessel.tons / general.deck_square_tons)
    sheet.stat("cubic_metres", vessel.tons * general.cubic_metres_per_ton_rounded)
    yards = (
        general.starports_building_starships
        if vessel.starship
        else general.starports_building_non_starships
    )
    sheet.stat("starport", " or ".join(yards))
    sheet.stat("weeks", weeks := vessel.hull.weeks)
    months = general.architect_months if "architect_fee" in design else 0
    sheet.build_days = weeks * DAYS_A_WEEK + months * DAYS_A_MONTH


def _review_technology(vessel: CepheusVessel) -> None:
    needs = {label: _tech_level(*need) for label, need in vessel.technology.items()}
    vessel.sheet.stat("minimum_tech_level", max(needs.values(), default=0))
    if "tech_level" not in vessel.design:
        return
    vessel.sheet.stat("tech_level", built := vessel.count("tech_level"))
    for label, level in needs.items():
        if level > built:
            message = f"{label} is TL{level}, above the ship's TL{built}: fit tech_level={level}"
            vessel.advise(
                vessel.readings.enforce_tech_level, "tech_level", message, level - built, label
            )


def _tech_level(row: CatalogueRow, level: int) -> int:
    return max([row.tl, *row.tl_by_level[:level]])


MONTHS_A_YEAR = 12
_PAID_AS = {
    "captain": "master",
    "chief_engineer": "engineer",
    "craft_pilot": "pilot",
    "turret_gunner": "gunner",
    "bay_gunner": "gunner",
    "screen_operator": "gunner",
}
_FILLED_BY = _PAID_AS | {"assistant_engineer": "engineer", "engineer": "chief_engineer"}


def bill_upkeep(vessel: CepheusVessel, assessment: Assessment, taken: Mapping[str, int]) -> None:
    running, price = vessel.figures.running, assessment.price
    divisor = running.maintenance.yearly_divisor
    vessel.sheet.charge(
        "",
        "Maintenance",
        price / divisor / MONTHS_A_YEAR,
        rule="Maintenance is a yearly share of the price",
        arithmetic=f"{credits(price)} / {grouped(divisor)} / {MONTHS_A_YEAR}",
        origin=weakest(line.origin for line in assessment.lines if line.amount),
    )
    for berth in ("stateroom", "low_berth"):
        if count := vessel.count(berth):
            air = running.life_support
            rate = (
                air.stateroom_cost_per_month
                if berth == "stateroom"
                else air.low_berth_cost_per_month
            )
            label = f"Life support, {many(count, spoken(berth))}"
            _charge(vessel, berth, label, count, rate, "Life support is paid even when empty")
    if letter := vessel.serving("power_plant"):
        _bill_plant_fuel(vessel, letter)
    _bill_salaries(vessel, taken)


def _bill_plant_fuel(vessel: CepheusVessel, letter: str) -> None:
    kind, label = plant_type(vessel), f"Fuel for the {spoken(vessel.chosen('plant_type'))} plant"
    if kind.fuel_cost_per_ton is not None:
        yearly, rate = weekly_burn(vessel) * WEEKS_A_YEAR, kind.fuel_cost_per_ton
        vessel.sheet.charge(
            "power_plant",
            label,
            yearly * rate / MONTHS_A_YEAR,
            rule="A year's fuel, spread over its months",
            arithmetic=f"{grouped(yearly)} x {credits(rate)} / {MONTHS_A_YEAR}",
        )
    if kind.monthly_cost_per_plant_ton is not None:
        tons = engine_tons(vessel, "power_plant", letter)
        rate = kind.monthly_cost_per_plant_ton
        _charge(vessel, "power_plant", label, tons, rate, "Refuelled monthly, by the plant's tons")


def posts(complement: crew.Posts) -> list[Post]:
    staff: dict[str, int] = {}
    for post, count in complement.items():
        staff |= {post: 1, "assistant_engineer": count - 1} if post == "engineer" else {post: count}
    return [
        Post(post, count, (_FILLED_BY[post],) if post in _FILLED_BY else ())
        for post, count in staff.items()
        if count
    ]


def paid_as(figures: CepheusFigures, post: str) -> str:
    """The post's row in the table of salaries."""
    return post if post in figures.running.monthly_salary_cr else _PAID_AS.get(post, "other")


def wage(figures: CepheusFigures, post: str) -> Exact:
    return figures.running.monthly_salary_cr[paid_as(figures, post)]


def _bill_salaries(vessel: CepheusVessel, taken: Mapping[str, int]) -> None:
    for post in posts(crew.complement(vessel)):
        if heads := post.places - taken.get(post.name, 0):
            label, rate = (
                f"Salary, {many(heads, spoken(post.name))}",
                wage(vessel.figures, post.name),
            )
            _charge(vessel, "", label, heads, rate, "Each post has a salary")


def _charge(
    vessel: CepheusVessel, part: str, label: str, count: Exact, rate: Exact, rule: str
) -> None:
    arithmetic = f"{grouped(count)} x {credits(rate)}"
    vessel.sheet.charge(part, label, count * rate, rule=rule, arithmetic=arithmetic)
