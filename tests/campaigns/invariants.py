"""What must hold after every step, and at the end. To add one, write it under its decorator."""

import shutil
from collections import Counter
from decimal import Decimal
from pathlib import Path

from beancount_check import assert_beancount_agrees
from keelbook.domain.parts.lots import pieces_of
from keelbook.ledger import Book

from .model import kinds_of, name_of
from .purses import OUTSIDE
from .wares import Counted

OF_THE_BOOK, AGAINST_THE_MODEL, AT_THE_END = [], [], []

COMES_FROM = {
    "fitted": {"in store"},
    "given": {"in store"},
    "sold": {"in store", "aboard"},
    **dict.fromkeys(
        ("built", "bought", "salvaged", "standard fit", "left by stripping"), frozenset([None])
    ),
}
"""Where a thing must be for each step of its life. For any other, it is aboard that ship."""


def among(invariants):
    return lambda check: invariants.append(check) or check


def check_the_book_alone(game):
    for check in OF_THE_BOOK:
        check(game)


def check_the_step(game):
    for check in (*AGAINST_THE_MODEL, *OF_THE_BOOK):
        check(game)


def vessel_of(game, line):
    with game.book.reader.history(line.ref) as (history, branch, moment):
        return history.vessel(branch, moment)


def units_in(thing, count):
    """`T18-3.7` and 2 are the seventh and eighth of lot `T18-3`."""
    lot, _, first = thing.partition(".")
    return [(lot, Decimal(first or 1) + place) for place in range(int(count))]


def two_spellings_give_one_result(game, one, other):
    def result(outcome):
        stored = [(item.part, item.value, item.damaged, item.things) for item in outcome.stored]
        return outcome.sheet, outcome.credits, outcome.points, outcome.days, stored

    assert game.imagine(one, then=result) == game.imagine(other, then=result), str(other)
    game.tally["respelt"] += 1


@among(OF_THE_BOOK)
def the_design_is_what_the_things_add_up_to(game):
    for line in game.lines.values():
        vessel = vessel_of(game, line)
        design, things = vessel.ship.design, vessel.ship.things
        for key in {*design, *things}:
            if (part := vessel.catalogue[key]).nature != "paper":
                assert pieces_of(things.get(key, ())) == part.pieces(design.get(key)), (
                    line.ref,
                    key,
                )
        units = [unit for each in things.values() for t in each for unit in units_in(t.id, t.units)]
        assert len(units) == len(set(units)), f"a thing is aboard {line.ref} twice"


@among(OF_THE_BOOK)
def each_thing_is_in_exactly_one_place(game):
    """Every life in the `trace` view is unbroken, and ends where the ships and `store` say."""
    places = {}
    for row in game.book.query("SELECT * FROM trace ORDER BY day, event").rows:
        for unit in units_in(row["thing"], row["units"]):
            place, where = places.get(unit, (None, None))
            assert place in COMES_FROM.get(row["what"], {"aboard"}), (row, place)
            assert place != "aboard" or where == row["ship"], row
            wheres = {"aboard": row["ship"], "in store": row["item"]}
            places[unit] = row["place"], wheres.get(row["place"])
    held = Counter(
        (unit, ("aboard", line.ref))
        for line in game.mains
        for things in vessel_of(game, line).ship.things.values()
        for thing in things
        for unit in units_in(thing.id, thing.units)
    )
    assert held == Counter(pair for pair in places.items() if pair[1][0] == "aboard")
    shelved = {unit: where for unit, (place, where) in places.items() if place == "in store"}
    items = game.book.store()
    assert sorted(item.item for item in items) == sorted(set(shelved.values()))
    for item in items:
        assert {shelved.get(units_in(thing, 1)[0]) for thing in item.things} == {item.item}
    game.places = places


