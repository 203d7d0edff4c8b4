"""The two core systems that come in grades: sensors and the AI core."""

from keelbook.domain.parts.kinds import LOST
from keelbook.domain.systems.points.hull import Hull

GRADED = {"sensors": "sensors", "ai_core": "AI core"}
"""Each part, and what a sentence calls it."""


def ladder(hull: Hull, part: str) -> list[str]:
    """The grades, worst first, starting from no working one."""
    figures = hull.unnoted_figures
    if part == "ai_core":
        return [LOST, *figures.ai_cores]
    return [LOST, *sorted(figures.sensors, key=lambda grade: figures.sensors[grade].points)]


def steps_above(hull: Hull, part: str, grade: str, tier: str) -> int:
    """How far a grade is above a tier's standard; negative if below."""
    grades = ladder(hull, part)
    return grades.index(grade) - grades.index(hull.standard(part, tier))


def core_steps(hull: Hull) -> int:
    """The same for the AI core aboard. A lost one saves no more than the lowest grade."""
    grade = hull.grade("ai_core")
    priced = ladder(hull, "ai_core")[1] if grade == LOST else grade
    return steps_above(hull, "ai_core", priced, hull.tier)


def core_on_sale(hull: Hull) -> str:
    """The AI core aboard, or the best that a yard would sell this hull if it is above that."""
    cores, most = ladder(hull, "ai_core"), max(map(int, hull.figures.ai_core_upgrade))
    best = cores.index(hull.standard("ai_core", hull.tier)) + most
    return cores[min(cores.index(hull.grade("ai_core")), best)]


def yard_points(hull: Hull, part: str, grade: str, tier: str) -> int:
    """What a grade costs on a new hull of `tier`."""
    if steps_above(hull.unnoted, part, grade, tier) <= 0:
        return 0
    if part == "sensors":
        sensors, standard = hull.unnoted_figures.sensors, hull.unnoted.standard(part, tier)
        better = sensors[grade].points > sensors[standard].points
        return hull.figures.sensors[grade].points if better else 0
    upgrade, steps = hull.figures.ai_core_upgrade, steps_above(hull, part, grade, tier)
    # Past the end of the table, the climb starts again.
    most = max(map(int, upgrade))
    return sum(upgrade[min(left, most)] for left in range(steps, 0, -most))
