"""The stats that points buy, and a design read against a pack: its Scale, tier and builder."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from keelbook.domain import limits
from keelbook.domain.packs import Pack
from keelbook.domain.packs.figures import Rows
from keelbook.domain.parts import Design, Role
from keelbook.domain.systems.points.figures import PointsFigures, Room, Scale, Tier
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class BoughtStat:
    name: str
    label: str
    about: str
    aliases: tuple[str, ...] = ()
    role: Role = "fitting"
    physical: bool = False
    """It is the hull's own space or structure, so it cannot be lifted out and stored."""
    discounted: bool = False
    """Professional and Military yards sell it cheaper."""
    in_blocks: bool = False
    """One purchase adds a block of it, which grows with Scale."""

    @cached_property
    def figure(self) -> str:
        """Its key in the pack's tables, which the two facings of Deflection share."""
        return self.name.removesuffix("_fore").removesuffix("_aft")


_STATS = (
    BoughtStat("speed", "Speed", "The engine.", ("engine",), role="drive"),
    BoughtStat("handling", "Handling", "The thrusters.", ("thrusters",), role="drive"),
    BoughtStat("armour", "Armour", "The frame and its plate.", role="armour", discounted=True),
    BoughtStat(
        "deflection_fore",
        "Deflection fore",
        "Defence against energy weapons from ahead. `deflection=2/1` sets both facings.",
        ("fore_deflection", "deflection_front", "deflection_forward"),
        role="armour",
        discounted=True,
    ),
    BoughtStat(
        "deflection_aft",
        "Deflection aft",
        "Defence against energy weapons from astern.",
        ("aft_deflection", "deflection_rear"),
        role="armour",
        discounted=True,
    ),
    BoughtStat(
        "system_points",
        "System Points",
        "The harm that the ship's systems can take.",
        ("system_point", "sp"),
        in_blocks=True,
    ),
    BoughtStat("power_capacity", "Power Capacity", "What the reactor can supply.", ("power",)),
    BoughtStat("heat_threshold", "Heat Threshold", "The Heat that the reactor can bear."),
    BoughtStat(
        "heat_dissipation",
        "Heat Dissipation",
        "Heat shed each round. Scale and tier set it; a few steps more may be bought.",
        ("dissipation",),
    ),
    BoughtStat(
        "hull_points",
        "Hull Points",
        "The harm that the structure can take.",
        ("hull_point", "hp"),
        physical=True,
        in_blocks=True,
    ),
    BoughtStat(
        "hardpoints",
        "Hardpoint points",
        "Capacity for weapon mounts.",
        ("hardpoint", "hardpoint_point", "weapon_hardpoint"),
        role="weapon",
        physical=True,
        discounted=True,
    ),
    BoughtStat(
        "module_slots", "Module slots", "Room for modules.", ("module_slot", "slot"), physical=True
    ),
    BoughtStat(
        "cargo",
        "Cargo blocks",
        "Blocks of hold.",
        ("cargo_block", "cargo_capacity"),
        physical=True,
    ),
    BoughtStat(
        "berths",
        "Berth blocks",
        "Blocks of berth slots for passengers and troops. The crew's quarters are free.",
        ("berth", "berth_block"),
        physical=True,
    ),
)
STATS = {stat.name: stat for stat in _STATS}

CAPPABLE = (
    "armour",
    "hardpoints",
    "power_capacity",
    "heat_threshold",
    "deflection",
    "speed",
    "handling",
)
"""The figures that a pack may cap. The rest survive any stripping."""

LIFTED_BY = {
    "engine": ("speed",),
    "thrusters": ("handling",),
    "frame": ("armour",),
    "reactor": ("power_capacity", "heat_threshold"),
    "weapons": ("hardpoints",),
    "defensive_control": ("deflection_fore", "deflection_aft", "defensive_coordination_processor"),
    "fire_control": ("fire_control_core",),
    "communications": ("encrypted_comms",),
}
"""Each system that may be above standard, and the parts whose limits rise when it is."""

SYSTEM_SPELLINGS = {part: system for system, parts in LIFTED_BY.items() for part in parts} | {
    "engines": "engine",
    "power": "reactor",
    "deflection": "defensive_control",
    "comms": "communications",
}

TIERS = ("civilian", "professional", "military")
DEFAULT_BUILDER = "independent"
DEFAULT_CONDITION = "new"


def outranks(tier: str, other: str) -> bool:
    return TIERS.index(tier) > TIERS.index(other)


