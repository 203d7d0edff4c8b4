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
from keelbook.domain.worksheet import Worksheet


class Hybrid(System):
    name = "hybrid"
    title = "Hybrid Ship Design System"
    space = "tons"

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack, design)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return [shorthand.spell_out(pack, order)]

    def check_pack(self, pack: Pack) -> None:
        pack_checks.check(pack)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        hull = hulls.build(sheet, design)
        fitted = drives.install(sheet, design, hull)
        fuel.install(sheet, design, hull, fitted)
        fittings.install(sheet, design, hull)
        batteries = armament.install(sheet, design, hull)
        carried_craft.install(sheet, design, hull, fitted)
        cargo_tons = tonnage.fill_with_cargo(sheet, design, hull.tons)
        crew.muster(sheet, design, hull.tons, drives.total_tons(fitted), batteries, cargo_tons)
        combat.rate(sheet, design)

    def engage(self, first: Combatant, second: Combatant) -> Engagement:
        return combat.engage(first, second)
