"""How parts, tons and lists are put into words."""

from collections.abc import Iterable

from keelbook.domain.amounts import Exact, grouped
from keelbook.domain.names import words

_NAMES = {
    "air_raft": "air/raft",
    "atv": "ATV",
    "auto_repair": "Auto-Repair",
    "cockpit_1": "one-seat cockpit",
    "cockpit_2": "two-seat cockpit",
    "control_cabin_1": "one-seat control cabin",
    "control_cabin_2": "two-seat control cabin",
    "evade": "Evade",
    "fire_control": "Fire Control",
    "jump_control": "Jump Control",
    "jump_course_tape": "Jump Course Tape",
    "pop_up": "pop-up",
    "self_sealing": "self-sealing",
    "ships_boat": "ship's boat",
    "ships_locker": "ship's locker",
}
_UNITS = {
    "barracks": "barracks place",
    "fuel_processor": "ton of fuel processors",
    "fuel_scoops": "set of fuel scoops",
    "luxuries": "ton of luxuries",
    "mining_drones": "set of mining drones",
    "probe_drones": "set of probe drones",
    "repair_drones": "set of repair drones",
}


def spoken(key: str) -> str:
    return _NAMES.get(key, words(key))


def unit(key: str) -> str:
    """What one of a counted part is called."""
    return _UNITS.get(key, spoken(key))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def many(count: Exact, noun: str) -> str:
    """`1 armory`, `2 armories`, `3 sets of probe drones`."""
    head, of, tail = noun.partition(" of ")
    if count != 1 and not head.endswith(("s", "crew", "staff")):
        head = f"{head[:-1]}ies" if head.endswith("ry") else f"{head}s"
    return f"{grouped(count)} {head}{of}{tail}"


def tons(amount: Exact) -> str:
    return many(amount, "ton")


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last
