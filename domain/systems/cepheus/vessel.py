"""A design on the worksheet, with what every step of the design sequence asks of it."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TypeVar

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.packs import Rows
from keelbook.domain.parts import LOST, CraftRef, Design, instances
from keelbook.domain.systems.cepheus import wording
from keelbook.domain.systems.cepheus.figures import (
    CatalogueRow,
    CepheusConfiguration,
    CepheusFigures,
    CepheusHull,
    Unit,
)
from keelbook.domain.systems.cepheus.turrets import Turret
from keelbook.domain.worksheet import Worksheet

Row = TypeVar("Row", bound=CatalogueRow)

DEFAULTS = {
    "configuration": "standard",
    "armour_type": "titanium_steel",
    "drive_type": "jump",
    "plant_type": "fusion",
    "electronics": "standard",
    "complement": "minimum",
}


class CepheusVessel:
    def __init__(self, sheet: Worksheet, design: Design) -> None:
        self.sheet = sheet
        self.design = design
        self.figures = sheet.read(CepheusFigures)
        self.readings = self.figures.readings
        self.tons = self.count("hull_tons")
        self.small = self.tons in self.figures.small_craft.hulls
        self.undiscounted: dict[str, Exact] = {}
        self.technology: dict[str, tuple[CatalogueRow, int]] = {}

    @property
    def hull(self) -> CepheusHull:
        return (self.figures.small_craft if self.small else self.figures).hulls[self.tons]

    @property
    def configuration(self) -> CepheusConfiguration:
        return self.figures.configurations[self.chosen("configuration")]

    @property
    def starship(self) -> bool:
        return self.serving("jump_drive") is not None and not self.small

    @property
    def blind(self) -> bool:
        """Whether its sensor suite is destroyed."""
        return self.design.get("electronics") == LOST and LOST not in self.figures.electronics

    @cached_property
    def turrets(self) -> dict[str, Turret]:
        aboard = instances(self.design, "turret")
        return {key: Turret.stored(value) for key, value in aboard.items()}

    @cached_property
    def craft(self) -> dict[str, CraftRef]:
        aboard = instances(self.design, "carried_craft")
        return {key: CraftRef.parse(value) for key, value in aboard.items()}

    def spares(self, *systems: str) -> Iterator[tuple[str, str, str]]:
        """The key, system and rating of each spare of those systems."""
        for key, value in instances(self.design, "spare").items():
            system, _, rating = value.partition(":")
            if system in systems:
                yield key, system, rating

    def serving(self, system: str) -> str | None:
        """A system's letter or model, or once it is gone that of its first spare."""
        return self.design.get(system) or next((each for *_, each in self.spares(system)), None)

    def chosen(self, part: str) -> str:
        return self.design.get(part, DEFAULTS[part])

    def count(self, part: str) -> int:
        value = self.design.get(part, "0")
        return 1 if value == "yes" else int(value)

    def aboard(self, table: Rows[Row]) -> Iterator[tuple[str, Row, int]]:
        """The name, row and count of each of a table's parts that the design has."""
        return ((name, table[name], self.count(name)) for name in table if name in self.design)

    def number_of(self, table: Rows[Row]) -> int:
        return sum(count for _, _, count in self.aboard(table))

    def total(self, table: Rows[Row], figure: Callable[[Row], Exact]) -> Exact:
        """One figure, summed over every unit aboard that has it."""
        return sum(figure(row) * count for _, row, count in self.aboard(table))

    def install(
        self,
        part: str,
        label: str,
        cost: Exact,
        tons: Exact = 0,
        *,
        rule: str,
        arithmetic: str = "from the table",
        discounted: bool = True,
    ) -> None:
        """Charge for a part and take its tons."""
        sized = wording.capital(f"{label} ({wording.tons(tons)})" if tons else label)
        self.sheet.charge(part, sized, cost, rule=rule, arithmetic=arithmetic)
        # The bridge and fire control come with the hull, and have no key of their own.
        self.sheet.use("tons", tons, label if part in ("", "hull_tons") else part)
        if not discounted:
            self.undiscounted[part] = cost

    def install_units(self, part: str, noun: str, row: Unit, *, rule: str) -> None:
        """Charge for like units, which may be sized by the hull and priced by the ton."""
        count = self.count(part)
        tons = row.tons + self.tons * row.hull_tons_percent / 100
        cost = row.cost + tons * row.cost_per_ton
        arithmetic = f"{grouped(count)} x {credits(cost)}"
        label = wording.many(count, noun)
        self.install(part, label, cost * count, tons * count, rule=rule, arithmetic=arithmetic)
        self.needs_technology(noun, row)

    def needs_technology(self, label: str, row: CatalogueRow, level: int = 1) -> None:
        self.technology[label] = (row, level)

    def advise(
        self, enforced: bool, rule: str, message: str, excess: Exact, subject: str = ""
    ) -> None:
        """Warn, or list a violation at a table that has turned the switch on."""
        if enforced:
            self.sheet.violate(rule, message, excess=excess, subject=subject)
        else:
            self.sheet.warn(message)

    def wrong_hull(self, part: str, mend: str = "") -> None:
        meant, this = ("ships", "small craft") if self.small else ("small craft", "ship")
        self.sheet.violate(
            "wrong_hull",
            f"{part}={self.design[part]} is for {meant}, and this is a {grouped(self.tons)}-ton"
            f" {this}: {mend or f'remove {part}'}",
            subject=part,
        )
