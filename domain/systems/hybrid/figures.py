"""The model of pack.toml, whose `[pack.about]` says what each table means."""

from fractions import Fraction

from keelbook.domain.packs import CommonFigures
from keelbook.domain.packs.figures import Figures, Rows


class Invention(Figures):
    """A row for something that is usually built from one tech level on."""

    tl: int


class Scaling(Figures):
    factors: tuple[Fraction, ...]


class TechLevels(Figures):
    default: int
    lowest: int
    highest: int


class HybridConfiguration(Figures):
    tons: Fraction
    cost: int
    scoops: bool
    grapples: bool


class Planetoid(Figures):
    cost_per_ton: int
    rock_percent: Fraction
    buffer_cost_per_ton: int
    buffer_percent: Fraction


class HybridArmour(Invention):
    hull_percent: Fraction
    price_percent: Fraction


class DriveSize(Figures):
    tons: Fraction
    cost: int


class ZeroRated(Figures):
    share_percent: Fraction
    tons_step: Fraction
    cost_step: Fraction
    fuelled_as_rating: int
    jump_range_au: int
    thrust: Fraction
    refining_percent: Fraction


class HybridPower(Figures):
    must_match_drives: bool


class HybridFuel(Figures):
    percent_per_parsec: Fraction
    percent_per_g: Fraction
    full_power_weeks: Fraction
    low_power_weeks: Fraction
    low_power_thrust_percent: Fraction


class Refining(Figures):
    percent_per_rating: Fraction


class EngineRoom(Figures):
    drives_percent: Fraction


class HybridBridge(Figures):
    from_hull_tons: Fraction
    hull_percent: Fraction
    minimum_tons: Fraction
    cost_per_100_tons: int


class HybridSensors(Figures):
    milspec_range_multiplier: int
    basic_qsds: str
    basic_cost: int


class Milspec(Invention):
    tons: Fraction
    cost: int


class HybridCrew(Figures):
    drive_tons_per_engineer: Fraction
    gunners_per_battery: int
    passengers_per_steward: Fraction
    people_per_medic: int
    cargo_tons_per_handler: Fraction
    crew_per_commander: int
    hull_tons_per_pilot_level: Fraction
    minimum_pilots: int
    astrogators: int
    astrogator_over_tons: Fraction


class Cargo(Figures):
    tons_per_handler_hour: Fraction
    minimum_hours: Fraction


class Quarters(Figures):
    tons: Fraction
    cost: int
    sleeps: Fraction = Fraction(0)


class Armament(Figures):
    hull_percent: Fraction
    fire_control_tons: Fraction


class Emplacement(Figures):
    kind: str
    tons: Fraction
    cost: int


class HybridWeapon(Invention):
    tons: Fraction
    cost: int
    fits: tuple[str, ...]
    damage: tuple[str, ...]
    rating: int = 0
    rating_per_tl: int = 0
    defends_against: tuple[str, ...] = ()
    ignores_armour: bool = False


class ScreenKind(Invention):
    cost_per_ton: int
    rating_per_ton_tl: int
    defends_against: tuple[str, ...]


class SpinalKind(Figures):
    weapon: str
    hull_percent: Fraction
    minimum_tons: Fraction
    cost_per_ton: int
    rating_per_ton_tl: int


class HybridAmmunition(Figures):
    cost: int
    per_ton: Fraction


class HullDefence(Figures):
    per_hull_ton: int
    armour_multiplier: int


class HybridHangar(Figures):
    cost_per_ton: int
    craft_percent: Fraction


class Grapple(Figures):
    ship_percent: Fraction
    cost_per_ton: int


class HybridFigures(CommonFigures):
    scaling: Scaling
    tech_level: TechLevels
    hulls: Rows[int]
    size_classes: Rows[int]
    build_weeks: Rows[int]
    configurations: Rows[HybridConfiguration]
    planetoid: Planetoid
    armour: Rows[HybridArmour]
    potential: Rows[Rows[int]]
    drives: Rows[Rows[DriveSize]]
    zero_rated: ZeroRated
    power: HybridPower
    fuel: HybridFuel
    refining: Refining
    engine_room: EngineRoom
    bridge: HybridBridge
    sensors: HybridSensors
    milspec: Rows[Milspec]
    crew: HybridCrew
    cargo: Cargo
    quarters: Rows[Quarters]
    armament: Armament
    emplacements: Rows[Emplacement]
    weapons: Rows[HybridWeapon]
    screens: Rows[ScreenKind]
    spinal_mounts: Rows[SpinalKind]
    ammunition: Rows[HybridAmmunition]
    defence: HullDefence
    hangar: HybridHangar
    grapple: Grapple
