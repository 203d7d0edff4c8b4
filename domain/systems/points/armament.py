"""Hardpoint points, the mounts that they are shared into, weapons and screens."""

from collections import Counter

from keelbook.domain.parts import Design, instances
from keelbook.domain.systems.points.hull import Hull
from keelbook.domain.systems.points.stats import STATS
from keelbook.domain.systems.points.values import SEALED
from keelbook.domain.worksheet import Worksheet


def open_mounts(hull: Hull) -> dict[str, int]:
    """The hardpoint points of each mount that is not sealed, largest first."""
    mounts = instances(hull.design, "mount")
    return _by_size(hull, {key: value for key, value in mounts.items() if SEALED not in value})


def unmounted_weapons(hull: Hull) -> list[str]:
    """The weapons left over once each, largest first, has the smallest mount that will take it."""
    free = sorted(open_mounts(hull).values())
    left_over = []
    for key, size in _by_size(hull, instances(hull.design, "weapon")).items():
        if (mount := next((points for points in free if points >= size), None)) is None:
            left_over.append(key)
        else:
            free.remove(mount)
    return left_over


def check(sheet: Worksheet, hull: Hull) -> None:
    _check_mounts(sheet, hull)
    for size, count in _tally(hull, unmounted_weapons(hull)).items():
        sheet.violate(
            "weapon_mount",
            f"no open mount is free for {count} {size} weapon{'s' * (count > 1)}:"
            f" fit mount={count}x{size}, or remove weapon={count}x{size}",
            excess=count,
            subject=size,
        )
    if screen := hull.design.get("screen"):
        draw = hull.figures.screens[screen].power
        spare = hull.value(STATS["power_capacity"]) - draw
        sheet.stat("screen_power", draw)
        sheet.stat("power_with_screen", spare)
        if spare < 0:
            sheet.warn(f"The screen draws {-spare} more Power than the reactor can supply.")


def _check_mounts(sheet: Worksheet, hull: Hull) -> None:
    mounts, usable = instances(hull.design, "mount"), open_mounts(hull)
    used, bought = sum(usable.values()), hull.value(STATS["hardpoints"])
    sheet.stat("hardpoints_used", used)
    sealed = [key for key in mounts if key not in usable]
    for stat, keys in (("mounts", list(usable)), ("sealed_mounts", sealed)):
        if keys:
            sheet.stat(stat, ", ".join(f"{n} {size}" for size, n in _tally(hull, keys).items()))
    if used > bought:
        sheet.violate(
            "mount_capacity",
            f"the mounts take {used} hardpoint points, {used - bought} more than the hull has:"
            f" fit hardpoints={used}, or remove a mount",
            excess=used - bought,
        )
    for size, count in _tally(hull, list(mounts)).items():
        least = hull.figures.mounts[size].minimum_scale
        if least > hull.scale:
            sheet.violate(
                "mount_scale",
                f"a {size} mount needs Scale {least}, and the hull is Scale {hull.scale}:"
                f" remove mount={count}x{size}",
                excess=count * (least - hull.scale),
                subject=size,
            )


def _size(value: str) -> str:
    return value.partition(":")[0]


def _tally(hull: Hull, keys: list[str]) -> Counter[str]:
    return Counter(_size(hull.design[key]) for key in keys)


def _by_size(hull: Hull, aboard: Design) -> dict[str, int]:
    table = hull.figures.mounts
    points = {key: table[_size(value)].hardpoints for key, value in aboard.items()}
    return dict(sorted(points.items(), key=lambda item: -item[1]))
