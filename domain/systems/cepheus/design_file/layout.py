"""Where each part stands in a design file's `[design]` table."""

from keelbook.domain.packs import Pack

COUNTED = ("software", "accommodations", "components", "hangars", "bays", "screens", "ammunition")
"""Tables of part names and numbers. Each has the name of the pack's table of those parts."""

BY_CRAFT = {"custom_hangars": "custom_hangar", "launch_tubes": "launch_tube"}
"""Lists of `{ craft_tons, count }`, and the part that each holds."""

TURRET_OPTIONS = ("pop_up", "fixed")


def members(pack: Pack, section: str) -> list[str]:
    """The parts that a counted table holds."""
    return [name for name in pack[section] if name != "custom"]
