"""Where each part stands in a design file's `[design]` table."""

COUNTED = ("software", "accommodations", "components", "hangars", "bays", "screens", "ammunition")
"""Tables of part names and numbers. Each has the name of the pack's table of those parts."""

BY_CRAFT = {"custom_hangars": "custom_hangar", "launch_tubes": "launch_tube"}
"""Lists of `{ craft_tons, count }`, and the part that each holds."""

TURRET_OPTIONS = ("pop_up", "fixed")
