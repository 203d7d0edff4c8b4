"""A ship's papers: facts that cost no points, such as the hull that each system was made for."""

from collections.abc import Iterator, Sequence
from functools import partial

from keelbook.domain.assessment import Standing
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.parts import Choice, Flag, Level, Order, Part, Thing, instances
from keelbook.domain.systems.points import standards, values
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.fittings import GRADED
from keelbook.domain.systems.points.hull import DEFAULT_CONDITION, STATS, Hull
from keelbook.domain.systems.points.values import ByField, Credits
from keelbook.domain.values.names import snake, words
from keelbook.domain.worksheet import Worksheet


def marks(hull: Hull) -> dict[str, str]:
    return {"builder": hull.builder, "scale": str(hull.scale)}


def check_fit(hull: Hull, key: str, thing: Thing) -> None:
    made_for = int(dict(thing.marks).get("scale", hull.scale))
    if made_for != hull.scale and _is_system(hull, key):
        raise Refusal(
            f"That {words(key)} system was made for a Scale {made_for} hull,"
            f" and this one is Scale {hull.scale}.",
            f"Fit it to a Scale {made_for} ship, or ",
            Command("sell"),
            " it.",
            made_for=made_for,
            scale=hull.scale,
        )


def foreign_builders(hull: Hull, standing: Standing) -> list[str]:
    """Those other than the hull's own who made a system aboard, by its marks or by the papers."""
    declared = (
        each.partition(":")[2] for each in instances(hull.design, "foreign_system").values()
    )
    marked = (
        dict(thing.marks).get("builder", hull.builder)
        for key, things in standing.things.items()
        if _is_system(hull, key)
        for thing in things
    )
    return sorted({*declared, *marked} - {hull.builder})


def _is_system(hull: Hull, key: str) -> bool:
    """Weapons, screens, modules and fittings suit any hull."""
    if key in STATS:
        return not STATS[key].physical
    return key in GRADED or key in hull.figures.optional_systems or key in hull.figures.components


RATINGS = ("open", "licensed", "restricted", "military")
"""Of Acquisition and of Availability, from the least paperwork to the most."""
_CONDITION_SPELLINGS = {"factory_new": DEFAULT_CONDITION}


def parts(figures: PointsFigures) -> Iterator[Part]:
    choice = partial(Choice, group="Papers", origin="stated", role="record", storable=False)
    level = partial(Level, group="Papers", origin="stated", role="record", storable=False)
    yield choice(
        name="condition",
        about="The state of the hull, which marks down its price but not its fittings'.",
        cost=f"price x {values.listing(figures.conditions, lambda row: row.multiplier)}",
        origin=figures.conditions.origin(),
        options=tuple(figures.conditions),
        default=DEFAULT_CONDITION,
        spellings=_CONDITION_SPELLINGS,
    )
    yield choice(
        name="acquisition",
        about="The paperwork that a buyer needs. It changes nothing in the build.",
        options=RATINGS,
        default="open",
    )
    yield Flag(
        name="pattern_certification",
        about="The builder controls who may service or resell the design.",
        group="Papers",
        origin="stated",
        role="record",
        storable=False,
    )
    yield choice(
        name="integration",
        about="Declares a ship Patchwork without naming its foreign systems.",
        aliases=("integration_status", "architecture"),
        options=("integrated", "patchwork"),
        default="integrated",
    )
    yield ByField(
        name="foreign_system",
        about="A system from another builder, which makes the ship Patchwork.",
        group="Papers",
        origin="stated",
        role="record",
        storable=False,
        read=partial(values.read_foreign_system, figures),
        pattern="SYSTEM:BUILDER",
        example="engine:kharos",
        vocabulary={"SYSTEM": values.foreign_systems(figures), "BUILDER": tuple(figures.builders)},
    )
    yield level(name="crew", about="The standard crew, set to suit the design.")
    yield level(name="complement", about="The most people that life support can keep.")
    yield level(name="endurance_days", about="Days of consumables.", aliases=("endurance",))
    yield Credits(
        name="catalogue_price",
        about="The list price of this or a like hull, to check the bare price against.",
        group="Papers",
        origin="stated",
        aliases=("catalog_price",),
        role="record",
        storable=False,
    )


def condition(figures: PointsFigures, described: str) -> Sequence[Order]:
    """Words that name no condition of the pack's stay a description."""
    name = _CONDITION_SPELLINGS.get(snake(described), snake(described))
    return [Order("condition", each) for each in figures.conditions if snake(each) == name]


def lacking(hull: Hull, tier: str) -> Iterator[str]:
    """The papers that a tier lacks. It has those for its own Availability and any below."""
    tiers = hull.figures.tiers
    needs = {"The hull's Acquisition is": hull.design.get("acquisition", RATINGS[0])}
    unstripped = (standards.over_cap, standards.barred_components, standards.barred_grades)
    if hull.is_demoted and any(above(hull) for above in unstripped):
        needs["Unstripped, its systems' Availability is"] = tiers[hull.tier].availability
    if system := hull.design.get("above_standard"):
        needs[f"The {words(system)} system's Availability is"] = tiers[
            hull.raised_tier
        ].availability
    held = tiers[tier].availability
    for subject, rating in needs.items():
        if RATINGS.index(rating) > RATINGS.index(held):
            yield (
                f"{subject} {rating.capitalize()}, and a {tier} owner's papers"
                f" go no higher than {held.capitalize()}."
            )


def record(sheet: Worksheet, hull: Hull) -> None:
    design = hull.design
    sheet.stat("condition", design.get("condition", DEFAULT_CONDITION))
    sheet.stat("acquisition", design.get("acquisition", "open"))
    others = foreign_builders(hull, sheet.standing)
    patchwork = others or design.get("integration") == "patchwork"
    sheet.stat("integration", "patchwork" if patchwork else "integrated")
    if patchwork:
        sheet.remark("Patchwork: it mixes builders, so the compatibility penalties apply.")
    if "pattern_certification" in design:
        sheet.stat("pattern_certification", "yes")
    for name in ("crew", "complement", "endurance_days", "catalogue_price"):
        if name in design:
            sheet.stat(name, int(design[name]))
