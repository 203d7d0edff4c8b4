"""A craft's price and the rules that it must keep.

The price is a base cost times every factor, each shown as the credits that it added.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from keelbook.domain import limits
from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.parts import Design, instances
from keelbook.domain.systems.bands.catalogue import STANDARD_ARMOUR, DiceWeapon
from keelbook.domain.systems.bands.figures import BandsFigures, Gated
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class Build:
    figures: BandsFigures
    """Each one read from these is noted on the sheet."""
    unnoted: BandsFigures
    """The same figures, for finding out whether one matters at all."""
    size: str
    tl: int
    armour: str
    weapons: dict[str, DiceWeapon]
    qualities: tuple[str, ...]
    drawbacks: tuple[str, ...]

    @classmethod
    def of(cls, sheet: Worksheet, design: Design) -> Self:
        """Qualities and drawbacks come in the pack's order, whatever order they were fitted in."""
        figures = sheet.pack.read(BandsFigures)
        return cls(
            sheet.read(BandsFigures),
            figures,
            design["size"],
            int(design.get("tl", figures.standard.tl)),
            design.get("armour", STANDARD_ARMOUR),
            {key: DiceWeapon.parse(value) for key, value in instances(design, "weapon").items()},
            tuple(name for name in figures.qualities if name in design),
            tuple(name for name in figures.drawbacks if name in design),
        )


_CAPITALS = {"ap": "AP", "ecm": "ECM"}


class _Factor(NamedTuple):
    part: str
    label: str
    value: Fraction
    rule: str


def write_bill(sheet: Worksheet, build: Build, design: Design) -> None:
    base = build.figures.sizes[build.size].cost
    sheet.charge(
        "size",
        f"{words(build.size)} hull",
        base,
        rule="The size sets the base cost",
        arithmetic=f"1 x {credits(base)}",
    )
    for factor in _factors(build):
        if sheet.subtotal > limits.PRICE:
            break  # The worksheet refuses such a price; multiplying on would only be slow.
        label = f"{factor.label} (x {grouped(factor.value)})"
        # A standard tech level or armour is no key of the design: it came with the hull.
        part = factor.part if factor.part in design else "size"
        sheet.multiply(part, label, factor.value, rule=factor.rule)


def asking_price(price: int) -> int:
    """The price to two significant figures."""
    unit: int = 10 ** max(len(str(abs(price))) - 2, 0)
    return nearest(Fraction(price, unit)) * unit


def _title(name: str) -> str:
    return _CAPITALS.get(name, words(name).capitalize())


def _factors(build: Build) -> Iterator[_Factor]:
    """Yielded one by one, so that each figure is read just before its own line."""
    figures, factors = build.figures, build.figures.factors
    step = figures.tech_levels[build.tl].factor
    yield _Factor("tl", f"TL {build.tl}", step, "A newer hull costs more")
    step = figures.armour[build.armour].factor
    yield _Factor("armour", f"{_title(build.armour)} armour", step, "Armour is priced by its step")
    for place, (key, weapon) in enumerate(build.weapons.items()):
        if place:
            mount, rule = factors.extra_mount, "Each further mount multiplies the price"
        else:
            mount, rule = factors.first_mount, "The base cost includes one mount"
        yield _Factor(key, f"Mount for {key}", mount, rule)
        damage = figures.damage[weapon.dice]
        if damage != 1 or weapon.dice != build.unnoted.standard.damage:
            yield _Factor(key, f"{weapon.dice}D on {key}", damage, "Heavy dice cost more")
        for trait in weapon.traits:
            rule = "Each trait multiplies the price"
            yield _Factor(key, f"{_title(trait)} on {key}", factors.trait, rule)
    for name in build.qualities:
        rule = "Each quality multiplies the price"
        yield _Factor(name, _title(name), factors.quality, rule)
    for name in build.drawbacks:
        rule = "Each drawback discounts the price"
        yield _Factor(name, _title(name), factors.drawback, rule)


def check(sheet: Worksheet, build: Build) -> None:
    hardpoints = build.figures.sizes[build.size].hardpoints
    if (over := len(build.weapons) - hardpoints) > 0:
        sheet.violate(
            "hardpoints_exceeded",
            f"weapons need {len(build.weapons)} hardpoints, {over} more than the {hardpoints} of"
            f" size {build.size}: remove {over}, or build a larger size",
            excess=over,
        )
    cap = build.figures.tech_levels[build.tl].qualities
    if (over := len(build.qualities) - cap) > 0:
        sheet.violate(
            "qualities_exceeded",
            f"{len(build.qualities)} qualities are {over} over the {cap} that TL {build.tl}"
            f" allows: remove {over}, or build at a higher tl",
            excess=over,
        )
    for name in build.qualities:
        if short := _levels_short(
            build.figures.qualities[name], build.unnoted.qualities[name], build.tl
        ):
            sheet.violate(
                "quality_above_tl",
                f"{name} needs TL {build.tl + short}, {short} above the craft's {build.tl}:"
                f" remove it, or build at tl={build.tl + short}",
                excess=short,
                subject=name,
            )
    for key, weapon in build.weapons.items():
        for name in weapon.traits:
            if short := _levels_short(
                build.figures.traits[name], build.unnoted.traits[name], build.tl
            ):
                sheet.violate(
                    "trait_above_tl",
                    f"{words(name)} on {key} needs TL {build.tl + short}, {short} above the"
                    f" craft's {build.tl}: fit {key} without it, or build at tl={build.tl + short}",
                    excess=short,
                    subject=f"{key}:{name}",
                )
    _check_jump(sheet, build)


def _levels_short(row: Gated, unnoted: Gated, tl: int) -> int:
    # Where the book's example shows it to be legal, the result does not rest on our minimum.
    if unnoted.attested_tl is not None and unnoted.min_tl <= unnoted.attested_tl <= tl:
        return 0
    return max(row.min_tl - tl, 0)


def _check_jump(sheet: Worksheet, build: Build) -> None:
    drives = [name for name in build.qualities if build.figures.qualities[name].jump]
    if not build.figures.sizes[build.size].jump:
        for name in drives:
            sheet.violate(
                "starship_required",
                f"size {build.size} is no starship and cannot carry {name}: remove it, or build"
                " at size=S3",
                subject=name,
            )
    elif len(drives) > 1:
        sheet.warn(f"Only the best of {' and '.join(drives)} counts. Remove the rest.")
