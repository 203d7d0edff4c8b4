"""The points system, as the ledger sees it."""

from collections.abc import Iterable, Mapping, Sequence

from keelbook.domain.errors import BadPack, did_you_mean
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Design, Order, Part, Thing, restrictions
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.parts.kinds import LOST
from keelbook.domain.system import ListPrice, System
from keelbook.domain.systems.points import bill, catalogue, fittings, papers, standards, values
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.fittings import HullAndSystemPoints
from keelbook.domain.systems.points.hull import CAPPABLE, TIERS, Hull, outranks
from keelbook.domain.worksheet import Worksheet


class Points(System):
    name = "points"
    title = "Build points by Scale, tier and builder"
    model = PointsFigures
    space = "slots"
    damage_rules = HullAndSystemPoints()

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(Hull.of(pack, design))

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return values.spell_out(pack.read(PointsFigures), order)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        hull = Hull.on(sheet, design)
        fittings.write_stats(sheet, hull)
        bill.write(sheet, hull)
        fittings.check_stats(sheet, hull)
        standards.check(sheet, hull)
        fittings.check_armament(sheet, hull)
        fittings.check_interior(sheet, hull)
        papers.record(sheet, hull)

    def built_tier(self, pack: Pack, design: Design) -> str:
        return Hull.of(pack, design).tier

    def strip(self, pack: Pack, design: Design, tier: str) -> Design:
        def permitted(parts: Design) -> Design:
            return restrictions.strip(pack, parts, tier, self.without, lambda _: ())

        return standards.strip(Hull.of(pack, design), tier, permitted)

    def paperwork(self, pack: Pack, design: Design, tier: str) -> Sequence[str]:
        return tuple(papers.lacking(Hull.of(pack, design, tier), tier))

    def condition(self, pack: Pack, words: str) -> Sequence[Order]:
        return papers.condition(pack.read(PointsFigures), words)

    def marks(self, pack: Pack, design: Design) -> Mapping[str, str]:
        return papers.marks(Hull.of(pack, design))

    def check_fit(self, pack: Pack, design: Design, key: str, thing: Thing) -> None:
        papers.check_fit(Hull.of(pack, design), key, thing)

    def list_price(self, sheet: Worksheet, design: Design, change: Change) -> ListPrice | None:
        return bill.list_price(Hull.on(sheet, design), change)

    def check_pack(self, pack: Pack) -> None:
        figures = pack.read(PointsFigures)
        if figures.ownership.tiers != TIERS:
            raise BadPack(f"ownership.tiers: the points system has just {', '.join(TIERS)}.")
        for entry in figures.restricted:
            if entry.partition(":")[0] in ("tier", "builder"):
                raise BadPack(f"restricted.{entry}: a sale cannot change that.", "Take it out.")
        if CUSTOM in figures.modules:
            raise BadPack(f"modules.{CUSTOM}: that name is taken.", "Choose another.")
        if LOST in figures.sensors:
            raise BadPack(f"sensors.{LOST}: that name is taken.", "Choose another.")
        guide = figures.catalogue_guide
        if guide.lowest_percent > guide.highest_percent:
            raise BadPack("catalogue_guide.lowest_percent: cannot be above highest_percent.")
        for tier in TIERS:
            _check_caps(figures, tier)
            _check_standard_fit(figures, tier)


def _check_caps(figures: PointsFigures, tier: str) -> None:
    for scale, row in figures.caps[tier].items():
        for name in row:
            if name not in CAPPABLE:
                hint = did_you_mean(name, CAPPABLE) or f"Choose from {', '.join(CAPPABLE)}."
                raise BadPack(f"caps.{tier}.{scale}.{name}: no such cap.", hint)


def _check_standard_fit(figures: PointsFigures, tier: str) -> None:
    row = figures.tiers[tier]
    for part, grade, table, grades in (
        ("sensors", row.sensors, "sensors", figures.sensors),
        ("ai_core", row.ai_core, "ai_cores", figures.ai_cores),
    ):
        if grade not in grades:
            raise BadPack(f"tiers.{tier}.{part}: needs one of {', '.join(grades)}.")
        if outranks(grades[grade].tier, tier):
            raise BadPack(
                f"tiers.{tier}.{part}: {table}.{grade}.tier bars that grade from {tier} hulls.",
                "Change one of the two.",
            )
