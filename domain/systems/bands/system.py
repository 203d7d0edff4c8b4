"""The bands system as the ledger sees it."""

from collections.abc import Iterable

from keelbook.domain.amounts import nearest
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Order, Part, extras
from keelbook.domain.system import Draft, System
from keelbook.domain.systems.bands import catalogue
from keelbook.domain.systems.bands.assessment import Build, asking_price, check, write_bill
from keelbook.domain.systems.bands.damage import HullAndSystems, rate_tracks
from keelbook.domain.systems.bands.figures import BandsFigures, check_pack
from keelbook.domain.systems.bands.roll import roll_craft
from keelbook.domain.values.dice import Dice
from keelbook.domain.worksheet import Worksheet


class Bands(System):
    name = "bands"
    title = "Bands: a size, qualities and a multiplied price"
    model = BandsFigures
    damage_rules = HullAndSystems()

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack)

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        if "size" not in design:
            sheet.violate("size_required", "the craft has no size: fit one, such as size=S3")
            return
        build = Build.of(sheet, design)
        write_bill(sheet, build, design)
        for extra in extras(sheet.pack, design):
            sheet.charge_extra(extra)
        _rate(sheet, build)
        rate_tracks(sheet)
        sheet.stat("asking_price", asking_price(nearest(sheet.subtotal)))
        check(sheet, build)
        _time_the_build(sheet)

    def check_pack(self, pack: Pack) -> None:
        check_pack(pack)

    def roll(self, pack: Pack, dice: Dice) -> Draft:
        return roll_craft(pack, dice)

    def roll_of_size(self, pack: Pack, dice: Dice, size: str) -> Draft:
        (chosen,) = self.catalogue(pack, {})["size"].fit({}, Order("size", size))
        return roll_craft(pack, dice, chosen.after)


def _rate(sheet: Worksheet, build: Build) -> None:
    size = build.figures.sizes[build.size]
    sheet.stat("size", build.size)
    sheet.stat("tl", build.tl)
    sheet.stat("armour", build.figures.armour[build.armour].value)
    drives = (build.figures.qualities[name].jump for name in build.qualities)
    sheet.stat("jump", max([size.jump, *drives]) if size.jump else 0)
    sheet.stat("minimum_crew", size.minimum_crew)
    sheet.stat("maximum_crew", size.maximum_crew)
    sheet.stat("hardpoints", size.hardpoints)
    sheet.stat("weapons", len(build.weapons))
    sheet.limit("slots", build.figures.tech_levels[build.tl].qualities)
    for name in build.qualities:
        sheet.use("slots", 1, name)


def _time_the_build(sheet: Worksheet) -> None:
    # No price or rating rests on the time, so it is marked by itself and not as the whole craft.
    yard = sheet.pack.common.yard
    sheet.build_days = yard.build_days
    if yard.origin("build_days") == "house":
        sheet.ruling(f"The time to build, {sheet.build_days:,} days, is a house figure.")
