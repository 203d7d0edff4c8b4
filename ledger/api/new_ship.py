"""Entering a whole design as one command, whatever it came from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from keelbook.domain.decisions import building
from keelbook.domain.errors import Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Order
from keelbook.domain.rules.templates import built_in_craft, misprints
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import Draft, System
from keelbook.ledger.api import inputs
from keelbook.ledger.api.packs import or_the_books, pack_for
from keelbook.ledger.engine.outcome import Outcome, outcome
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.engine.writer import Signed, Writer
from keelbook.projections.sheet import Difference
from keelbook.projections.sheet_building import shown
from keelbook.projections.tables.history import History


class BooksRules(UnitOfWork):
    """For commands that need a new ship's pack before anything is written, or with no book."""

    def _for_new_ships(self, system: System, rules: inputs.File | None) -> Pack:
        pack = pack_for(system, rules)
        if rules is not None or not (self._writer or self.exists()):
            return pack
        with self._reading() as tables:
            return or_the_books(History(tables), system, pack)


class NewShip:
    """A ship about to enter the book. Given its system's own pack, it takes the book's rules."""

    def __init__(
        self,
        writer: Writer,
        system: System,
        pack: Pack,
        name: str,
        owner: str | None,
        source: str = "",
    ) -> None:
        self.writer, self.source = writer, source
        self.name = unused_name(writer, name)
        self.owner = inputs.label(owner, "owner") or None
        given, pack = pack, or_the_books(writer.history, system, pack)
        self.remarks = () if pack is given else (f"It has the book's rules: {pack.meta['title']}.",)
        self.blank = Vessel(Ship(system=system.name), pack, writer.craft_finder(system, pack))

    def drawn(
        self, orders: Sequence[str | Order], over: Design | None = None, *, built_in: bool = False
    ) -> Design:
        vessel = self.blank.drawn(over or {})
        if built_in:
            vessel = replace(vessel, find_craft=partial(built_in_craft, vessel.system, vessel.pack))
        return vessel.plan(orders).design

    def lay(self, design: Design, signed: Signed, preface: Sequence[ShipEvent] = ()) -> Outcome:
        """Write the ship as one command of ordinary events."""
        writer, system, pack = self.writer, self.blank.system, self.blank.pack
        stamp = writer.first_stamp(signed)
        writer.store(pack, stamp)
        laid_down = ShipLaidDown(
            name=self.name, system=system.name, pack=pack.hash, owner=self.owner, source=self.source
        )
        fitting = building.yard_work(
            self.blank, system.catalogue(pack, design).difference({}, design)
        )
        number = writer.next_number
        written = writer.record([laid_down, *preface, *fitting], stamp, number, number)
        branch = writer.tables.branch_by_id(number)
        sheet = sheet_of(writer.tables, branch)
        return outcome(writer.tables, branch, written, None, sheet).remarking(*self.remarks)

    def compared(self, result: Outcome, draft: Draft) -> Outcome:
        """Add what the design's source printed otherwise, or had to say."""
        assessment = self.writer.history.vessel(self.writer.tables.branch(self.name)).assessment
        differences = tuple(
            Difference(name, shown(printed), shown(computed))
            for name, (printed, computed) in misprints(draft.printed, assessment).items()
        )
        return replace(result, misprints=differences, remarks=(*result.remarks, *draft.remarks))


def unused_name(writer: Writer, typed: str, own: int | None = None) -> str:
    name = inputs.handle(typed, "ship's name")
    if writer.tables.ship_id(name) not in (None, own):
        raise Refusal(f"The book already has a ship called {name}.", "Choose another name.")
    return name
