"""Who runs the ship, where they sleep, and what room is left for passengers."""

import math
from fractions import Fraction

from keelbook.domain.amounts import Exact, grouped, nearest
from keelbook.domain.systems.cepheus.engineering import jump, working_tons
from keelbook.domain.systems.cepheus.figures import Complement, Stewards
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import listed, many, spoken

Posts = dict[str, int]


def complement(vessel: CepheusVessel) -> Posts:
    """The crew that the ship sails with, marines included."""
    posts = full(vessel) if vessel.chosen("complement") == "full" else minimum(vessel)
    return _filled(posts | {"marine": _marines(vessel)})


def roll_call(posts: Posts) -> str:
    return listed(many(count, spoken(post)) for post, count in posts.items()) or "nobody"


def minimum(vessel: CepheusVessel) -> Posts:
    if vessel.small:
        small = vessel.figures.small_craft
        alone = vessel.tons <= small.one_crew_up_to_tons
        return {"pilot": 1 if alone else small.larger_craft_minimum_crew}
    table = vessel.figures.crew.minimum
    posts = {
        "pilot": table.pilot.count,
        "navigator": table.navigator.count,
        "engineer": table.engineer.count,
    }
    plotted = vessel.count("jump_control") >= max(jump(vessel), 1)
    if not vessel.starship or (plotted and table.navigator.optional_with_software):
        del posts["navigator"]
    return _filled(posts | _gunnery(vessel, table))


def full(vessel: CepheusVessel) -> Posts:
    if vessel.small:
        return minimum(vessel)
    table, craft = vessel.figures.crew.full, len(vessel.craft)
    command, flight = table.command, table.flight_crew
    large = vessel.tons > command.over_hull_tons
    officers = large or not vessel.readings.command_limit_covers_officers
    engineers = working_tons(vessel) / table.engineer.one_per_drive_and_plant_tons
    posts = {
        "captain": command.captain if officers else 0,
        "executive_officer": command.executive_officer if officers else 0,
        "administrator": command.administrative if large else 0,
        "pilot": table.pilot.count,
        "navigator": table.navigator.count,
        "engineer": max(_heads(vessel, engineers), minimum(vessel).get("engineer", 0)),
        "sensors_operator": table.sensors_operator.count,
        **_gunnery(vessel, table),
        "craft_pilot": craft * flight.per_carried_craft,
        "flight_mechanic": _heads(vessel, craft / flight.one_support_per_carried_craft),
    }
    rooms = _free_staterooms(vessel, sum(posts.values()))
    posts["steward"] = _stewards(vessel, table.steward, rooms)
    people = sum(posts.values()) + _marines(vessel) + _passengers(vessel, rooms)
    posts["medic"] = _heads(vessel, people / table.medic.one_per_people_aboard)
    return _filled(posts)


def _filled(posts: Posts) -> Posts:
    return {post: count for post, count in posts.items() if count}


def _heads(vessel: CepheusVessel, ratio: Exact) -> int:
    return math.ceil(ratio) if vessel.readings.round_up_crew else nearest(ratio)


def _gunnery(vessel: CepheusVessel, table: Complement) -> Posts:
    armed = [len(turret.weapons) for turret in vessel.turrets.values() if turret.weapons]
    stations = sum(armed) if vessel.readings.gunner_per_weapon else len(armed)
    return {
        "turret_gunner": stations * table.turret_gunner.per_turret_weapon,
        "bay_gunner": vessel.number_of(vessel.figures.bays) * table.bay_gunner.per_bay,
        "screen_operator": vessel.number_of(vessel.figures.screens)
        * table.screen_operator.per_screen,
    }


def _stewards(vessel: CepheusVessel, steward: Stewards, rooms: int) -> int:
    """Enough for the free staterooms, whether they are sold as high passage or as middle."""
    room = vessel.figures.accommodations["stateroom"]
    needed = max(
        rooms * room.occupants / steward.one_per_high_passengers,
        rooms * room.max_occupants / steward.one_per_middle_passengers,
    )
    # Skill starts at level 0, so a steward of skill 1 brings two levels.
    levels = vessel.total(vessel.figures.components, lambda row: row.steward_levels)
    return max(_heads(vessel, needed - levels / (steward.assumed_skill + 1)), 0)


def _places(vessel: CepheusVessel, berth: str) -> int:
    return vessel.count(berth) * vessel.figures.accommodations[berth].occupants


def _marines(vessel: CepheusVessel) -> int:
    return vessel.count("marines") or _places(vessel, "barracks")


def staterooms_needed(vessel: CepheusVessel, service_crew: int) -> int:
    sleepers = service_crew + max(_marines(vessel) - _places(vessel, "barracks"), 0)
    return math.ceil(Fraction(sleepers, vessel.figures.accommodations["stateroom"].max_occupants))


def _free_staterooms(vessel: CepheusVessel, service_crew: int) -> int:
    return max(vessel.count("stateroom") - staterooms_needed(vessel, service_crew), 0)


