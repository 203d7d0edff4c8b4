"""A month's maintenance, life support, plant fuel and salaries."""

from collections.abc import Mapping

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import weakest
from keelbook.domain.systems.cepheus import crew
from keelbook.domain.systems.cepheus.engineering import engine_tons, plant_type
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.systems.cepheus.fuel import WEEKS_A_YEAR, weekly_burn
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import many, spoken
from keelbook.domain.values.crew import Post

MONTHS_A_YEAR = 12
_PAID_AS = {
    "captain": "master",
    "craft_pilot": "pilot",
    "turret_gunner": "gunner",
    "bay_gunner": "gunner",
    "screen_operator": "gunner",
}
_FILLED_BY = _PAID_AS | {"assistant_engineer": "engineer", "engineer": "chief_engineer"}


def bill(vessel: Vessel, assessment: Assessment, taken: Mapping[str, int]) -> None:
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
    if "power_plant" in vessel.design:
        _bill_plant_fuel(vessel)
    _bill_salaries(vessel, taken)


def _bill_plant_fuel(vessel: Vessel) -> None:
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
        tons = engine_tons(vessel, "power_plant", vessel.design["power_plant"])
        rate = kind.monthly_cost_per_plant_ton
        _charge(vessel, "power_plant", label, tons, rate, "Refuelled monthly, by the plant's tons")


def posts(vessel: Vessel) -> list[Post]:
    staff: dict[str, int] = {}
    for post, count in crew.complement(vessel).items():
        staff |= {post: 1, "assistant_engineer": count - 1} if post == "engineer" else {post: count}
    return [
        Post(post, count, (_FILLED_BY[post],) if post in _FILLED_BY else ())
        for post, count in staff.items()
        if count
    ]


def wage(figures: CepheusFigures, post: str) -> Exact:
    salaries = figures.running.monthly_salary_cr
    return salaries[_PAID_AS.get(post, post if post in salaries else "other")]


def _bill_salaries(vessel: Vessel, taken: Mapping[str, int]) -> None:
    for post in posts(vessel):
        if heads := post.places - taken.get(post.name, 0):
            label, rate = (
                f"Salary, {many(heads, spoken(post.name))}",
                wage(vessel.figures, post.name),
            )
            _charge(vessel, "", label, heads, rate, "Each post has a salary")


def _charge(vessel: Vessel, part: str, label: str, count: Exact, rate: Exact, rule: str) -> None:
    arithmetic = f"{grouped(count)} x {credits(rate)}"
    vessel.sheet.charge(part, label, count * rate, rule=rule, arithmetic=arithmetic)
