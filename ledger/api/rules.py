"""`Book`: catalogues, templates and house rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack, cast

from keelbook.domain.decisions import building
from keelbook.domain.errors import BadPack, BadValue, Command, Option
from keelbook.domain.events.book import RulesChosen
from keelbook.domain.packs import Pack
from keelbook.domain.packs.export import export_rules as rules_text
from keelbook.domain.rules.house_rules import with_settings
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates as built_in_templates
from keelbook.domain.rules.templates import templates_suit
from keelbook.domain.system import System
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.new_ship import pack_for, pack_for_new_ships
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import Stamped, own_stamp
from keelbook.ledger.engine.work import Work, act, begin_work, enter_own, store_pack
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.catalogue import (
    PartEntry,
    TemplateEntry,
    part_entry,
    search,
    template_entries,
)
from keelbook.projections.reports.comparison import Comparison, compare
from keelbook.projections.reports.figures import (
    FigureChange,
    PackFigures,
    figure_changes,
    pack_figures,
)
from keelbook.projections.reports.sheets import sheet_of

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class RulesFile:
    system: str
    pack: str
    """The hash of the pack that `text` loads back to."""
    text: str


@dataclass(frozen=True, kw_only=True)
class Adoption(Outcome):
    figures: tuple[FigureChange, ...]
    """Where the new pack differs from the old, whether or not this ship uses the figure."""
    comparison: Comparison
    """The ship under the old pack and under the new."""


@dataclass(frozen=True)
class Offering:
    parts: list[PartEntry]
    templates: list[str]
    """The keys of those that the rules can build."""


def catalogue(book: "Book", ship: str, *, matching: str | Sequence[str] = ()) -> list[PartEntry]:
    """What this ship or branch may fit, given its hull and under its own pack."""
    with book.reader.history(ship) as (history, branch, _):
        parts = history.vessel(branch).catalogue
    return search(map(part_entry, parts), inputs.several(matching))


def parts(
    system: str, rules: File | None = None, *, matching: str | Sequence[str] = ()
) -> list[PartEntry]:
    """A system's whole catalogue, or the parts that mention every word. It needs no book."""
    rule_system = get_system(system)
    parts = rule_system.catalogue(pack_for(rule_system, rules), {})
    return search(map(part_entry, parts), inputs.several(matching))


def templates(system: str | None = None) -> list[TemplateEntry]:
    """The built-in ships of one system, or of all, under the built-in rules. It needs no book."""
    return [entry for each in _systems(system) for entry in template_entries(each, each.pack)]


def offered_templates(book: "Book", system: str | None = None) -> list[TemplateEntry]:
    """The templates that the book's rules can build, priced and judged by those rules."""
    packs = ((each, pack_for_new_ships(book, each, None)) for each in _systems(system))
    return [entry for each, pack in packs for entry in template_entries(each, pack)]


def offer(
    book: "Book", system: str, rules: File | None = None, *, matching: str | Sequence[str] = ()
) -> Offering:
    """The parts and templates for a new ship: under `rules`, or else the book's own rules."""
    rule_system = get_system(system)
    pack = pack_for_new_ships(book, rule_system, rules)
    parts = search(map(part_entry, rule_system.catalogue(pack, {})), inputs.several(matching))
    suit = templates_suit(rule_system, pack)
    return Offering(parts, [each.key for each in built_in_templates(rule_system) if suit])


def figures(
    book: "Book",
    system: str | None = None,
    *,
    rules: File | None = None,
    ship: str | None = None,
    at: At = None,
    house_only: bool = False,
    matching: str | Sequence[str] = (),
) -> PackFigures:
    """A pack's figures with their origins, or those that everyday words such as `cabin price` find.

    The pack is that for the system's new ships, that under `rules`, or the one that `ship` has.
    """
    pack = _pack(book, system, rules, ship, at)
    return pack_figures(pack, inputs.several(matching), house_only=house_only)


def export_rules(
    book: "Book",
    system: str | None = None,
    *,
    rules: File | None = None,
    ship: str | None = None,
    at: At = None,
    house_only: bool = False,
) -> RulesFile:
    """The pack that `figures` lists, as a commented file of house rules to fill in."""
    pack = _pack(book, system, rules, ship, at)
    return RulesFile(pack.system, pack.hash, rules_text(pack, house_only=house_only))


