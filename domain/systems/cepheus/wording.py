"""How parts, tons and lists are put into words, and the other names that parts go by."""

from keelbook.domain.values import formatting
from keelbook.domain.values.formatting import capital, listed, many, tons

__all__ = ["capital", "listed", "many", "spoken", "tons", "unit"]


def spoken(key: str) -> str:
    """On a bill and in a ship's description, a computer's options go by their own names."""
    return key if key in ("bis", "fib") else formatting.spoken(key)


def unit(key: str) -> str:
    return "barracks place" if key == "barracks" else formatting.unit(key)


ALIASES = {
    "jump_drive": ("j_drive",),
    "manoeuvre_drive": ("m_drive", "manoeuvre"),
    "power_plant": ("p_plant", "plant", "powerplant"),
    "reflec": ("reflec_coating",),
    "stealth": ("stealth_coating",),
    "self_sealing": ("self_sealing_hull",),
    "bis": ("computer_bis", "jump_control_specialisation", "jump_control_specialization"),
    "fib": ("computer_fib", "hardened", "hardened_systems"),
    "jump_course_tape": ("course_tape", "jump_tape"),
    "low_berth": ("low_passage_berth",),
    "barracks": ("barrack",),
    "armory": ("armories", "armouries"),
    "detention_cell": ("cell", "brig", "containment_cell"),
    "fuel_scoops": ("fuel_scoop", "scoop"),
    "fuel_processor": ("processor",),
    "laboratory": ("lab", "laboratories"),
    "library": ("libraries",),
    "luxuries": ("luxury",),
    "ships_locker": ("locker", "ship's_locker"),
    "air_raft": ("air/raft",),
    "life_boat": ("lifeboat", "lifeboat_hangar", "launch_hangar"),
    "ships_boat": ("ship's_boat",),
    "mining_drones": ("mining_drone",),
    "probe_drones": ("probe_drone",),
    "repair_drones": ("repair_drone",),
    "missile_bank": ("missile_bay",),
    "meson_gun": ("meson_bay",),
    "fusion_gun": ("fusion_bay",),
    "standard_missile": ("missile",),
    "sand_barrel": ("sand", "sand_canister", "sandcaster_barrel"),
}
