"""The model of the modular pack."""

from fractions import Fraction
from typing import Literal, cast, get_args

from keelbook.domain.amounts import Exact
from keelbook.domain.packs import CommonFigures, Figures, Rows
from keelbook.domain.packs.common import YardFigures
from keelbook.domain.values.names import snake

Shared = Literal["hull", "structure", "armour"]
"""The ratings that a frame has and modules add to."""
SHARED: tuple[Shared, ...] = get_args(Shared)

Berth = Literal["staterooms", "bunks", "low_berths"]
BERTHS: tuple[Berth, ...] = get_args(Berth)

FrameFigure = Literal[Shared, "scale", "slots", "max_thrust", "crew", "cost"]

ModuleFigure = Literal[
    Shared,
    "slots",
    "power",
    "thrust",
    "jump",
    "fuel_per_jump",
    "fuel",
    "generates",
    "stored_power",
    "staterooms",
    "bunks",
    "beds",
    "low_berths",
    "life_support_saving_percent",
    "fare_bonus_percent",
    "bridge",
    "computer",
    "crew_saved",
    "cargo_tons",
    "takes_caches",
    "fits_in_hold",
    "hidden",
    "streamlines",
    "needs_streamlining",
    "craft_scale",
]


class Frame(Figures):
    scale: int
    slots: Fraction
    hull: int
    structure: int
    armour: int
    max_thrust: int
    crew: int
    cost: int

    def __getitem__(self, figure: FrameFigure) -> Exact:
        return cast(Exact, getattr(self, figure))


class ModuleRow(Figures):
    type: str
    slots: Fraction
    power: Fraction
    extra_cost: int = 0
    thrust: int = 0
    jump: int = 0
    fuel_per_jump: Fraction = Fraction(0)
    fuel: int = 0
    generates: Fraction = Fraction(0)
    stored_power: int = 0
    staterooms: int = 0
    bunks: int = 0
    low_berths: int = 0
    life_support_saving_percent: Fraction = Fraction(0)
    fare_bonus_percent: Fraction = Fraction(0)
    bridge: bool = False
    computer: int = 0
    crew_saved: int = 0
    cargo_tons: Fraction = Fraction(0)
    takes_caches: bool = False
    fits_in_hold: bool = False
    hidden: bool = False
    hull: int = 0
    structure: int = 0
    armour: int = 0
    streamlines: bool = False
    needs_streamlining: bool = False
    craft_scale: int = 0
    smaller_craft: int = 1

    @property
    def kind(self) -> str:
        """Its key of `rates`."""
        return snake(self.type)

    @property
    def beds(self) -> int:
        return self.staterooms + self.bunks

    def room_for(self, scale: Exact) -> int:
        """How many craft of a Scale it holds."""
        if scale >= self.craft_scale:
            return int(scale == self.craft_scale)
        return self.smaller_craft

    def __getitem__(self, figure: ModuleFigure) -> Exact:
        """A figure by name, for sums over modules. One that is true counts as 1."""
        return cast(Exact, getattr(self, figure))


class MountRow(ModuleRow):
    weapons: int
    spinal: bool = False


class ModularWeapon(Figures):
    cost: int
    suits_spinal: bool = False
    spinal_only: bool = False


class Limits(Figures):
    added_armour: int


class ModularPower(Figures):
    strained_margin: Fraction
    jump_percent: Fraction
    recharge_per_hour: Fraction
    strained: str
    overloaded: str


class Band(Rows[int]):
    """Its one row is `from`, which Python cannot have as a name."""

    maintenance_percent: Fraction
    modules_per_optimal: Fraction
    modules_per_skeleton: Fraction


class Complexity(Figures):
    modules_per_point: Fraction
    bands: Rows[Band]


class ModularCrew(Figures):
    fewest: int
    short_handed_percent: Fraction
    skeleton_penalty: str


class ModularYard(YardFigures):
    custom_design_factor: Fraction


class Quirk(Figures):
    effect: str
    modules: tuple[str, ...]


class ModularRollTables(Figures):
    essentials: tuple[str, ...]
    plants: tuple[str, ...]
    frame: Rows[str]
    role: Rows[str]


class RoleOutfit(Figures):
    jump_drive: str
    quarters: str
    modules: tuple[str, ...]
    spare: str


class ModularFigures(CommonFigures):
    frames: Rows[Frame]
    rates: Rows[int]
    modules: Rows[ModuleRow]
    mounts: Rows[MountRow]
    weapons: Rows[ModularWeapon]
    limits: Limits
    power: ModularPower
    complexity: Complexity
    crew: ModularCrew
    life_support: Rows[int]
    multipliers: Rows[Fraction]
    yard: ModularYard
    quirks: Rows[Quirk]
    problems: Rows[str]
    roll: ModularRollTables
    roles: Rows[RoleOutfit]

    def rate(self, row: ModuleRow) -> int:
        """Credits for each slot that a module fills."""
        return self.rates[row.kind]

    def price(self, row: ModuleRow) -> Fraction:
        return row.slots * self.rate(row) + row.extra_cost
