"""The stat block, and the limits on it that hold at every tier."""

from keelbook.domain.damage import note_losses, points_lost
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points.grades import GRADED, core_on_sale, core_steps
from keelbook.domain.systems.points.hull import TIERS, Hull
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def points(hull: Hull) -> dict[str, int]:
    """Those that damage can take."""
    return {name: hull.value(STATS[name]) for name in ("hull_points", "system_points")}


def write(sheet: Worksheet, hull: Hull) -> None:
    sheet.stat("scale", hull.scale)
    sheet.stat("tier", hull.tier)
    if hull.is_demoted:
        sheet.stat("stripped_to", hull.held_tier)
    sheet.stat("builder", hull.builder)
    sheet.stat("availability", hull.figures.tiers[hull.held_tier].availability)
    for name, stat in STATS.items():
        sheet.stat(name, hull.value(stat))
    whole = points(hull)
    for name, most in whole.items():
        sheet.stat(name, most - points_lost(sheet.standing, name, most))
    note_losses(sheet, whole)
    _write_core_systems(sheet, hull)


def check(sheet: Worksheet, hull: Hull) -> None:
    if "scale" not in hull.design:
        sheet.violate("scale_missing", f"the hull has no Scale: fit scale={hull.scale} or larger")
    for name, stat in STATS.items():
        # A change of Scale or tier at the yard can lift the baseline past a value set earlier.
        if (short := hull.value(stat) - int(hull.design.get(name, hull.value(stat)))) > 0:
            sheet.violate(
                "below_baseline",
                f"{words(name)} {hull.design[name]} is {short:,} below this hull's free"
                f" {hull.baseline(stat):,}: remove {name}",
                excess=short,
                subject=name,
            )
    for part, noun in GRADED.items():
        if hull.design.get(part) == LOST:
            standard = hull.unnoted.standard(part, hull.held_tier)
            sheet.warn(f"The ship has no working {noun}: fit {part}={standard} or another grade.")
    heat, most = STATS["heat_dissipation"], hull.figures.upgrades.most_heat_steps
    if (excess := hull.value(heat) - hull.baseline(heat) - most) > 0:
        sheet.violate(
            "heat_steps",
            f"heat dissipation is {most + excess:,} steps above its baseline, and the hull has"
            f" radiator area for {most}: fit heat_dissipation={hull.baseline(heat) + most}",
            excess=excess,
        )
    if hull.figures.builders[hull.builder].thermal_drawback:
        builder = words(hull.builder).title()
        sheet.remark(f"{builder}'s thermal drawback applies when Heat outruns Heat Dissipation.")
    most = max(map(int, hull.figures.ai_core_upgrade))
    if (excess := core_steps(hull) - most) > 0:
        sheet.violate(
            "ai_core_steps",
            f"the AI core is {most + excess} grades above the {hull.tier} standard,"
            f" and {most} is the most on sale: fit ai_core={core_on_sale(hull)}",
            excess=excess,
        )


def _write_core_systems(sheet: Worksheet, hull: Hull) -> None:
    sensors, core = hull.grade("sensors"), hull.grade("ai_core")
    sheet.stat("sensors", sensors)
    if sensors == LOST:
        sheet.stat("sensor_range", LOST)
    elif sensors != hull.figures.tiers[TIERS[0]].sensors:
        sheet.stat("sensor_range", hull.figures.sensors[sensors].range)
    sheet.stat("ai_core", core)
    sheet.stat("ai_channels", 0 if core == LOST else hull.figures.ai_cores[core].channels)
    for name in hull.figures.components:
        if hull.has_component(name):
            sheet.stat(name, "yes")
    # Last, since a figure read after the final stat would be put down to the bill's first line.
    for name in hull.figures.optional_systems:
        sheet.stat(name, hull.design.get(name, "no"))
