"""The order in which a hybrid ship is worked out."""

from collections.abc import Iterable, Sequence

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import LOST, Change, Design, Order, Part
from keelbook.domain.system import Combatant, Engagement, System
from keelbook.domain.systems.hybrid import (
    armament,
    catalogue,
    crew,
    drives,
    fittings,
    hulls,
    measures,
    pack_checks,
)
from keelbook.domain.systems.hybrid.figures import HybridFigures
from keelbook.domain.systems.hybrid.fittings import AVIONICS, BASIC
from keelbook.domain.systems.hybrid.measures import listed_size
from keelbook.domain.values.crew import Post
from keelbook.domain.worksheet import Worksheet


class Hybrid(System):
    name = "hybrid"
    title = "Hybrid Ship Design System"
    model = HybridFigures
    space = "tons"

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack, design)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return [catalogue.spell_out(pack, order)]

    def check_pack(self, pack: Pack) -> None:
        pack_checks.check(pack)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        figures = sheet.read(HybridFigures)
        hull = hulls.build(sheet, figures, design)
        fitted = drives.install(sheet, figures, design, hull)
        drives.install_fuel(sheet, figures, design, hull, fitted)
        fittings.install(sheet, figures, design, hull)
        batteries = armament.install(sheet, figures, design, hull)
        fittings.install_craft(sheet, figures, design, hull, fitted)
        cargo_tons = measures.fill_with_cargo(sheet, design, hull.tons)
        crew.muster(
            sheet, figures, design, hull.tons, drives.total_tons(fitted), batteries, cargo_tons
        )
        armament.rate(sheet, figures, design)

    def list_price(
        self, sheet: Worksheet, design: Design, change: Change
    ) -> tuple[Exact, int] | None:
        """Basic avionics come with the bridge, so only a replacement has a price."""
        if (change.part, change.was, change.now) == (AVIONICS, LOST, BASIC):
            return sheet.read(HybridFigures).sensors.basic_cost, 0
        return None

    def lesser(self, pack: Pack, design: Design, key: str) -> Iterable[Design]:
        """Only those drives that work in this hull."""
        figures = pack.read(HybridFigures)
        size = listed_size(figures, int(design["hull_tons"]))
        smaller = super().lesser(pack, design, key)
        return (parts for parts in smaller if drives.measure(figures, parts, key, size).works)

    def posts(self, pack: Pack, design: Design, assessment: Assessment) -> Sequence[Post]:
        return crew.required_posts(assessment)

    def review_quarters(
        self, sheet: Worksheet, design: Design, assessment: Assessment, heads: int
    ) -> None:
        sheet.stat("crew", heads)
        crew.check_quarters(sheet, design, heads + int(assessment.stats.get("passengers", 0)))

    def engage(self, first: Combatant, second: Combatant) -> Engagement:
        return armament.engage(first, second)
