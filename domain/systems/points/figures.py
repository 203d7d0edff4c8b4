"""The model of pack.toml."""

from fractions import Fraction

from keelbook.domain.packs.common import CommonFigures
from keelbook.domain.packs.figures import Figures, Rows


class InService(Figures):
    mount_points: int
    standard_fit_points: int


class Stripping(Figures):
    points_back_percent: Fraction


class Scale(Rows[int]):
    """Its rows are the free stats that grow with Scale."""

    points: int
    credits_per_point: int
    structure_block: int
    cargo_block: int
    fewest_slots: int
    most_slots: int


class Tier(Figures):
    combat_cost_percent: Fraction
    multiplier: Fraction
    availability: str
    slot_grade: str
    sensors: str
    ai_core: str
    hot_berthing: bool


class Builder(Rows[int]):
    """Its rows are the stats that it does not sell at the standard cost."""

    about: str = ""
    market: Fraction
    thermal_drawback: bool = False


class Upgrades(Figures):
    above_standard_points: int
    most_heat_steps: int


class OptionalSystem(Figures):
    points: int


class PointsMount(Figures):
    hardpoints: int
    minimum_scale: int
    weapon_cost: int
    weapon_tier: str


class PointsScreen(Figures):
    power: int
    cost: int


class Room(Figures):
    """A module or a berth."""

    slots: Fraction
    cost: int
    tier: str = "civilian"


class Berthing(Figures):
    hot_space_percent: Fraction


class PointsSensors(Figures):
    points: int
    range: str
    tier: str


class AiCore(Figures):
    channels: int
    tier: str


class AiCoreSaving(Figures):
    credits_per_grade: int
    most_percent: Fraction


class PointsComponent(Figures):
    tier: str


class Condition(Figures):
    multiplier: Fraction


class CatalogueGuide(Figures):
    lowest_percent: Fraction
    highest_percent: Fraction


class PointsFigures(CommonFigures):
    in_service: InService
    stripping: Stripping
    baseline: Rows[int]
    scales: Rows[Scale]
    heat_dissipation: Rows[Rows[int]]
    caps: Rows[Rows[Rows[int]]]
    tiers: Rows[Tier]
    costs: Rows[int]
    builders: Rows[Builder]
    upgrades: Upgrades
    optional_systems: Rows[OptionalSystem]
    mounts: Rows[PointsMount]
    screens: Rows[PointsScreen]
    modules: Rows[Room]
    berths: Rows[Room]
    berthing: Berthing
    sensors: Rows[PointsSensors]
    ai_cores: Rows[AiCore]
    ai_core_upgrade: Rows[int]
    ai_core_saving: AiCoreSaving
    components: Rows[PointsComponent]
    conditions: Rows[Condition]
    catalogue_guide: CatalogueGuide
