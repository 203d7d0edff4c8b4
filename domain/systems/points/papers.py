"""What is written on a ship's papers: facts that cost no points and that no yard fits."""

from collections.abc import Iterator
from functools import partial

from keelbook.domain.parts import Choice, Flag, Level, Part, instances
from keelbook.domain.systems.points import values
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.hull import DEFAULT_CONDITION, Hull
from keelbook.domain.systems.points.values import ByField, Credits
from keelbook.domain.worksheet import Worksheet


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
        spellings={"factory_new": DEFAULT_CONDITION},
    )
    yield choice(
        name="acquisition",
        about="The paperwork that a buyer needs. It changes nothing in the build.",
        options=("open", "licensed", "restricted", "military"),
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


def record(sheet: Worksheet, hull: Hull) -> None:
    design = hull.design
    sheet.stat("condition", design.get("condition", DEFAULT_CONDITION))
    sheet.stat("acquisition", design.get("acquisition", "open"))
    makers = {value.partition(":")[2] for value in instances(design, "foreign_system").values()}
    patchwork = makers - {hull.builder} or design.get("integration") == "patchwork"
    sheet.stat("integration", "patchwork" if patchwork else "integrated")
    if patchwork:
        sheet.remark("Patchwork: it mixes builders, so the compatibility penalties apply.")
    if "pattern_certification" in design:
        sheet.stat("pattern_certification", "yes")
    for name in ("crew", "complement", "endurance_days", "catalogue_price"):
        if name in design:
            sheet.stat(name, int(design[name]))
