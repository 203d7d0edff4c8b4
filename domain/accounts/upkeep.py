"""A month's running costs."""

from keelbook.domain.things.lots import craft_ship
from keelbook.domain.vessel import Vessel
from keelbook.domain.worksheet import Worksheet


def upkeep(vessel: Vessel) -> Worksheet:
    # A carried ship of the book has bills of its own.
    carried = [key for key, things in vessel.ship.things.items() if craft_ship(things[0])]
    if carried:
        vessel = vessel.drawn({k: v for k, v in vessel.ship.design.items() if k not in carried})
    sheet = Worksheet(vessel.pack)
    vessel.system.upkeep(sheet, vessel.ship.design, vessel.assessment)
    return sheet