@among(OF_THE_BOOK)
def trace_agrees_with_the_store_and_the_view(game):
    if not (items := game.book.store(gone=True)):
        return
    item = items[game.step % len(items)]
    trace = game.book.trace(item.item)
    units = {unit: now for now in trace.now for unit in units_in(now.thing, now.count)}
    for unit, now in units.items():
        assert (now.place, now.ship or now.item) == game.places[unit]
    left = [now for now in trace.now if now.item == item.item]
    kept = [each for each in items if each.item == item.item and each.status == "in store"]
    assert [(each.keeper, each.damaged) for each in kept] == [
        (keeper, any(now.hits for now in left)) for keeper in {now.owner for now in left}
    ]
    lots = ", ".join({f"'{lot}'" for lot, _ in units})
    rows = game.book.query(f"SELECT * FROM trace WHERE lot IN ({lots})").rows
    assert {(step.event, step.what, step.ship, step.owner) for step in trace.steps} == {
        (row["event"], row["what"], row["ship"], row["owner"])
        for row in rows
        if units.keys() & set(units_in(row["thing"], row["units"]))
    }


@among(AGAINST_THE_MODEL)
def every_ship_and_branch_is_as_in_the_model(game):
    for line in game.lines.values():
        ship, sheet = game.ship(line), game.book.show(line.ref)
        fitted = ((game.yard.get(each.part), each) for each in sheet.parts)
        design = {each.part: ware.read(each.value) for ware, each in fitted if ware}
        assert {key: kinds for key, kinds in design.items() if kinds} == {
            key: ship.kinds(key) for key in ship.aboard
        }, line.ref
        assert (sheet.owner, sheet.paid) == (ship.owner, ship.paid), line.ref
        hit = Counter((k, u.kind) for k, units in ship.aboard.items() for u in units if u.damaged)
        assert {each.part for each in sheet.damage} == {key for key, _ in hit}, line.ref
        for key, things in vessel_of(game, line).ship.things.items():
            units = sum(thing.units * thing.hits for thing in things)
            assert units == sum(n for (at, _), n in hit.items() if at == key), (line.ref, key)
        assert lost(game, sheet) == Counter(
            (name_of(wreck.key), kind) for wreck in ship.wrecks for kind in wreck.kinds
        ), line.ref


def lost(game, sheet):
    kinds = Counter()
    for name, _, value in (told.partition("=") for told in sheet.destroyed):
        kinds.update((name, kind) for kind in loose(game.yard[name], value))
    return kinds


def loose(ware, value):
    """The kinds in a wreck or an item, which may be weapons without their mount."""
    if isinstance(ware, Counted) or not value.startswith("+"):
        return ware.read(value)
    runs = (
        run.rpartition("x") if run[0].isdigit() else (1, "", run) for run in value.split("+")[1:]
    )
    return sorted(f"+{name}" for times, _, name in runs for _ in range(int(times)))


@among(AGAINST_THE_MODEL)
def the_stores_are_as_in_the_model(game):
    assert {
        item.item: (item.part, loose(ware, item.value), item.count, item.damaged, item.keeper)
        for item in game.book.store()
        if (ware := game.yard.get(item.part))
    } == {
        number: (i.part, kinds_of(i.units), i.count, any(u.damaged for u in i.units), i.keeper)
        for number, i in game.stores().items()
        if i.units
    }


def but_zeros(sums):
    return {key: amount for key, amount in sums.items() if amount}


@among(AGAINST_THE_MODEL)
def every_credit_that_leaves_one_purse_reaches_another_or_the_outside_world(game):
    balances, cash, loans = game.book.balance(), Counter(), Counter()
    for ship in map(game.ship, [*game.mains, game.own]):
        cash.update(ship.business.cash)
        loans[ship.owner] += ship.business.run_to(game.day(balances[0].date), ship.owner).borrowed()
    assert sum(each.cash for each in balances) == -cash.pop(OUTSIDE)
    assert but_zeros({each.owner: each.cash for each in balances}) == but_zeros(cash)
    assert but_zeros({each.owner: each.loans for each in balances}) == but_zeros(loans)


