"""The price: a base cost times every factor, each shown as the credits that it added."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from keelbook.domain import limits
from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.parts import Design
from keelbook.domain.systems.bands.build import Build
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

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
