"""The rules that a legal ship keeps. Drawing too much power is a state, and breaks none."""

from keelbook.domain.amounts import grouped
from keelbook.domain.systems.modular.layout import ArmedMount, Layout
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def check(sheet: Worksheet, layout: Layout) -> None:
    _frame_limits(sheet, layout)
    if not layout.having("bridge"):
        sheet.violate("bridge_required", "the ship has no bridge: fit bridge_standard")
    if not layout.having("streamlines"):
        for scoop in layout.having("needs_streamlining"):
            sheet.violate(
                "streamlining_required",
                f"{scoop.key} needs a streamlined hull: fit streamlining, or remove {scoop.key}",
                excess=scoop.count,
                subject=scoop.key,
            )
    for mount in layout.mounts:
        _mount(sheet, layout, mount)


def _frame_limits(sheet: Worksheet, layout: Layout) -> None:
    frame = f"a Scale {layout.frame_name} frame"
    used, slots = layout.slots(), layout.frame.slots
    if (over := used - slots) > 0:
        sheet.violate(
            "slots_exceeded",
            f"modules fill {grouped(used)} slots, {grouped(over)} over the {grouped(slots)} of"
            f" {frame}: remove modules, or build on a larger frame",
            excess=over,
        )
    thrust, most = layout.total("thrust"), layout.frame.max_thrust
    if (over := thrust - most) > 0:
        sheet.violate(
            "thrust_exceeded",
            f"thrust {thrust} is {over} over the {most} that {frame} bears: remove an M-drive,"
            " or fit a smaller one",
            excess=over,
        )
    added, most = layout.total("armour"), layout.figures.limits.added_armour
    if (over := added - most) > 0:
        sheet.violate(
            "armour_exceeded",
            f"modules add {added} armour, {over} over the {most} that a frame takes: remove"
            " armour, or fit a lighter grade",
            excess=over,
        )


def _mount(sheet: Worksheet, layout: Layout, mount: ArmedMount) -> None:
    weapons = mount.weapons
    if len(weapons) > 1:
        sheet.violate(
            "unlike_weapons",
            f"{mount.key} mixes {' and '.join(map(words, weapons))}, but a turret's weapons must"
            f" be alike: fit {mount.key}={next(iter(weapons))}",
            excess=len(weapons) - 1,
            subject=mount.key,
        )
    for weapon, count in weapons.items():
        row, spinal = layout.figures.weapons[weapon], mount.row.spinal
        if row.spinal_only and not spinal:
            sheet.violate(
                "spinal_mount_required",
                f"{mount.key} cannot fire a {words(weapon)}: remove it and fit"
                f" spinal_mount={weapon}",
                excess=count,
                subject=f"{mount.key}:{weapon}",
            )
        elif spinal and not (row.suits_spinal or row.spinal_only):
            sheet.warn(f"{mount.key} is built for a railgun or meson gun, not a {words(weapon)}.")
