"""A month's running costs: maintenance, and life support less what the ship recycles."""

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.systems.modular.assessment import complexity, maintenance_percent
from keelbook.domain.systems.modular.figures import BERTHS, ModularFigures
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


def charge_maintenance(sheet: Worksheet, layout: Layout, price: int) -> None:
    percent = maintenance_percent(sheet, layout)
    sheet.charge(
        "",
        f"Maintenance at complexity {complexity(layout)}",
        price * percent / 100 / 12,
        rule="Complexity sets the yearly share of the price",
        arithmetic=f"{credits(price)} x {grouped(percent)}% / 12",
    )


def charge_life_support(sheet: Worksheet, layout: Layout) -> None:
    before, unnoted = sheet.subtotal, sheet.pack.read(ModularFigures).life_support
    for berth in BERTHS:
        if unnoted[berth] and (places := layout.total(berth)):
            each = layout.figures.life_support[berth]
            sheet.charge(
                "",
                f"Life support, {words(berth)}",
                places * each,
                rule="Life support is paid for each place to sleep",
                arithmetic=f"{grouped(places)} x {credits(each)}",
            )
    if (cost := sheet.subtotal - before) and (
        savers := layout.having("life_support_saving_percent")
    ):
        best = max(savers, key=lambda module: module.row.life_support_saving_percent)
        sheet.multiply(
            "",
            f"Life support saved: {words(best.key)}",
            1 - best.row.life_support_saving_percent / 100,
            rule="The best saving aboard cuts the cost of life support",
            base=cost,
        )
