"""The model of pack.toml."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from keelbook.domain.packs import CommonFigures, Figures, Pack, Rows

ZERO, ONE = Fraction(0), Fraction(1)


class CatalogueRow(Figures):
    """A row that the catalogue offers."""

    tl: int = 0
    tl_by_level: tuple[int, ...] = ()

    @cached_property
    def given(self) -> dict[str, Any]:
        """The figures that this row spells out, in its own order, for a caption."""
        return {key: getattr(self, key) for key in self._table if key in self._fields}


class Unit(CatalogueRow):
    """One of several alike, which may be sized by the hull and priced by the ton."""

    tons: Fraction = ZERO
    hull_tons_percent: Fraction = ZERO
    cost: Fraction = ZERO
    cost_per_ton: Fraction = ZERO


class Readings(Figures):
    turret_ton_is_fire_control: bool
    every_hardpoint_takes_fire_control: bool
    pop_up_includes_fire_control: bool
    screens_take_hardpoints: bool
    whole_armour_increments: bool
    armour_on_table_hull_price: bool
    round_up_controls: bool
    charge_unlisted_software: bool
    programs_run_together: bool
    fuel_in_price: bool
    discount_ammunition: bool
    discount_carried_craft: bool
    gunner_per_weapon: bool
    round_up_crew: bool
    command_limit_covers_officers: bool
    spares_are_crewed: bool
    first_damage_wrecks_hulless: bool
    capital_ship_over_tons: Fraction
    enforce_tech_level: bool
    enforce_armories: bool
    enforce_marine_limit: bool
    enforce_briefing_rooms: bool


class General(Figures):
    standard_design_discount_percent: Fraction
    architect_fee_percent: Fraction
    architect_months: int
    cubic_metres_per_ton_rounded: Fraction
    deck_square_tons: Fraction
    tons_per_hull_point: Fraction
    tons_per_structure_point: Fraction
    tons_per_hardpoint: Fraction
    fire_control_tons: Fraction
    tons_per_airlock: Fraction
    sections: int
    starports_building_starships: tuple[str, ...]
    starports_building_non_starships: tuple[str, ...]


class CepheusHull(Figures):
    code: str
    cost: Fraction
    weeks: int


class CepheusConfiguration(Figures):
    hull_percent: Fraction
    scoops: str
    atmosphere_dm: int
    failed_check_damage: str = ""


class ArmourType(CatalogueRow):
    points: Fraction
    base_hull_percent: Fraction


class Coating(CatalogueRow):
    cost_per_hull_ton: Fraction
    points_against_lasers: int = 0
    detection_dm: int = 0


class CepheusArmour(Figures):
    increment_percent: Fraction
    minimum_tons: Fraction
    radiation_reduction_rads: int
    types: Rows[ArmourType]
    options: Rows[Coating]


class CepheusDrive(Figures):
    """The engines of one letter. A small craft's letters have no jump drive."""

    jump_tons: Fraction = ZERO
    jump_cost: Fraction = ZERO
    manoeuvre_tons: Fraction
    manoeuvre_cost: Fraction
    plant_tons: Fraction
    plant_cost: Fraction

    def tons(self, engine: str) -> Fraction:
        if engine == "jump_drive":
            return self.jump_tons
        return self.plant_tons if engine == "power_plant" else self.manoeuvre_tons

    def cost(self, engine: str) -> Fraction:
        if engine == "jump_drive":
            return self.jump_cost
        return self.plant_cost if engine == "power_plant" else self.manoeuvre_cost


class Performance(Rows[tuple[int, ...]]):
    """For each drive letter, its rating in each of `hull_tons`."""

    hull_tons: tuple[int, ...]


class EngineType(Figures):
    tons_multiplier: Fraction = ONE
    cost_multiplier: Fraction = ONE


class DriveType(EngineType):
    jump_fuel: bool = False
    needs_portal: bool = False
    plant_fuel_multiplier: Fraction = ONE
    parsecs_per_week_per_rating: Fraction | None = None
    parsecs_per_day_per_thrust: Fraction | None = None
    transit_days: int | None = None


class PlantType(EngineType):
    fuel_tons: Fraction | None = None
    fuel_cost_per_ton: Fraction | None = None
    fusion_weeks_of_fuel_per_year: Fraction | None = None
    monthly_cost_per_plant_ton: Fraction | None = None


