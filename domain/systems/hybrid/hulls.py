"""The hull, its shape and its armour."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.names import words
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.scaling import ListedSize, banded, listed_size
from keelbook.domain.systems.hybrid.tech_levels import best_available, tech_level, warn_if_early
from keelbook.domain.systems.hybrid.tonnage import occupy
from keelbook.domain.systems.hybrid.wording import tons_text
from keelbook.domain.worksheet import Worksheet

UNSTREAMLINED = "unstreamlined"
DAYS_A_WEEK = 7


@dataclass(frozen=True)
class Hull:
    tons: int
    tl: int
    configuration: str
    listed: ListedSize

    def percent(self, share: Fraction) -> Fraction:
        return self.tons * share / 100


def build(sheet: Worksheet, design: Design) -> Hull:
    figures, tons = sheet.figures, int(design["hull_tons"])
    configuration = design.get("configuration", UNSTREAMLINED)
    hull = Hull(tons, tech_level(figures, design), configuration, listed_size(figures, tons))
    sheet.stat("hull_tons", tons)
    sheet.stat("tl", hull.tl)
    sheet.stat("armour", int("armour" in design))
    if "planetoid" in design:
        _hollow_out(sheet, hull, buffered="armour" in design)
    else:
        price = _lay_keel(sheet, hull)
        if "armour" in design:
            _plate(sheet, hull, price)
    _shape(sheet, hull)
    sheet.build_days = DAYS_A_WEEK * banded(figures["build_weeks"], tons)
    sheet.stat("size_class", banded(figures["size_classes"], tons))
    if (over := tons - hull.listed.tons) > 0:
        sheet.violate(
            "hull_size",
            f"the hull is {tons_text(over)} beyond the tables:"
            f" fit hull_tons={int(hull.listed.tons)}",
            excess=over,
        )
    return hull


def _lay_keel(sheet: Worksheet, hull: Hull) -> Fraction:
    listed = hull.listed
    cost = sheet.figures["hulls"].whole(listed.row)
    price = cost * listed.scale * hull.tons / listed.tons
    share = "" if hull.tons == listed.tons else f" x {hull.tons:,} / {grouped(listed.tons)}"
    sheet.charge(
        "hull_tons",
        f"Hull of {tons_text(hull.tons)}",
        price,
        rule="The table scales by tens; a hull between sizes pays the larger's rate a ton",
        arithmetic=listed.scaled(cost) + share,
    )
    return price


def _plate(sheet: Worksheet, hull: Hull, hull_price: Fraction) -> None:
    material = best_available(sheet.figures["armour"], hull.tl)
    row = sheet.figures["armour"][material]
    percent = row.number("price_percent")
    occupy(
        sheet,
        "armour",
        f"Armour of {words(material)}",
        hull.percent(row.number("hull_percent")),
        hull_price * percent / 100,
        rule="An armoured ship has the best armour of its tech level",
        arithmetic=f"{credits(hull_price)} x {grouped(percent)}%",
    )
    warn_if_early(sheet, "Armour", row, hull.tl)
    sheet.stat("armour_material", words(material))


def _hollow_out(sheet: Worksheet, hull: Hull, *, buffered: bool) -> None:
    def leave_rock(part: str, label: str, share: str, price: str, rule: str) -> None:
        figures = sheet.figures["planetoid"]
        tons, rate = hull.percent(figures.number(share)), figures.whole(price)
        arithmetic = f"{hull.tons:,} x {credits(rate)}"
        occupy(sheet, part, label, tons, hull.tons * rate, rule=rule, arithmetic=arithmetic)

    rule = "A planetoid is tunnelled by the ton, and part of it stays rock"
    leave_rock("hull_tons", "Planetoid hull and its walls", "rock_percent", "cost_per_ton", rule)
    if buffered:
        rule = "A planetoid is armoured by leaving its walls thicker"
        leave_rock("armour", "Buffering", "buffer_percent", "buffer_cost_per_ton", rule)
        sheet.stat("armour_material", "buffered rock")
    if hull.configuration != UNSTREAMLINED:
        sheet.violate(
            "planetoid_configuration",
            f"a planetoid cannot be {hull.configuration}: fit configuration={UNSTREAMLINED}",
        )


def _shape(sheet: Worksheet, hull: Hull) -> None:
    row = sheet.figures["configurations"][hull.configuration]
    hundreds, tons, cost = Fraction(hull.tons, 100), row.number("tons"), row.whole("cost")
    if tons or cost:
        occupy(
            sheet,
            "configuration",
            f"{words(hull.configuration).capitalize()} hull",
            hundreds * tons,
            hundreds * cost,
            rule="Shaping takes tons and credits for each 100 tons of hull",
            arithmetic=f"{grouped(hundreds)} x {credits(cost)}",
        )
    sheet.stat("configuration", hull.configuration)
    sheet.stat("fuel_scoops", "yes" if row.flag("scoops") else "no")
