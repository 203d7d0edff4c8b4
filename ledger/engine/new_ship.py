"""Entering a whole design as one command, whatever it came from."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from keelbook.domain.decisions import building
from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.domain.packs import Pack
from keelbook.domain.packs.overlay import is_own_game
from keelbook.domain.parts import Design, Order
from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.rules.templates import built_in_craft, misprints
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.system import Draft, System
from keelbook.ledger.engine import cautions, inputs
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.outcome import Outcome, outcome
from keelbook.ledger.engine.stamps import Signed, first_stamp
from keelbook.ledger.engine.work import craft_finder, store_pack
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.files.text import read_text
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.sheet import Difference
from keelbook.projections.sheet_building import shown
from keelbook.projections.tables.history import History

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def pack_for(system: System, rules: File | None) -> Pack:
    """The pack that a file of house rules gives, or the system's own if no file is named.

    A file always gives a copy, so `or_the_books` can tell by identity that none was named.
    """
    if rules is None:
        return system.pack
    return copy(house_pack(system, read_text(Path(rules)), str(rules)))


def or_the_books(history: History, system: System, pack: Pack) -> Pack:
    """The book's rules for new ships, if `pack` is there only because no rules were named."""
    return (history.rules_in_use(system.name) or pack) if pack is system.pack else pack


def pack_for_new_ships(book: "Book", system: System, rules: inputs.File | None) -> Pack:
    pack = pack_for(system, rules)
    if rules is not None or not (book.unit_of_work.writer or book.exists()):
        return pack
    with book.reader.tables() as tables:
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
        if pack is system.pack and not source.startswith("template"):
            _must_not_mean_own_game(writer, system)
        self.remarks = () if pack is given else (f"It has the book's rules: {pack.meta['title']}.",)
        self.blank = Vessel(Ship(system=system.name), pack, craft_finder(writer, system, pack))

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
        stamp = first_stamp(writer, signed)
        store_pack(writer, pack, stamp)
        laid_down = ShipLaidDown(
            name=self.name, system=system.name, pack=pack.hash, owner=self.owner, source=self.source
        )
        fitting = building.yard_work(
            self.blank, system.catalogue(pack, design).difference({}, design)
        )
        number = writer.next_number
        events = (laid_down, *preface, *fitting)
        written = writer.record([e.replace(ship=number, branch=number) for e in events], stamp)
        branch = writer.tables.branch_by_id(number)
        sheet = sheet_of(writer.tables, branch)
        result = outcome(writer.tables, branch, written, None, sheet).remarking(*self.remarks)
        return replace(
            result,
            warnings=(*result.warnings, *cautions.leaps(writer.tables, written, writer.today)),
        )

    def compared(self, result: Outcome, draft: Draft) -> Outcome:
        """Add the source's remarks, and the figures that it printed differently from the rules."""
        assessment = self.writer.history.vessel(self.writer.tables.branch(self.name)).assessment
        differences = tuple(
            Difference(name, shown(printed), shown(computed))
            for name, (printed, computed) in misprints(draft.printed, assessment).items()
        )
        return replace(result, misprints=differences, remarks=(*result.remarks, *draft.remarks))


def _must_not_mean_own_game(writer: Writer, system: System) -> None:
    """A ship of the example game is probably a mistake, if the book has a referee's own game."""
    for ship in writer.tables.ships() if system.pack.example else ():
        if ship.system == system.name:
            pack = writer.history.vessel(writer.tables.branch_by_id(ship.id)).pack
            if is_own_game(system.pack, pack):
                raise Refusal(
                    f"{ship.name} is of your own game, {pack.meta['title']}, and no rules are named"
                    " for the new ship.",
                    "Name the game's file once for the whole book, with ",
                    Command("use_rules", system.name, "FILE"),
                    ", or for this ship with ",
                    Option("rules"),
                    ".",
                )


def unused_name(writer: Writer, typed: str, own: int | None = None) -> str:
    name = inputs.handle(typed, "ship's name")
    if writer.tables.ship_id(name) not in (None, own):
        raise Refusal(f"The book already has a ship called {name}.", "Choose another name.")
    return name
