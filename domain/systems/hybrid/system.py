"""The order in which a hybrid ship is worked out."""

from collections.abc import Iterable, Sequence

from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Order, Part
from keelbook.domain.system import Combatant, Engagement, System
from keelbook.domain.systems.hybrid import (
    armament,
    carried_craft,
    catalogue,
    combat,
    crew,
    drives,
    fittings,
    fuel,
    hulls,
    pack_checks,
    shorthand,
    tonnage,
)
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.worksheet import Worksheet


class Hybrid(System):
    name = "hybrid"
    title = "Hybrid Ship Design System"
    model = HybridFigures
    space = "tons"

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack, design)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return [shorthand.spell_out(pack, order)]

    def check_pack(self, pack: Pack) -> None:
        pack_checks.check(pack)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        figures = sheet.read(HybridFigures)
        hull = hulls.build(sheet, figures, design)
        fitted = drives.install(sheet, figures, design, hull)
        fuel.install(sheet, figures, design, hull, fitted)
        fittings.install(sheet, figures, design, hull)
        batteries = armament.install(sheet, figures, design, hull)
        carried_craft.install(sheet, figures, design, hull, fitted)
        cargo_tons = tonnage.fill_with_cargo(sheet, design, hull.tons)
        crew.muster(
            sheet, figures, design, hull.tons, drives.total_tons(fitted), batteries, cargo_tons
        )
        combat.rate(sheet, figures, design)

    def engage(self, first: Combatant, second: Combatant) -> Engagement:
        return combat.engage(first, second)