@among(AGAINST_THE_MODEL)
def the_stakes_and_crews_are_as_in_the_model(game):
    for line in game.mains:
        ship, business = vessel_of(game, line).ship, game.ship(line).business
        assert ship.stakes == business.stakes
        assert {hand.name: hand.salary for hand in ship.crew} == business.crew


@among(AT_THE_END)
def owners_owe_their_upkeep_salaries_and_instalments(game):
    """All upkeep but hired hands' pay is the book's figure: the model knows no system's rules."""
    balances, owed = game.book.balance(), Counter()
    for line in game.mains:
        ship, date = game.ship(line), balances[0].date
        business = ship.business.run_to(game.day(date), ship.owner)
        owed.update(business.billed)
        owed.update(business.salaries)
        for entry in game.book.statement(line.ref, until=date).entries:
            if entry.category == "upkeep" and "(pilot)" not in entry.label:
                owed[entry.owner] += entry.due
        assert {hand.name: hand.salary for hand in game.book.crew(line.ref)} == business.crew
        value = game.book.value(line.ref)
        assert {stake.holder: stake.shares for stake in value.stakes} == business.stakes
        assert not value.stakes or sum(stake.equity for stake in value.stakes) == value.equity
    assert but_zeros({each.owner: each.owed for each in balances}) == but_zeros(owed)


@among(AT_THE_END)
def beancount_finds_the_same_balances(game):
    assert_beancount_agrees(game.book)


@among(AT_THE_END)
def the_past_reads_as_it_was_told(game):
    for ref, event, sheet in game.sheets:
        assert game.book.show(ref, at=event) == sheet


@among(AT_THE_END)
def sheet_log_price_and_fleet_agree(game):
    fleet = {entry.ship: (entry.price, entry.paid) for entry in game.book.fleet()}
    for ref in game.lines:
        sheet, trail = game.book.show(ref), game.book.price(ref)
        figures = (sheet.price, sheet.paid)
        sums = tuple(sum(line.amount for line in bill) for bill in (trail.lines, trail.payments))
        assert figures == sums == (trail.price, trail.paid) == fleet.get(ref, figures)
        assert sum(e.credits or 0 for e in game.book.log(ref) if e.counts) == sheet.paid


@among(AT_THE_END)
def blame_knows_what_is_aboard_and_what_has_gone(game):
    for line in game.mains:
        lots = game.book.blame(line.ref, gone=True)
        gone = {(lot.part, lot.gone.event) for lot in lots if lot.gone}
        for entry in game.book.log(line.ref):
            for change in entry.changes if entry.counts else ():
                assert change.after is not None or (change.part, entry.number) in gone
        there = {lot.part for lot in lots if not lot.gone and game.yard.get(lot.part)}
        assert there == set(game.ship(line).aboard)


@among(AT_THE_END)
def the_accounts_hold_what_was_paid(game):
    for line in game.mains:
        statement = game.book.statement(line.ref)
        hull = {entry.number for entry in game.book.log(line.ref) if entry.credits is not None}
        spent = sum(e.paid - e.received for e in statement.entries if e.event in hull)
        assert spent == game.ship(line).paid
        assert statement.owed == statement.due - statement.paid


@among(AT_THE_END)
def the_book_verifies_and_its_tables_are_disposable(game):
    def answers(book):
        asked = (book.show, book.price, book.log, book.blame, book.title, book.statement)
        told = [ask(ref) for ref in game.lines for ask in asked]
        return told, book.store(gone=True), book.fleet(), book.balance()

    report, before = game.book.verify(), answers(game.book)
    assert (report.faults, report.charge_differences) == ((), ())
    game.book.rebuild()
    assert answers(game.book) == before
    if isinstance(game.location, Path):
        game.book.close()
        with Book(shutil.copy(game.location, "alone.keelbook")) as copy:
            assert answers(copy) == before
