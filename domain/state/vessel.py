"""A ship together with the rules that it is built to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from keelbook.domain.assessment import Assessment
from keelbook.domain.errors import Command, Option, Refusal, Remedy, assessing
from keelbook.domain.events import ShipEvent
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, CraftRef, Design, Order, Pieces
from keelbook.domain.parts.design import minus
from keelbook.domain.parts.lots import Aboard, Rank, Things, choose, pieces_of, split
from keelbook.domain.rules.planning import FindCraft, Redesign, plan
from keelbook.domain.rules.registry import get_system
from keelbook.domain.state.fold import apply
from keelbook.domain.state.ship import Ship, Status, described
from keelbook.domain.system import System
from keelbook.domain.values.crew import head_count
from keelbook.domain.worksheet import Worksheet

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
    lasting: Aboard | None = None
    """When the past is being written: the things that no later event takes away."""
    on_branch: bool = False

    @property
    def system(self) -> System:
        return get_system(self.ship.system)

    @cached_property
    def catalogue(self) -> Catalogue:
        with assessing(self.ship.name):
            return self.system.catalogue(self.pack, self.ship.design)

    @cached_property
    def assessment(self) -> Assessment:
        with assessing(self.ship.name):
            return self.system.assess(self.pack, self.ship.design, self.ship.standing)

    @cached_property
    def as_crewed(self) -> Assessment:
        """The assessment with the hands who are hired, who change no price and break no rule."""
        system, design, assessment = self.system, self.ship.design, self.assessment
        if not self.ship.crew:
            return assessment

        def quarters(heads: int) -> Assessment:
            sheet = Worksheet(self.pack)
            system.review_quarters(sheet, design, assessment, heads)
            return sheet.assessment()

        with assessing(self.ship.name):
            posts = system.posts(self.pack, design, assessment)
            planned = quarters(head_count(posts, ()))
            real = quarters(head_count(posts, self.ship.crew))
        kept = (each for each in assessment.warnings if each not in planned.warnings)
        stats = {**assessment.stats, **real.stats}
        return replace(assessment, stats=stats, warnings=(*kept, *real.warnings))

    def plan(
        self,
        fits: Iterable[str | Order] = (),
        removals: Iterable[str | Order] = (),
        *,
        destroying: bool = False,
    ) -> Redesign:
        design = self.ship.design
        return plan(
            self.system,
            self.pack,
            design,
            fits,
            removals,
            self.find_craft,
            self.reserved,
            destroying,
        )

    def becoming(self, ship: Ship) -> "Vessel":
        return replace(self, ship=ship)

    def drawn(self, design: Design) -> "Vessel":
        return self.becoming(self.ship._replace(design=design))

    def after(self, event: ShipEvent) -> "Vessel":
        return self.becoming(apply(self.ship, event, lambda _: self.pack))

    def things(self, key: str) -> Things:
        return self.ship.things.get(key, ())

    def chosen(self, key: str, among: Things, wanted: Pieces, rank: Rank) -> Things:
        """In the past, those that later events have other plans for are chosen last."""
        if self.lasting is None:
            return choose(among, wanted, rank)[0]
        free, spoken_for = split(among, self.lasting.get(key, ()))
        first = choose(free, wanted, rank)[0]
        return first + choose(spoken_for, minus(wanted, pieces_of(first)), rank)[0]

    def must_be(self, *allowed: Status, to: str) -> None:
        status = self.ship.status
        if status not in allowed:
            cause = f"Cannot {to} {self.ship.name}: it is {described(status)}."
            raise Refusal(cause, *_WAYS_OUT[status], status=status)