def adopt(
    book: "Book",
    ship: str,
    rules: File | None = None,
    *,
    settings: str | Sequence[str] = (),
    built_in: bool = False,
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Adoption:
    """Judge a ship by a file of house rules from now on, or with `None` by the built-in pack.

    They replace any house rules that it had. Its price and legality may change; `paid` cannot.
    `settings` such as `retrofit.terms=graded` are laid over the file, or over the `built_in`
    pack, or else over the rules that the ship has.
    """

    def command(writer: Writer) -> Adoption:
        work = begin_work(writer, ship, stamped)
        pack = pack_for(work.vessel.system, rules)
        if lines := inputs.several(settings):
            base = pack if rules is not None or built_in else work.vessel.pack
            pack = with_settings(work.vessel.system, base, lines)
        return _adopt(work, pack)

    return cast(Adoption, book.unit_of_work.write_or_quote(command, quote))


def use_rules(
    book: "Book",
    system: str,
    rules: File | None = None,
    *,
    settings: str | Sequence[str] = (),
    built_in: bool = False,
    all: bool = False,
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> BookOutcome:
    """Give a system's new ships these rules unless they name others. `None` is the built-in.

    `settings` such as `retrofit.terms=graded` are laid over the file, or over the `built_in`
    pack, or else over the rules in use. With `all`, every ship of that system that is not scrapped
    follows in the same command, or none does. Given settings alone, each keeps its other figures.
    """
    rule_system, lines = get_system(system), tuple(inputs.several(settings))
    named = pack_for(rule_system, rules)
    on_top = bool(lines) and rules is None and not built_in

    def command(writer: Writer) -> BookOutcome:
        stamp, in_use = own_stamp(writer, stamped), writer.history.rules_in_use(rule_system.name)
        pack = in_use if on_top and in_use else named
        pack = with_settings(rule_system, pack, lines) if lines else pack
        chosen = RulesChosen(system=rule_system.name)
        if rules is not None or pack is not rule_system.pack:
            chosen = chosen.replace(pack=pack.hash, title=pack.meta["title"], settings=lines)
        others = _on_other_rules(writer, pack)
        adopting = dict.fromkeys(others if all else (), pack)
        if on_top:
            adopting = _each_with_settings(writer, list(adopting), lines)
        if not adopting and chosen.pack == (in_use.hash if in_use else None):
            return BookOutcome(False, (), remarks=() if all else _left_behind(others))
        store_pack(writer, pack, stamp)
        on_the_day: Stamped = {**stamped, "date": stamp.date}

        def each() -> list[Outcome | BookOutcome]:
            entry = enter_own(writer, [chosen], stamp)
            return [
                entry,
                *(_adopt(begin_work(writer, s, on_the_day), new) for s, new in adopting.items()),
            ]

        result = BookOutcome.of(writer.as_one(each))
        return result if all else replace(result, remarks=_left_behind(others))

    creating = rules is not None or bool(lines)
    result = book.unit_of_work.write(command, dry_run=quote, creating=creating)
    ships = tuple(replace(ship, recorded=not quote) for ship in result.ships)
    return replace(result, recorded=result.recorded and not quote, ships=ships)


def _systems(system: str | None) -> list[System]:
    return [get_system(name) for name in (SYSTEM_NAMES if system is None else [system])]


def _pack(book: "Book", system: str | None, rules: File | None, ship: str | None, at: At) -> Pack:
    if ship is None:
        if system is None:
            raise BadValue(
                "No rules are named.",
                f"Name a system ({', '.join(SYSTEM_NAMES)}), or give ",
                Option("ship"),
                ".",
            )
        if at is not None:
            raise BadValue(
                "Only a ship's rules have a past.",
                "Add ",
                Option("ship"),
                ", or leave the moment out.",
            )
        return pack_for_new_ships(book, get_system(system), rules)
    if rules is not None:
        raise BadValue(
            "Both a ship and a file of rules are named.",
            "Give one. ",
            Command("adopt", Option("quote", True)),
            " compares them.",
        )
    with book.reader.history(ship, at) as (history, branch, moment):
        pack = history.vessel(branch, moment).pack
    if system is not None and (named := get_system(system).name) != pack.system:
        raise BadValue(f"{branch.ref} is a {pack.system} ship, not {named}.", "Name that system.")
    return pack


def _adopt(work: Work, pack: Pack) -> Adoption:
    writer = work.writer
    building.check_covers(pack, work.vessel)
    old, before = writer.history.vessel(work.branch), sheet_of(writer.tables, work.branch)
    if events := building.adopt(work.vessel, pack):
        store_pack(writer, pack, work.stamp)
    result = act(work, lambda _: events)
    new = writer.history.vessel(work.branch)
    return Adoption(
        **vars(result),
        figures=figure_changes(work.vessel.pack, pack),
        comparison=compare(old, new, before, result.sheet),
    )


def _on_other_rules(writer: Writer, pack: Pack) -> list[str]:
    tables = writer.tables
    return [
        ship.name
        for ship in tables.ships()
        if ship.system == pack.system
        and ship.status != "scrapped"
        and writer.history.ship(tables.branch_by_id(ship.id)).pack != pack.hash
    ]


def _each_with_settings(
    writer: Writer, ships: Sequence[str], settings: Sequence[str]
) -> dict[str, Pack]:
    """Each ship's own pack with the settings laid over it, where they change it."""
    changed: dict[str, Pack] = {}
    by_hash: dict[str, Pack] = {}
    for ship in ships:
        vessel = writer.history.vessel(writer.tables.branch(ship))
        old = vessel.pack
        if old.hash not in by_hash:
            try:
                by_hash[old.hash] = with_settings(vessel.system, old, settings)
            except BadPack as error:
                raise error.within(f"{ship} has rules of its own", BadPack) from None
        if by_hash[old.hash].hash != old.hash:
            changed[ship] = by_hash[old.hash]
    return changed


def _left_behind(ships: Sequence[str]) -> tuple[str, ...]:
    more = f" and {len(ships) - 8:,} more" if len(ships) > 8 else ""
    return (f"Still on other rules: {', '.join(ships[:8])}{more}.",) if ships else ()
