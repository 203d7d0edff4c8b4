"""`Book`: laying ships down and bringing them into service."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.decisions import altering, building
from keelbook.domain.decisions.supplying import plan_job
from keelbook.domain.errors import BadValue, Command, NotFound, Option, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.yard import DiceRolled
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import Template, find_template, templates, templates_suit
from keelbook.domain.system import Draft, System
from keelbook.domain.values.dice import Dice
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits, File
from keelbook.ledger.engine.new_ship import NewShip, or_the_books, pack_for
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import Signed, Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def new(
    book: "Book",
    name: str,
    *settings: str,
    system: str | None = None,
    template: str | None = None,
    owner: str | None = None,
    rules: File | None = None,
    **signed: Unpack[Signed],
) -> Outcome:
    """Lay down a ship: `new("Kestrel", "scale=4", system="points")`.

    With a `template`, the settings alter it. `rules` is a file of house rules, in the place
    of any that `use_rules` has given the book.
    """
    rule_system, found = _starting_point(system, template)
    pack = pack_for(rule_system, rules)
    draft = found.draft(rule_system) if found else Draft(name, ())
    source = f"template {found.key}" if found else ""

    def command(writer: Writer) -> Outcome:
        new_ship = NewShip(writer, rule_system, pack, name, owner, source)
        if found and not templates_suit(rule_system, new_ship.blank.pack):
            raise NotFound(
                f"{found.key} is a ship of the example game, not of yours.",
                "Name a hull instead, or copy a ship with ",
                Command("clone"),
                ".",
            )
        # A template's craft are the built-in ones, whatever the book's ships are called.
        design = new_ship.drawn(draft.orders, built_in=True) if found else {}
        result = new_ship.lay(new_ship.drawn(settings, design), signed)
        result = result if settings else new_ship.compared(result, draft)
        return result.remarking(*_chosen(rule_system, found)) if found and not system else result

    return book.unit_of_work.write(command, creating=True)


def roll(
    book: "Book",
    name: str | None = None,
    *,
    system: str,
    size: str | None = None,
    seed: int | None = None,
    owner: str | None = None,
    rules: File | None = None,
    **signed: Unpack[Signed],
) -> Outcome:
    """Roll up a ship on its system's tables. The seed and the dice go on the record.

    `size`, such as `S3` or a frame's Scale, is taken in the place of a rolled one.
    """
    rule_system = get_system(system)
    pack = pack_for(rule_system, rules)
    chosen = inputs.count(seed, "The seed", 2**53)
    chosen = secrets.randbelow(1_000_000) if chosen is None else chosen

    def command(writer: Writer) -> Outcome:
        dice = Dice(chosen)
        figures = or_the_books(writer.history, rule_system, pack)
        if size is None:
            draft = rule_system.roll(figures, dice)
        else:
            draft = rule_system.roll_of_size(figures, dice, str(size))
        new_ship = NewShip(writer, rule_system, pack, name or _free(writer, draft.name), owner)
        rolled = DiceRolled(seed=chosen, rolls=tuple(dice.rolls))
        return new_ship.compared(
            new_ship.lay(new_ship.drawn(draft.orders), signed, [rolled]), draft
        )

    return book.unit_of_work.write(command, creating=True)


def clone(
    book: "Book",
    ship: str,
    name: str,
    *,
    at: At = None,
    owner: str | None = None,
    **signed: Unpack[Signed],
) -> Outcome:
    """Lay down a sister ship: the same design and pack, at the yard, with no past."""

    def command(writer: Writer) -> Outcome:
        branch = writer.tables.branch(ship)
        model = writer.history.vessel(branch, writer.tables.moment(at, branch.ship))
        source = f"sister ship {branch.ref}"
        new_ship = NewShip(
            writer, model.system, model.pack, name, owner or model.ship.owner, source
        )
        return new_ship.lay(model.ship.design, signed)

    return book.unit_of_work.write(command)


def fit(book: "Book", ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Fit parts at the yard, legal or not: `speed=3` sets, `speed=+1` adds, `speed` adds one.

    On a what-if branch of a ship in service, it is a retrofit that no violation stops.
    """
    inputs.at_least_one(parts, "fit")

    def decide(work: Work) -> Sequence[ShipEvent]:
        if altering.way(work.vessel) == "retrofitting":
            work.vessel.must_be("yard", to="redraw")
        return altering.alter(work.vessel, plan_job(work.vessel, parts, ()), building.Terms())

    return book.unit_of_work.act(ship, stamped, decide)


