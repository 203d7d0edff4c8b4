"""The ship as the designer's form has it, on which each choice is tried."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from keelbook.cli.web.fields import Form
from keelbook.cli.web.orders import Orders, sent_rows, single_orders
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Design, Order, part_name
from keelbook.domain.rules.planning import plan
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import System
from keelbook.ledger import Refusal
from keelbook.projections.reports.effects import Effect, effect


class Offer(NamedTuple):
    """An option in a list, with what it would do."""

    value: str
    name: str
    effect: Effect | None = None

    @property
    def label(self) -> str:
        told = f"{self.name}: {self.effect}" if str(self.effect or "") else self.name
        breaks = ", ".join(self.effect.breaks if self.effect else ())
        return f"{told} (rule broken: {breaks})" if breaks else told


@dataclass(frozen=True)
class Draft:
    system: System
    pack: Pack
    design: Design

    @classmethod
    def of(cls, vessel: Vessel, form: Form) -> Self:
        """An edit that cannot be made is left out, since the preview says what is wrong with it."""
        orders = single_orders(form, vessel)
        for row in sent_rows(form, vessel.catalogue):
            with suppress(Refusal):
                row.add_to(orders)
        draft = cls(vessel.system, vessel.pack, vessel.ship.design)
        each_alone = [Orders(removals=[order]) for order in orders.removals]
        for step in each_alone + [Orders([order]) for order in orders.fits]:
            with suppress(Refusal):
                made = plan(draft.system, draft.pack, draft.design, step.fits, step.removals)
                draft = replace(draft, design=made.design)
        return draft

    @property
    def catalogue(self) -> Catalogue:
        return self.system.catalogue(self.pack, self.design)

    def without(self, *keys: str) -> Self:
        return replace(self, design={k: v for k, v in self.design.items() if k not in keys})

    def without_one(self, name: str, value: str) -> Self:
        like = (k for k, v in self.design.items() if (part_name(k), v) == (name, value))
        return self.without(next(like, ""))

    def fitted(self, name: str, value: str) -> Self | None:
        """`None` if the part cannot have that value."""
        try:
            made = plan(self.system, self.pack, self.design, [Order(name, value)])
        except Refusal:
            return None
        return replace(self, design=made.design)

    def effect(self, name: str, value: str) -> Effect | None:
        if (after := self.fitted(name, value)) is None:
            return None
        return self.effect_of(after, name)

    def effect_of(self, after: Self, name: str) -> Effect | None:
        try:
            return effect(self.system, self.pack, self.design, after.design, name)
        except Refusal:
            return None