def _passengers(vessel: CepheusVessel, rooms: int) -> int:
    each = vessel.figures.accommodations["stateroom"].max_occupants
    return rooms * each + _places(vessel, "low_berth")


def review(vessel: CepheusVessel) -> None:
    sheet, posts, marines = vessel.sheet, complement(vessel), _marines(vessel)
    heads = sum(posts.values())
    sheet.stat("crew", heads)
    for name, table in (("minimum", minimum(vessel)), ("full", full(vessel))):
        sheet.stat(f"{name}_crew", sum(table.values()))
        if name == "minimum" or not vessel.small:
            sheet.ruling(f"The {name} crew is {roll_call(table)}.")
    if marines:
        sheet.stat("marines", marines)
    review_quarters(vessel, heads)
    if not vessel.small:
        _remark_on_gunners(vessel)
        _check_military(vessel, heads, marines)


def review_quarters(vessel: CepheusVessel, heads: int) -> None:
    """The room that a crew of `heads`, marines included, leaves for passengers."""
    sheet, service_crew = vessel.sheet, max(heads - _marines(vessel), 0)
    rooms = _free_staterooms(vessel, service_crew)
    seats = _review_seats(vessel, service_crew) if vessel.small else 0
    sheet.stat("crew", heads)
    sheet.stat("passenger_staterooms", rooms)
    sheet.stat("low_passengers", _places(vessel, "low_berth"))
    sheet.stat("passengers", _passengers(vessel, rooms) + seats)
    if places := _places(vessel, "emergency_low_berth"):
        sheet.stat("emergency_low_places", places)
    needed = staterooms_needed(vessel, service_crew)
    if not vessel.small and needed > vessel.count("stateroom"):
        sheet.warn(f"a crew of {grouped(heads)} has too few staterooms: fit stateroom={needed}")
    if 0 < vessel.count("escape_pod") < heads:
        sheet.warn(f"a crew of {grouped(heads)} has too few escape pods: fit escape_pod={heads}")


def _remark_on_gunners(vessel: CepheusVessel) -> None:
    shared = sum(max(len(turret.weapons) - 1, 0) for turret in vessel.turrets.values())
    table = (
        vessel.figures.crew.full
        if vessel.chosen("complement") == "full"
        else vessel.figures.crew.minimum
    )
    if (
        shared
        and not vessel.readings.gunner_per_weapon
        and (each := table.turret_gunner.per_turret_weapon)
    ):
        vessel.sheet.ruling(
            "Gunners are counted by the turret. The rules' text counts them by the weapon, which"
            f" adds {many(shared * each, 'gunner')}."
            " To follow it, set the house rule readings.gunner_per_weapon=true."
        )


def _review_seats(vessel: CepheusVessel, crew: int) -> int:
    """Check a small craft's seats for its crew, and return those for passengers."""
    seats = vessel.count("extra_cabin_passengers")
    if "controls" not in vessel.design:
        return seats
    controls = vessel.figures.small_craft.controls[vessel.design["controls"]]
    if controls.crew < crew:
        vessel.sheet.warn(
            f"the controls seat {controls.crew} of a crew of {crew}: fit larger controls"
        )
    return seats + controls.passengers


def _check_military(vessel: CepheusVessel, heads: int, marines: int) -> None:
    figures = vessel.figures
    armory, briefing = figures.components["armory"], figures.components["briefing_room"]
    if marines or "military" in vessel.design:
        by_crew = heads / armory.military_one_per_crew
        needed = math.ceil(max(by_crew, marines / armory.military_one_per_marines))
        _expect(
            vessel,
            vessel.readings.enforce_armories,
            "armories",
            "armory",
            needed,
            "a military ship with this crew",
        )
    troops = figures.crew.full.marine
    limit = 0
    if vessel.tons > troops.over_hull_tons:
        limit = math.floor(Fraction(vessel.tons, 1000) * troops.max_per_1000_hull_tons)
    if marines > limit:
        message = f"the crew table allows this hull {many(limit, 'marine')}, not {grouped(marines)}"
        mend = "carry fewer, in marines or barracks"
        vessel.advise(
            vessel.readings.enforce_marine_limit, "marines", f"{message}: {mend}", marines - limit
        )
    if vessel.tons > figures.readings.capital_ship_over_tons:
        fliers = len(vessel.craft) * figures.crew.full.flight_crew.per_carried_craft
        needed = figures.general.sections * briefing.capital_per_section
        needed += math.ceil(fliers / briefing.capital_one_per_flight_crew)
        _expect(
            vessel,
            vessel.readings.enforce_briefing_rooms,
            "briefing_rooms",
            "briefing_room",
            needed,
            "this capital ship",
        )


def _expect(
    vessel: CepheusVessel, enforced: bool, rule: str, part: str, needed: int, who: str
) -> None:
    if (short := needed - vessel.count(part)) > 0:
        message = f"{who} needs {many(needed, spoken(part))}: fit {part}={needed}"
        vessel.advise(enforced, rule, message, short)