def commission(
    book: "Book",
    ship: str,
    *,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Pay the yard's invoice and enter service. It also brings back a retired ship."""
    terms = inputs.terms(price, days, yard, place, waive)
    return book.unit_of_work.act(
        ship, stamped, lambda work: building.commission(work.vessel, terms)
    )


def acquire(
    book: "Book",
    name: str,
    *settings: str,
    price: Credits,
    condition: str = "",
    age: int | None = None,
    seller: str = "",
    place: str = "",
    system: str | None = None,
    template: str | None = None,
    owner: str | None = None,
    rules: File | None = None,
    waive: str | Sequence[str] = (),
    **signed: Unpack[Signed],
) -> Outcome:
    """Enter a ship that was bought used, with no yard invoice.

    Give its `system` and settings, or a `template`, or draw it first with `new` and `fit`.
    """
    terms = inputs.terms(price, place=place, waive=waive)
    purchase = partial(
        building.acquire,
        terms=terms,
        condition=inputs.label(condition, "condition"),
        age=inputs.count(age, "The age in years", 10_000),
        seller=inputs.label(seller, "seller"),
        owner=inputs.label(owner, "owner") or None,
    )
    drawn_here = bool(system or template or settings or rules)

    def command(writer: Writer) -> Outcome:
        remarks: tuple[str, ...] = ()
        if drawn_here:
            start = {"system": system, "template": template, "owner": owner}
            remarks = book.new(name, *settings, **start, rules=rules, **signed).remarks
        result = act(
            begin_work(writer, name, Stamped(**signed, backdate=False)),
            lambda work: purchase(work.vessel),
        )
        warnings = tuple(dict.fromkeys([*result.sheet.warnings, *result.warnings]))
        return replace(result, warnings=warnings).remarking(*remarks)

    return book.unit_of_work.write(command, creating=drawn_here)


def _free(writer: Writer, name: str) -> str:
    """The rolled name, numbered if the book has it already."""
    candidate, number = name, 1
    while writer.tables.ship_id(candidate) is not None:
        number += 1
        candidate = f"{name} {number}"
    return candidate


def _starting_point(system: str | None, template: str | None) -> tuple[System, Template | None]:
    if system is not None:
        chosen = get_system(system)
        return chosen, None if template is None else find_template(chosen, template)
    if template is None:
        raise BadValue(
            "The ship has no system.",
            "Give ",
            Option("system"),
            f" ({', '.join(SYSTEM_NAMES)}), or ",
            Option("template"),
            ".",
        )
    every = [(each, t) for each in map(get_system, SYSTEM_NAMES) for t in templates(each)]
    found = [pair for pair in every if pair[1].answers_to(template)]
    found = [pair for pair in found if pair[1].key == template] or found
    if len(found) > 1:
        systems = [each.name for each, _ in found]
        cause = f"More than one system has {quoted(template)}: {', '.join(systems)}."
        raise BadValue(cause, "Choose with ", Option("system", systems[0]), ".", systems=systems)
    if not found:
        hint = did_you_mean(template, (t.key for _, t in every))
        raise NotFound(
            f"There is no template {quoted(template)}.", f"{hint} See ", Command("templates"), "."
        )
    return found[0]


def _chosen(system: System, template: Template) -> Iterator[str]:
    """Whoever names no system may have meant a like ship of another."""
    yield f"No system was named, so this is {system.name}'s {template.key}."
    others = (each for each in map(get_system, SYSTEM_NAMES) if each is not system)
    like = [
        f"{t.key} ({each.name})" for each in others for t in templates(each) if t.is_like(template)
    ]
    if like:
        yield f"Like ships of other systems: {', '.join(like)}."
