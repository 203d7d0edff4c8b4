"""Parts, the designs made of them, and the orders that change a design."""

from keelbook.domain.parts.catalogue import Catalogue
from keelbook.domain.parts.design import Change, Design, Order, Pieces, instances, part_name
from keelbook.domain.parts.extras import Craft, CraftRef, Extra, extras
from keelbook.domain.parts.kinds import (
    DESTROYED,
    LOST,
    BuiltIn,
    Choice,
    Count,
    Flag,
    Level,
    Part,
    Role,
    Several,
    Suite,
)
from keelbook.domain.parts.lots import Thing
from keelbook.domain.parts.mounted import Mounted

__all__ = [
    "DESTROYED",
    "LOST",
    "BuiltIn",
    "Catalogue",
    "Change",
    "Choice",
    "Count",
    "Craft",
    "CraftRef",
    "Design",
    "Extra",
    "Flag",
    "Level",
    "Mounted",
    "Order",
    "Part",
    "Pieces",
    "Role",
    "Several",
    "Suite",
    "Thing",
    "extras",
    "instances",
    "part_name",
]
