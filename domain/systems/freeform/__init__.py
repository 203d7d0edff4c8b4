"""Any game: a referee's file gives the hulls, parts, budgets and stats."""

from keelbook.domain.systems.freeform.system import Freeform

SYSTEM = Freeform()
