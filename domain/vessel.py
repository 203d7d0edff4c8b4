"""A ship together with the rules that it is built to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from keelbook.domain.assessment import Assessment
from keelbook.domain.errors import Command, Option, Refusal, Remedy
from keelbook.domain.fold import described
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, CraftRef, Order
from keelbook.domain.planning import FindCraft, Plan, plan
from keelbook.domain.registry import get_system
from keelbook.domain.ship import Ship, Status
from keelbook.domain.system import System

_WAYS_OUT: dict[Status, Remedy] = {
    "yard": ("Use ", Command("fit"), " and ", Command("remove"), " until it is commissioned."),
    "in service": ("Use ", Command("retrofit"), " to change it."),
    "retired": (Command("commission"), " returns it to service."),
    "lost": (Command("transfer", Option("kind", "salvage")), " recovers it."),
    "scrapped": (Command("undo"), " takes back a mistake."),
}


@dataclass(frozen=True)
class Vessel:
    ship: Ship
    pack: Pack
    find_craft: FindCraft = CraftRef.parse
    reserved: frozenset[str] = frozenset()
    """When the past is being written: the design keys that later events use."""

    @property
    def system(self) -> System:
        return get_system(self.ship.system)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.system.catalogue(self.pack, self.ship.design)

    @cached_property
    def assessment(self) -> Assessment:
        return self.system.assess(self.pack, self.ship.design, self.ship.standing)

    def plan(self, fits: Iterable[str | Order] = (), removals: Iterable[str | Order] = ()) -> Plan:
        design = self.ship.design
        return plan(self.system, self.pack, design, fits, removals, self.find_craft, self.reserved)

    def becoming(self, ship: Ship) -> "Vessel":
        return replace(self, ship=ship)

    def must_be(self, *allowed: Status, to: str) -> None:
        status = self.ship.status
        if status not in allowed:
            cause = f"Cannot {to} {self.ship.name}: it is {described(status)}."
            raise Refusal(cause, *_WAYS_OUT[status], status=status)
