"""What must hold after each step. To add a check, write it under `@check`."""

import re
from pathlib import Path

import pytest

from keelbook.domain.errors import Command
from keelbook.ledger import Clash, Refusal

from ..campaign import call
from .copies import HIDDEN, EventNumber
from .reports import (
    ASKED_AT_THE_END,
    as_they_stand,
    assert_same,
    documents,
    in_any_copy,
    reports,
)

CHECKS = []
MOST_WAYS_OUT = 5


def check(function):
    CHECKS.append(function)
    return function


def check_the_step(game):
    head = game.book.head()
    game.before, game.copy.reports = game.copy.reports, reports(game.book)
    for each in CHECKS:
        each(game)
    assert game.book.head() == head, "a report has written"


def on_trial(game, commands):
    return game.book.batch(commands, dry_run=True, one_act=False)


@check
def every_report_and_export_can_be_made(game):
    """The referee's reports are made already. Exports are of each line whose reports changed."""
    now, players = game.copy.reports, game.copy.players
    told = reports(players)
    for ref in now["ships", ""]:
        if now["log", ref] != game.before.get(("log", ref)):
            documents(game.book, ref)
            told |= documents(players, ref)
    assert HIDDEN not in repr(told)


@check
def the_site_is_that_of_the_twin(game):
    def site(book, folder):
        published = book.publish(folder)
        assert not published.left_out
        return {page.name: page.read_bytes().decode() for page in Path(folder).iterdir()}

    ours, twins = site(game.book, "site"), site(game.copy.twin, "twin-site")
    assert_same(ours, twins)
    assert ours == twins


@check
def undo_restores_every_report_and_redo_brings_it_back(game):
    """After a step that was itself an undo, the two change places."""
    if not game.acts:
        assert_same(game.copy.reports, game.before)
        return
    last = game.acts[-1]
    back, forth = call("undo"), call("redo")
    if last.method in ("undo", "redo"):
        # It may have changed the name that it was given.
        ref = last.arguments[0] and f"{game.copy.outcome.ship}@{game.copy.outcome.branch}"
        inverse = "redo" if last.method == "undo" else "undo"
        back, forth = call(inverse, ref and ref.removesuffix("@main")), last

    def there_and_back(book):
        for command, expected in ((back, game.before), (forth, game.copy.reports)):
            for _ in game.acts:
                command(book)
            assert_same(as_they_stand(reports(book)), as_they_stand(expected))

    on_trial(game, there_and_back)


@check
def pay_pays_what_show_calls_overdue(game):
    """In the open, that is what the players' sheet says on the referee's today."""
    today = game.copy.reports["today", ""].date
    for ship in game.book.ships():
        overdue = game.copy.reports["show", ship].arrears
        known = game.copy.players.show(ship, at=today).arrears
        if not (overdue or known):
            with pytest.raises(Refusal):
                on_trial(game, call("pay", ship))
        if overdue and known:
            assert paid(game, ship, secret=False) == (known, max(overdue - known, 0))
        if overdue and overdue != known:
            assert paid(game, ship, secret=True) == (overdue, 0)


def paid(game, ship, secret):
    """The sum that `pay` pays, and what is overdue afterwards."""

    def pay(book):
        book.pay(ship, secret=secret)
        before = game.copy.reports["statement", ship].paid
        return book.statement(ship).paid - before, book.show(ship).arrears

    return on_trial(game, pay)


@check
def a_craft_aboard_shares_its_carriers_owner_and_fate(game):
    afloat = ("in service", "retired")
    fleet = {each.ship: each for each in game.copy.reports["fleet", ""] if each.status in afloat}
    for carrier in fleet.values():
        with game.book.reader.history(carrier.ship) as (history, branch, _):
            crafts = map(history.tables.branch_by_id, history.ship(branch).crafts)
            aboard = [craft.ship_name for craft in crafts]
        for name in aboard:
            assert name in fleet, f"{name} is aboard {carrier.ship}, but is not afloat"
            assert (fleet[name].owner, fleet[name].aboard) == (carrier.owner, carrier.ship)


def copies_that_pull_from_each_other_agree(game):
    """A refusal's way out is followed, until both have pulled and neither has anything new."""
    first = game.copy
    second = game.there if first is game.here else game.here
    promised = False
    for _ in range(MOST_WAYS_OUT):
        try:
            for ours, theirs in ((first, second), (second, first)):
                game.script.append(f"{ours.name}.pull({theirs.name})")
                ours.pull(theirs)
            break
        except Clash as clash:
            game.script[-1] = f"# {game.script[-1]}: {clash}".replace("\n", "\n# ")
            assert not promised, "the way out did not work"
            promised = follow(game, clash, ours, theirs)
    else:
        pytest.fail("the ways out lead nowhere")
    game.copy, game.acts = first, []
    for copy in game.copies:
        copy.reports = reports(copy.book)
    assert_same(*(in_any_copy(as_they_stand(copy.reports)) for copy in game.copies))
    assert not first.book.pull(second.file).recorded


def follow(game, clash, ours, theirs):
    """Do just what the refusal says. Return whether that must be the last of it."""
    advised = {step.name for step in clash.remedy if isinstance(step, Command)}
    game.wrote[f"way out by {' or '.join(sorted(advised))}"] += 1
    if advised == {"restore"}:
        game.script.append(f"{theirs.name}.restore({ours.name}, replace=True)")
        theirs.replace_with(ours)
        return True
    if advised == {"revert"}:
        numbers = ((ours, clash.figures["revert_here"]), (theirs, clash.figures["revert_there"]))
        steps = [(copy, call("revert", EventNumber(n))) for copy, own in numbers for n in own]
    else:
        steps = [(ours, _renaming(game, clash, ours))]
    for game.copy, command in steps:
        game.script.append(f"book = {game.copy.name}")
        assert game.write(game.stamped(command)), "the way out is refused"
    return advised == {"revert"}


def _renaming(game, clash, copy):
    name = re.search(r"two (ships|branches) would be called (.*)", str(clash))
    assert name, f"no way out: {clash}"
    if name[1] == "ships":
        return call("rename", name[2], game.name("Apart"))
    refs = [ref for ref in copy.book.ships(branches=True) if ref.endswith(f"@{name[2]}")]
    return call("rename_branch", game.pick(refs), game.name("apart"))


def check_the_end(game):
    for copy in game.copies:
        head = copy.book.head()
        answers = {name: ask(copy.book) for name, ask in ASKED_AT_THE_END.items()}
        assert (answers["verify"].faults, answers["verify"].charge_differences) == ((), ())
        assert copy.book.head() == head, "a report has written"
