"""What must hold of the money and the cargo after each step."""

from collections import Counter
from fractions import Fraction

from beancount_check import assert_beancount_agrees
from keelbook.domain.accounts.postings import Balances
from keelbook.domain.values.dates import add_days
from keelbook.projections.tables.tallies import period

from .checks import check


def some_day(game):
    return add_days(game.copy.reports["today", ""].date, -game.dice.randrange(90))


@check
def all_accounts_sum_to_zero_and_are_the_owners_balances(game):
    """On a past day, with each posting made afresh from the events."""
    date, sums = some_day(game), Balances()
    with game.book.reader.history(None) as (history, _, _):
        for story in history.tables.every_story():
            for posting in period(history, story, None, date, history.tables.position).postings:
                sums.add(posting.sides)
    rest = sum(balance for _, balance in sums)
    everyone = game.book.balance(at=date)
    for each in everyone:
        own = [sums.total(each.owner, kind) for kind in ("cash", "loan", "cargo")]
        assert (each.cash, -each.loans, each.cargo, each.owed) == (*own, sums.owed(each.owner))
    assert (rest, sum(each.stakes for each in everyone)) == (0, 0)


@check
def each_cash_book_closes_at_the_balance(game):
    since = some_day(game)
    before = {each.owner: each.cash for each in game.book.balance(at=add_days(since, -1))}
    closing = {each.owner: each.cash for each in game.copy.reports["balance", ""]}
    for whole in game.copy.reports["statement", ""]:
        part = game.book.statement(whole.owner, since=since, owner=True)
        assert (whole.opening, part.opening) == (0, before.get(whole.owner, 0))
        for each in (whole, part):
            moved = sum(entry.amount for entry in each.entries)
            assert each.opening + moved == each.closing == closing[each.owner]
            assert sum(total.amount for total in each.categories) == moved


@check
def no_loan_repays_less_than_is_left_of_it(game):
    for ship in game.book.ships():
        for loan in game.copy.reports["costs", ship].loans:
            assert loan.months_left is None or loan.monthly * loan.months_left >= loan.balance


@check
def cargo_is_conserved(game):
    cost = Counter()
    for ship in game.book.ships():
        tons, sheet = Counter(), game.copy.reports["show", ship]
        with game.book.reader.history(ship) as (history, branch, _):
            for event in history.events(branch):
                if event.type in ("CargoLoaded", "CargoUnloaded"):
                    tons[event.name] += event.tons if event.type == "CargoLoaded" else -event.tons
                lost = [each.amount for each in getattr(event, "harms", ()) if each.kind == "cargo"]
                for percent in [100] if event.type in ("ShipLost", "ShipScrapped") else lost:
                    tons = Counter({name: n * (100 - percent) / 100 for name, n in tons.items()})
        assert {lot.name: Fraction(lot.tons) for lot in sheet.manifest} == +tons
        cost[sheet.owner] += sum(lot.cost for lot in sheet.manifest)
    assert +cost == {e.owner: e.cargo for e in game.copy.reports["balance", ""] if e.cargo}


@check
def beancount_computes_the_same_balances(game):
    assert_beancount_agrees(game.book)
