"""A system remembers the builder and the Scale of the hull that it was made for."""

from keelbook.domain.assessment import Standing
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.parts import Thing, instances
from keelbook.domain.systems.points.grades import GRADED
from keelbook.domain.systems.points.hull import Hull
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.values.names import words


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
