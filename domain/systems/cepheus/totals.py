"""The discount or fee, the cargo that is left, tech level, and where and how long to build."""

from keelbook.domain.amounts import grouped, nearest
from keelbook.domain.packs import weakest
from keelbook.domain.systems.cepheus.figures import Item
from keelbook.domain.systems.cepheus.vessel import Vessel
from keelbook.domain.systems.cepheus.wording import tons

DAYS_A_WEEK = 7
DAYS_A_MONTH = 30


def bill(vessel: Vessel) -> None:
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


def review(vessel: Vessel) -> None:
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


def _review_technology(vessel: Vessel) -> None:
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


def _tech_level(row: Item, level: int) -> int:
    return max([row.tl, *row.tl_by_level[:level]])
