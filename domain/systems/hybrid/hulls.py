"""The hull, its shape and its armour."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Design
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.measures import (
    ListedSize,
    banded,
    best_available,
    listed_size,
    occupy,
    tech_level,
    tons_text,
    warn_if_early,
)
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

UNSTREAMLINED = "unstreamlined"
DAYS_A_WEEK = 7


@dataclass(frozen=True)
class SizedHull:
    tons: int
    tl: int
    configuration: str
    listed: ListedSize

    def percent(self, share: Fraction) -> Fraction:
        return self.tons * share / 100


def build(sheet: Worksheet, figures: HybridFigures, design: Design) -> SizedHull:
    tons = int(design["hull_tons"])
    configuration = design.get("configuration", UNSTREAMLINED)
    hull = SizedHull(tons, tech_level(figures, design), configuration, listed_size(figures, tons))
    sheet.stat("hull_tons", tons)
    sheet.stat("tl", hull.tl)
    sheet.stat("armour", int("armour" in design))
    if "planetoid" in design:
        _hollow_out(sheet, figures, hull, buffered="armour" in design)
    else:
        price = _lay_keel(sheet, figures, hull)
        if "armour" in design:
            _plate(sheet, figures, hull, price)
    _shape(sheet, figures, hull)
    sheet.build_days = DAYS_A_WEEK * banded(figures.build_weeks, tons)
    sheet.stat("size_class", banded(figures.size_classes, tons))
    if (over := tons - hull.listed.tons) > 0:
        sheet.violate(
            "hull_size",
            f"the hull is {tons_text(over)} beyond the tables:"
            f" fit hull_tons={int(hull.listed.tons)}",
            excess=over,
        )
    return hull


def _lay_keel(sheet: Worksheet, figures: HybridFigures, hull: SizedHull) -> Fraction:
    listed = hull.listed
    cost = figures.hulls[listed.row]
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


def _plate(sheet: Worksheet, figures: HybridFigures, hull: SizedHull, hull_price: Fraction) -> None:
    material = best_available(figures.armour, hull.tl)
    row = figures.armour[material]
    percent = row.price_percent
    occupy(
        sheet,
        "armour",
        f"Armour of {words(material)}",
        hull.percent(row.hull_percent),
        hull_price * percent / 100,
        rule="An armoured ship has the best armour of its tech level",
        arithmetic=f"{credits(hull_price)} x {grouped(percent)}%",
        origin=figures.hulls.origin(hull.listed.row),
    )
    warn_if_early(sheet, "Armour", row, hull.tl)
    sheet.stat("armour_material", words(material))


def _hollow_out(
    sheet: Worksheet, figures: HybridFigures, hull: SizedHull, *, buffered: bool
) -> None:
    def leave_rock(part: str, label: str, share: Fraction, rate: int, rule: str) -> None:
        tons, arithmetic = hull.percent(share), f"{hull.tons:,} tons x {credits(rate)}"
        occupy(sheet, part, label, tons, hull.tons * rate, rule=rule, arithmetic=arithmetic)

    rock = figures.planetoid
    rule = "A planetoid is tunnelled by the ton, and part of it stays rock"
    leave_rock(
        "hull_tons", "Planetoid hull and its walls", rock.rock_percent, rock.cost_per_ton, rule
    )
    if buffered:
        rule = "A planetoid is armoured by leaving its walls thicker"
        leave_rock("armour", "Buffering", rock.buffer_percent, rock.buffer_cost_per_ton, rule)
        sheet.stat("armour_material", "buffered rock")
    if hull.configuration != UNSTREAMLINED:
        sheet.violate(
            "planetoid_configuration",
            f"a planetoid cannot be {hull.configuration}: fit configuration={UNSTREAMLINED}",
        )


def _shape(sheet: Worksheet, figures: HybridFigures, hull: SizedHull) -> None:
    row = figures.configurations[hull.configuration]
    hundreds, tons, cost = Fraction(hull.tons, 100), row.tons, row.cost
    if tons or cost:
        occupy(
            sheet,
            "configuration",
            f"{words(hull.configuration).capitalize()} hull",
            hundreds * tons,
            hundreds * cost,
            rule="Shaping takes tons and credits for each 100 tons of hull",
            arithmetic=f"{grouped(hundreds)} (hundreds of tons) x {credits(cost)}",
        )
    sheet.stat("configuration", hull.configuration)
    sheet.stat("fuel_scoops", "yes" if row.scoops else "no")