class CepheusFuel(Figures):
    jump_hull_percent_per_parsec: Fraction
    minimum_jump_parsecs: Fraction
    plant_tons_divisor: Fraction
    round_down_to_tons: Fraction
    minimum_weeks: Fraction


class CepheusBridge(Figures):
    cost_per_100_hull_tons: Fraction
    bands: Rows[Fraction]


class Computer(Unit):
    rating: int


class ComputerOption(CatalogueRow):
    surcharge_percent: Fraction
    jump_control_rating_bonus: int = 0


class Computers(Figures):
    models: Rows[Computer]
    options: Rows[ComputerOption]


class Program(CatalogueRow):
    base_rating: Fraction
    rating_per_level: Fraction
    cost_per_level: Fraction
    max_level: int | None = None


class ElectronicsSuite(Unit):
    dm: int
    includes: tuple[str, ...] = ()


class CrewPost(Figures):
    count: int
    optional_with_software: bool = False


class TurretGunners(Figures):
    per_turret_weapon: int


class BayGunners(Figures):
    per_bay: int


class ScreenOperators(Figures):
    per_screen: int


class Complement(Figures):
    pilot: CrewPost
    navigator: CrewPost
    turret_gunner: TurretGunners
    bay_gunner: BayGunners
    screen_operator: ScreenOperators


class MinimumCrew(Complement):
    engineer: CrewPost


class Officers(Figures):
    captain: int
    executive_officer: int
    administrative: int
    over_hull_tons: Fraction


class Engineers(Figures):
    one_per_drive_and_plant_tons: Fraction


class Medics(Figures):
    one_per_people_aboard: Fraction


class Stewards(Figures):
    one_per_high_passengers: Fraction
    one_per_middle_passengers: Fraction
    assumed_skill: Fraction


class FlightCrew(Figures):
    per_carried_craft: int
    one_support_per_carried_craft: Fraction


class Marines(Figures):
    max_per_1000_hull_tons: Fraction
    over_hull_tons: Fraction


class FullCrew(Complement):
    command: Officers
    engineer: Engineers
    sensors_operator: CrewPost
    medic: Medics
    steward: Stewards
    flight_crew: FlightCrew
    marine: Marines


class CepheusCrew(Figures):
    minimum: MinimumCrew
    full: FullCrew


class Berth(Unit):
    occupants: int
    max_occupants: int = 1


class CepheusComponent(Unit):
    military_one_per_crew: Fraction = ZERO
    military_one_per_marines: Fraction = ZERO
    tactics_dm: int = 0
    capital_per_section: int = 0
    capital_one_per_flight_crew: Fraction = ZERO
    refines_tons_per_day: Fraction = ZERO
    scientists: int = 0
    extra_training_weeks_per_jump_week: int = 0
    steward_levels: int = 0
    holds_tons: Fraction = ZERO
    hull_points: int = 0
    structure_points: int = 0


class LaunchTube(Unit):
    largest_craft_tons_multiplier: Fraction
    craft_per_round: int
    minutes_per_craft_without_tube: int


class CepheusHangar(Unit):
    craft_tons: Fraction = ZERO
    craft_tons_percent: Fraction = ZERO
    ore_tons_per_day: str = ""
    drones: int = 0

    @property
    def holds_craft(self) -> bool:
        """Whether it is for craft, not drones or pods. No figure is recorded as read."""
        return "craft_tons" in self._table


class HangarRows(Rows[CepheusHangar]):
    custom: CepheusHangar


class CepheusMount(Unit):
    weapons: int


class TurretOption(CatalogueRow):
    tons: Fraction
    turret_percent: Fraction = Fraction(100)
    extra_cost: Fraction = ZERO


class CepheusWeapon(Unit):
    range: str = ""
    damage: str = ""
    radiation_hit: bool = False


class TurretWeapon(CepheusWeapon):
    energy: bool = False
    attack_dm: int = 0
    beam_reduction: str = ""


class Bay(CepheusWeapon):
    missiles_per_flight: int = 0
    ignores_armour: bool = False


class CepheusAmmunition(CepheusWeapon):
    per_ton: Fraction
    thrust: int = 0
    endurance_turns: int = 0
    hits_on: int = 0


class CepheusScreen(Unit):
    damage_reduction: str = ""
    radiation_dm_per_screen: int = 0
    stops_missile_radiation_hit: bool = False