@dataclass(frozen=True)
class Hull:
    design: Design
    figures: PointsFigures
    """On a worksheet, each one read is noted as something that the result rests on."""
    unrecorded_figures: PointsFigures
    stripped_to: str | None = None

    @classmethod
    def of(cls, pack: Pack, design: Design, stripped_to: str | None = None) -> Self:
        figures = pack.read(PointsFigures)
        return cls(design, figures, figures, stripped_to)

    @classmethod
    def on(cls, sheet: Worksheet, design: Design) -> Self:
        unrecorded = sheet.pack.read(PointsFigures)
        return cls(design, sheet.read(PointsFigures), unrecorded, sheet.standing.tier)

    @cached_property
    def unrecorded(self) -> "Hull":
        """The same hull with no record of reads, to find out whether a figure matters at all."""
        return replace(self, figures=self.unrecorded_figures)

    @property
    def scale(self) -> int:
        """Until a Scale is chosen, the smallest."""
        return int(self.design.get("scale") or min(map(int, self.figures.scales)))

    @property
    def tier(self) -> str:
        """The tier built to, which sets prices and the standard fit for ever."""
        return self.design.get("tier", TIERS[0])

    @cached_property
    def held_tier(self) -> str:
        """The tier that sets the caps."""
        return min(self.tier, self.stripped_to or self.tier, key=TIERS.index)

    @property
    def is_demoted(self) -> bool:
        return self.held_tier != self.tier

    @property
    def builder(self) -> str:
        return self.design.get("builder", DEFAULT_BUILDER)

    @cached_property
    def scale_row(self) -> Scale:
        return self.figures.scales[self.scale]

    @cached_property
    def tier_row(self) -> Tier:
        return self.figures.tiers[self.tier]

    def baseline(self, stat: BoughtStat) -> int:
        if stat.name == "heat_dissipation":
            return self.figures.heat_dissipation[self.scale][self.tier]
        table = self.scale_row if stat.figure in self.scale_row else self.figures.baseline
        return table[stat.figure]

    def value(self, stat: BoughtStat) -> int:
        baseline = self.baseline(stat)
        return max(int(self.design.get(stat.name, baseline)), baseline)

    def block(self, stat: BoughtStat) -> int:
        """How much of the stat one purchase adds."""
        return self.scale_row.structure_block if stat.in_blocks else 1

    def cost_table(self, stat: BoughtStat) -> Rows[int]:
        """The builder's price list if it names the stat, else the standard one."""
        builder = self.figures.builders[self.builder]
        return builder if stat.figure in builder else self.figures.costs

    def grade(self, part: str) -> str:
        """The `sensors` or `ai_core` aboard."""
        return self.design.get(part) or self.standard(part, self.tier)

    def standard(self, part: str, tier: str) -> str:
        """The `sensors` or `ai_core` that a tier has for nothing."""
        row = self.figures.tiers[tier]
        return row.sensors if part == "sensors" else row.ai_core

    def is_standard(self, component: str) -> bool:
        return not outranks(self.figures.components[component].tier, self.tier)

    def has_component(self, component: str) -> bool:
        if component in self.design:
            return self.design[component] == "yes"
        return self.is_standard(component)

    @property
    def raised_tier(self) -> str:
        """The tier of the one system above standard: the next one up, unless a higher is named."""
        next_up = TIERS[min(TIERS.index(self.held_tier) + 1, len(TIERS) - 1)]
        return max(next_up, self.design.get("above_standard_tier", next_up), key=TIERS.index)

    def tier_for(self, part: str) -> str:
        """The tier whose limits bind one part."""
        lifted = LIFTED_BY.get(self.design.get("above_standard", ""), ())
        return self.raised_tier if part in lifted else self.held_tier

    def cap(self, stat: BoughtStat) -> int | None:
        tiers = {self.held_tier, self.tier_for(stat.name)}
        unrecorded = (self.unrecorded_figures.caps[tier][self.scale] for tier in tiers)
        if any(stat.figure not in row or row[stat.figure] >= limits.QUANTITY for row in unrecorded):
            return None
        caps = (self.figures.caps[tier][self.scale][stat.figure] for tier in tiers)
        return max(self.baseline(stat), *caps)

    def counted(self, rooms: Rows[Room]) -> list[tuple[str, int, Room]]:
        """The name, number aboard and row of each of a table's modules or berths that is fitted."""
        rows = rooms.items()
        return [(name, int(self.design[name]), row) for name, row in rows if name in self.design]
