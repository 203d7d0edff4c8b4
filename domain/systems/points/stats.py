"""The stats that points buy, and the core systems that they come from."""

from dataclasses import dataclass
from functools import cached_property

from keelbook.domain.parts import Role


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