class ExtraCabin(Unit):
    tons_per_passenger: Fraction


class ArmourCap(Figures):
    capped_by_tl: bool = False
    max_points: int | None = None


class Controls(Unit):
    crew: int
    passengers: int


class CutterModule(Unit):
    cargo_tons: Fraction = ZERO
    fuel_tons: Fraction = ZERO
    fuel_processor_tons: Fraction = ZERO
    vehicle_tons: Fraction = ZERO
    airlocks: int = 0
    passengers: int = 0
    scientists: int = 0
    low_berths: int = 0
    staterooms: int = 0
    detention_cells: int = 0
    fresher: bool = False


class SmallCraft(Figures):
    hardpoints: int
    fuel_round_down_to_tons: Fraction
    minimum_fuel_weeks: Fraction
    one_crew_up_to_tons: Fraction
    larger_craft_minimum_crew: int
    forbidden_bays: tuple[str, ...]
    controls_cost_per_20_hull_tons: Fraction
    airlock: Unit
    extra_cabin: ExtraCabin
    module_tons: Fraction
    hulls: Rows[CepheusHull]
    armour_caps: Rows[ArmourCap]
    drives: Rows[CepheusDrive]
    performance: Performance
    controls: Rows[Controls]
    energy_weapons: Rows[int]
    cutter_modules: Rows[CutterModule]


class Maintenance(Figures):
    yearly_divisor: Fraction


class LifeSupport(Figures):
    stateroom_cost_per_month: Fraction
    low_berth_cost_per_month: Fraction


class FuelPrice(Figures):
    cost_per_ton: Fraction


class Running(Figures):
    maintenance: Maintenance
    life_support: LifeSupport
    monthly_salary_cr: Rows[Fraction]
    fuel: Rows[FuelPrice]


class Locations(Figures):
    external: tuple[str, ...]
    internal: tuple[str, ...]
    small_craft: tuple[str, ...]


class CrewHits(Figures):
    dice: tuple[int, ...]
    everyone_from: int
    rads_per_point: int


class Battle(Figures):
    damaged_dm: int
    thrust_lost: int
    points_per_extra_hit: int
    points_per_extra_double: int
    hits: Rows[tuple[int, ...]]
    locations: Locations
    crew: CrewHits


class BattleRepair(Figures):
    two_hits: Fraction
    three_hits: Fraction
    hull_point_cost: Fraction
    structure_point_cost: Fraction
    structure_point_days: int
    hold_hit_cost: Fraction
    fuel_tank_cost: Fraction
    standard_suite_cost: Fraction


class CepheusFigures(CommonFigures):
    battle: Battle
    battle_repair: BattleRepair
    readings: Readings
    general: General
    hulls: Rows[CepheusHull]
    configurations: Rows[CepheusConfiguration]
    armour: CepheusArmour
    drives: Rows[CepheusDrive]
    performance: Rows[Performance]
    fuel: CepheusFuel
    bridge: CepheusBridge
    computers: Computers
    software: Rows[Program]
    electronics: Rows[ElectronicsSuite]
    crew: CepheusCrew
    accommodations: Rows[Berth]
    components: Rows[CepheusComponent]
    launch_tube: LaunchTube
    hangars: HangarRows
    turrets: Rows[CepheusMount]
    turret_options: Rows[TurretOption]
    turret_weapons: Rows[TurretWeapon]
    ammunition: Rows[CepheusAmmunition]
    bays: Rows[Bay]
    screens: Rows[CepheusScreen]
    alternative_drives: Rows[DriveType]
    hyperspace_portal_tons: Rows[Fraction]
    alternative_plants: Rows[PlantType]
    small_craft: SmallCraft
    running: Running

    @cached_property
    def counted(self) -> Mapping[str, Rows[Any]]:
        """The tables each of whose rows is a part with a number, by name."""
        return {
            "software": self.software,
            "accommodations": self.accommodations,
            "components": self.components,
            "hangars": self.hangars,
            "bays": self.bays,
            "screens": self.screens,
            "ammunition": self.ammunition,
            "parts": self.parts,
        }


@lru_cache(maxsize=16)
def figures_of(pack: Pack) -> CepheusFigures:
    """For names and captions. A result that rests on a figure reads it through its vessel."""
    return pack.read(CepheusFigures)
