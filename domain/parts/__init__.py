"""Parts, the designs made of them, and the orders that change a design."""

from keelbook.domain.parts.catalogue import Catalogue
from keelbook.domain.parts.design import Change, Design, Order, instances, part_name
from keelbook.domain.parts.extras import Craft, CraftRef, Extra, extras
from keelbook.domain.parts.kinds import Choice, Count, Flag, Level, Part, Role, Several

__all__ = [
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
    "Order",
    "Part",
    "Role",
    "Several",
    "extras",
    "instances",
    "part_name",
]
