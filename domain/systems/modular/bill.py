"""The price: frame, modules and weapons, then the terms of the order."""

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.parts import Design, part_name
from keelbook.domain.systems.modular.figures import ModularFigures
from keelbook.domain.systems.modular.layout import ArmedMount, Layout, Module
from keelbook.domain.values.formatting import capital, spoken
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

_TERMS = (
    ("bulk", "Bulk production", "A run of like hulls is cheaper"),
    ("custom_design", "Custom design", "A one-off design is dearer"),
)


def write_bill(sheet: Worksheet, layout: Layout, design: Design) -> None:
    cost = layout.frame.cost
    sheet.charge(
        "frame",
        f"Scale {layout.frame_name} frame",
        cost,
        rule="A frame has a fixed price",
        arithmetic=f"1 x {credits(cost)}",
    )
    for module in layout.modules:
        _charge_module(sheet, layout.figures, module)
        if isinstance(module, ArmedMount):
            _charge_weapons(sheet, layout.figures, module)
    for key, label, rule in _TERMS:
        if key in design:
            sheet.multiply(key, label, layout.figures.multipliers[key], rule=rule)
    # These have agreed prices, which the terms do not move.
    for extra in layout.extras:
        sheet.charge_extra(extra)


def _charge_module(sheet: Worksheet, figures: ModularFigures, module: Module) -> None:
    slots, extra = module.row.slots, module.row.extra_cost
    rate = figures.rate(module.row)
    each = f"{grouped(slots)} {'slot' if slots <= 1 else 'slots'} x {credits(rate)}"
    rule = f"A module costs its slots at the {words(module.row.kind)} rate"
    if extra:
        each, rule = f"({each} + {credits(extra)})", f"{rule}, plus its listed extra"
    sheet.charge(
        module.key,
        capital(spoken(part_name(module.key))),
        module.count * (slots * rate + extra),
        rule=rule,
        arithmetic=f"{module.count:,} x {each}",
    )


def _charge_weapons(sheet: Worksheet, figures: ModularFigures, mount: ArmedMount) -> None:
    for weapon, count in mount.weapons.items():
        cost = figures.weapons[weapon].cost
        sheet.charge(
            mount.key,
            f"{capital(spoken(weapon))} in {spoken(mount.key)}",
            count * cost,
            rule="Each weapon in a mount is paid for",
            arithmetic=f"{count} x {credits(cost)}",
        )
