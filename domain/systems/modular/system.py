"""The modular system as the ledger sees it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Design, Order, Part, part_name
from keelbook.domain.system import Draft, System
from keelbook.domain.systems.modular import catalogue
from keelbook.domain.systems.modular.assessment import (
    FramePoints,
    check,
    rate,
    rate_complexity,
    write_bill,
)
from keelbook.domain.systems.modular.catalogue import CARRIED, disarmed
from keelbook.domain.systems.modular.figures import ModularFigures
from keelbook.domain.systems.modular.layout import Layout, lesser_modules
from keelbook.domain.systems.modular.pack_checks import check_pack
from keelbook.domain.systems.modular.roll import roll_ship
from keelbook.domain.systems.modular.upkeep import charge_life_support, charge_maintenance
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


class Modular(System):
    name = "modular"
    title = "Modular: a frame, and modules in its slots"
    model = ModularFigures
    space = "slots"
    damage_rules = FramePoints()

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        return [catalogue.spelt_out(pack, order)]

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        if "frame" not in design:
            sheet.violate("frame_required", "the ship has no frame: fit one, such as frame=V")
            return
        layout = Layout(sheet, design)
        write_bill(sheet, layout, design)
        rate(sheet, layout)
        rate_complexity(sheet, layout)
        check(sheet, layout)
        _tell_story(sheet, layout.figures, design)
        if "bulk" in design and "custom_design" in design:
            sheet.warn("The ship is priced both as one of a run and as a one-off. Remove one.")
        days = layout.frame.scale * layout.figures.yard.build_days
        sheet.build_days = _yard_days(sheet, design, days)

    def check_pack(self, pack: Pack) -> None:
        check_pack(pack)

    def lesser(self, pack: Pack, design: Design, key: str) -> Iterable[Design]:
        return lesser_modules(Layout(Worksheet(pack), design), key)

    def without(self, key: str, value: str, banned: frozenset[str]) -> str | None:
        return disarmed(value, banned) if "#" in key and part_name(key) != CARRIED else None

    def refit_days(self, sheet: Worksheet, design: Design, changes: Sequence[Change]) -> int:
        modules = sum(
            1 if "#" in change.part else abs(int(change.after or 0) - int(change.before or 0))
            for change in changes
            if part_name(change.part) not in ("frame", CARRIED)
        )
        days = modules * sheet.common.yard.refit_days_per_part
        return _yard_days(sheet, design, days)

    def upkeep(self, sheet: Worksheet, design: Design, assessment: Assessment) -> None:
        layout = Layout(sheet, design)
        charge_maintenance(sheet, layout, assessment.price)
        charge_life_support(sheet, layout)

    def craft_size(self, assessment: Assessment) -> Exact:
        return Fraction(assessment.stats["scale"])

    def roll(self, pack: Pack, dice: Dice) -> Draft:
        return roll_ship(pack, dice)

    def roll_of_size(self, pack: Pack, dice: Dice, size: str) -> Draft:
        (chosen,) = self.catalogue(pack, {})["frame"].fit({}, Order("frame", size))
        return roll_ship(pack, dice, chosen.after)


def _yard_days(sheet: Worksheet, design: Design, days: int) -> int:
    if "custom_design" not in design:
        return days
    return ceil(days * sheet.read(ModularFigures).yard.custom_design_factor)


def _tell_story(sheet: Worksheet, figures: ModularFigures, design: Design) -> None:
    if role := design.get("role"):
        sheet.remark(f"Role: {words(role)}.")
    if quirk := design.get("quirk"):
        sheet.remark(f"Quirk {quirk}: {figures.quirks[quirk].effect}")
    if problem := design.get("problem"):
        sheet.remark(f"Problem {problem}: {figures.problems[problem]}")
