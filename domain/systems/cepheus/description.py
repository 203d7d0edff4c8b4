"""The Universal Ship Description: one paragraph, its fields in the order of the design sequence."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, megacredits
from keelbook.domain.assessment import Assessment
from keelbook.domain.parts import extras, instances
from keelbook.domain.systems.cepheus import crew
from keelbook.domain.systems.cepheus.command import computer_name, program_name
from keelbook.domain.systems.cepheus.engineering import ENGINES, engine_name
from keelbook.domain.systems.cepheus.fittings import hangar_name, has_scoops
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import listed, many, spoken, tons, unit


def describe(name: str, vessel: CepheusVessel, assessment: Assessment) -> str:
    stats = {key: Fraction(n) for key, n in assessment.stats.items() if not isinstance(n, str)}
    level = f"TL{stats['tech_level']} " if "tech_level" in stats else ""
    sentences = [
        f"Using a {grouped(vessel.tons)}-ton hull ({stats['hull_points']} Hull,"
        f" {stats['structure_points']} Structure), {name} is a {level}{_class(vessel)}",
        *_engineering(vessel, stats),
        *_command(vessel, stats),
        *_weapons(vessel, stats),
        *_having("It has {}", _hangars(vessel)),
        *_having("It carries {}, included in the price", _craft(vessel)),
        f"Cargo capacity is {tons(stats['cargo_tons'])}",
        _hull(vessel),
        *_having("Special features include {}", _features(vessel)),
        f"It needs a crew of {grouped(stats['crew'])}: {crew.roll_call(crew.complement(vessel))}",
        _passengers(stats),
        f"It costs {megacredits(assessment.price)}, including discounts and"
        f" fees, and takes {many(stats['weeks'], 'week')} to build",
        *_having("It rests on house figures: {}", list(assessment.house_figures)),
        *_having("It breaks these rules: {}", sorted({v.rule for v in assessment.violations})),
    ]
    return " ".join(f"{sentence}." for sentence in sentences) + "\n"


def _having(frame: str, items: list[str]) -> list[str]:
    return [frame.format(listed(items))] if items else []


def _class(vessel: CepheusVessel) -> str:
    return "small craft" if vessel.small else "starship" if vessel.starship else "system ship"


def _counted(vessel: CepheusVessel, table: str) -> list[str]:
    aboard = vessel.aboard(vessel.figures.counted[table])
    return [many(count, unit(name)) for name, _, count in aboard if name != "fuel_scoops"]


def _engineering(vessel: CepheusVessel, stats: dict[str, Fraction]) -> Iterator[str]:
    design = vessel.design
    engines = [engine_name(vessel, name, design[name]) for name in ENGINES if name in design]
    reach = f"{spoken(vessel.chosen('drive_type')).capitalize()}-{stats['jump']}"
    ratings = [reach] * bool(stats["jump"]) + [f"{stats['thrust']}-G acceleration"]
    yield f"It mounts {listed(engines)}, for {listed(ratings)}" if engines else "It has no drives"
    uses = []
    if "fuel_weeks" in stats:
        uses.append(f"{many(stats['fuel_weeks'], 'week')} of power")
    if stats["jumps"]:
        uses.append(many(stats["jumps"], f"{reach} jump"))
    tankage = tons(stats["fuel_tons"])
    yield (
        f"Fuel tankage of {tankage} gives {listed(uses)}" if uses else f"Fuel tankage is {tankage}"
    )


def _command(vessel: CepheusVessel, stats: dict[str, Fraction]) -> Iterator[str]:
    design = vessel.design
    yield (
        f"Its computer is a {computer_name(vessel)}"
        if "computer" in design
        else "It has no computer"
    )
    suite = spoken(vessel.chosen("electronics")).title()
    sensors = f"{suite} sensors (DM{int(stats['sensors_dm']):+})"
    yield f"It has {'no working sensors' if vessel.blind else sensors}"
    quarters = [f"a {spoken(design['controls'])}"] if "controls" in design else []
    if seats := vessel.count("extra_cabin_passengers"):
        quarters.append(f"cabin space for {many(seats, 'passenger')}")
    yield from _having("Its quarters are {}", quarters + _counted(vessel, "accommodations"))


def _weapons(vessel: CepheusVessel, stats: dict[str, Fraction]) -> Iterator[str]:
    hardpoints = many(stats["hardpoints"], "hardpoint")
    yield f"It has {hardpoints} and {tons(stats['fire_control_tons'])} of fire control"
    bays = vessel.aboard(vessel.figures.bays)
    mounted = [many(count, f"{spoken(name)} bay") for name, _, count in bays]
    for turret, count in Counter(vessel.turrets.values()).items():
        mounted.append(f"{many(count, turret.noun)} ({turret.armament}{' each' * (count > 1)})")
    yield from _having("It is armed with {}", mounted)
    yield from _having("Its magazine holds {}", _counted(vessel, "ammunition"))
    yield from _having("It is screened by {}", _counted(vessel, "screens"))


def _hangars(vessel: CepheusVessel) -> list[str]:
    aboard = vessel.aboard(vessel.figures.hangars)
    items = [many(n, hangar_name(name, row)) for name, row, n in aboard if row.holds_craft]
    for part, noun in (("custom_hangar", "hangar"), ("launch_tube", "launch tube")):
        sizes = Counter(instances(vessel.design, part).values())
        items += [f"{many(count, noun)} for {size}-ton craft" for size, count in sizes.items()]
    return items


def _craft(vessel: CepheusVessel) -> list[str]:
    kinds = Counter((craft.name, craft.size, craft.price) for craft in vessel.craft.values())
    return [
        f"{grouped(count)} x {spoken(name)} ({tons(size)}, {credits(price)}{' each' * (count > 1)})"
        for (name, size, price), count in kinds.items()
    ]


def _hull(vessel: CepheusVessel) -> str:
    armour = "no armour"
    if points := vessel.count("armour"):
        armour = f"{spoken(vessel.chosen('armour_type')).title()} armour ({many(points, 'point')})"
    options = vessel.aboard(vessel.figures.armour.options)
    layers = [armour, *(f"a {spoken(name)} coating" for name, _, _ in options)]
    return f"The hull is {spoken(vessel.chosen('configuration'))}, with {listed(layers)}"


def _features(vessel: CepheusVessel) -> list[str]:
    figures, design = vessel.figures, vessel.design
    items = [program_name(name, level) for name, _, level in vessel.aboard(figures.software)]
    items += _counted(vessel, "components")
    items += ["fuel scoops"] * has_scoops(vessel)
    hangars = vessel.aboard(figures.hangars)
    items += [many(count, unit(name)) for name, row, count in hangars if not row.holds_craft]
    if airlocks := vessel.count("airlock"):
        items.append(many(airlocks, "airlock"))
    if "cutter_module" in design:
        items.append(f"a {spoken(design['cutter_module'])} module")
    spares = instances(design, "spare").values()
    items += [f"a spare {' '.join(map(spoken, value.split(':')))}" for value in spares]
    for extra in extras(vessel.sheet.pack, design):
        if extra.key in vessel.sheet.pack.common.parts:
            items.append(many(vessel.count(extra.key), spoken(extra.key)))
        else:
            items.append(f'"{extra.label}" ({tons(extra.size)}, {credits(extra.cost)})')
    return items


def _passengers(stats: dict[str, Fraction]) -> str:
    awake = stats["passengers"] - stats["low_passengers"]
    sharing = " at double occupancy" if stats["passenger_staterooms"] else ""
    carried = [many(awake, "passenger") + sharing] if awake else []
    carried += [many(stats["low_passengers"], "low passenger")] if stats["low_passengers"] else []
    return f"It can carry {listed(carried) or 'no passengers'}"
