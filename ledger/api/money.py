"""`Book`: statements, earnings and spending, and sales from stores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.accounts.stores import Item
from keelbook.domain.amounts import parse_credits
from keelbook.domain.decisions import financing, supplying
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Option,
)
from keelbook.domain.events import ShipEvent, money
from keelbook.domain.state.timeline import Moment
from keelbook.domain.values.dates import add_months, day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import MaybeSecret, Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.cash_book import CashBook, cash_book
from keelbook.projections.reports.costs import MonthlyCosts, monthly_costs
from keelbook.projections.reports.statement import Statement, closing_date, ship_statement
from keelbook.projections.reports.value import CompanyValue, Valuation, company_value, valuation
from keelbook.projections.tables import postings, stores
from keelbook.projections.tables.tallies import tally

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def costs(book: "Book", ship: str, *, at: At = None) -> MonthlyCosts:
    """The monthly bill: upkeep by the system's rules, the table's own bills, and any loan."""
    with book.reader.history(ship, at) as (history, branch, moment):
        vessel = history.vessel(branch, moment)
        bill = monthly_costs(vessel, closing_date(history, branch, moment))
        return bill if branch.is_main else replace(bill, ship=branch.ref)


def statement(
    book: "Book",
    ship: str,
    *,
    since: str | None = None,
    until: str | None = None,
    at: At = None,
    owner: bool = False,
) -> Statement | CashBook:
    """A ship's bills, payments and profit, or an owner's cash book. It runs to today by default.

    Where a ship and an owner share a name, `owner` says that the owner is meant.
    """
    holder = book.reader.owner_meant(ship, owner)
    with book.reader.history(None if holder else ship, at) as (history, branch, moment):
        tables = history.tables
        first = None if since is None else tables.date(since)
        if until is not None:
            last = tables.date(until)
        else:
            last = tables.date_at(moment) if holder else closing_date(history, branch, moment)
        if not last:
            raise NotFound("Nothing had happened by then.", Command("log"), " lists the entries.")
        if first and day_number(first) > day_number(last):
            raise BadValue(
                f"The period starts on {first}, after its end, {last}.",
                "Mend ",
                Option("since" if until is None else "until"),
                ".",
            )
        if holder:
            return cash_book(history, holder, first, last, moment.event)
        return ship_statement(history, branch, first, last, moment.event)


def labels(book: "Book") -> dict[str, str]:
    """The labels that sums have been given, latest first, each with its category."""
    with book.reader.tables() as tables:
        return postings.labels(tables)


def value(
    book: "Book", ship: str, *, at: At = None, owner: bool = False
) -> Valuation | CompanyValue:
    """What a ship would fetch, or all that an owner has, with its debt and each holder's equity."""
    if company := book.reader.owner_meant(ship, owner):
        with book.reader.tables() as tables:
            return company_value(tables, company, tables.moment(at))
    with book.reader.history(ship, at) as (history, branch, moment):
        vessel = history.vessel(branch, moment)
        date = history.tables.latest_date_from(vessel.ship.date, moment)
        return valuation(branch.ref, vessel, tally(history, branch, moment).dues(), date)


def income(
    book: "Book",
    ship: str,
    amount: Credits,
    label: str = "",
    *,
    category: str = "",
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Record what the ship earned. A label that was used before brings its `category` along."""
    sum_, words = parse_credits(amount, "The income"), inputs.label(label, "label")
    return _book(book, ship, money.IncomeReceived(price=sum_, label=words), category, stamped)


def expense(
    book: "Book",
    ship: str,
    amount: Credits,
    label: str = "",
    *,
    category: str = "",
    every: str | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Record something paid on the spot, such as fuel or a berth.

    With `every`, `month` or `year`, it is a regular bill, which an amount of 0 ends.
    """
    sum_, words = parse_credits(amount, "The expense"), inputs.label(label, "label")
    if every is None:
        return _book(book, ship, money.ExpenseIncurred(price=sum_, label=words), category, stamped)

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Accounts move")
        bill = financing.own_bill(
            work.vessel, sum_, words, every, inputs.label(category, "category")
        )
        if not bill.category:
            bill = bill.replace(category=postings.category_of(writer.tables, words))
        result = act(work, lambda _: [bill])
        if not (own := writer.history.ship(work.branch, Moment(date=work.stamp.date)).bill(words)):
            return result
        due = add_months(own.since, (own.times_due(work.stamp.date) + 1) * own.months)
        return result.remarking(f"It next falls due on {due}.")

    return book.unit_of_work.write(command)


def _book(
    book: "Book",
    ship: str,
    event: money.IncomeReceived | money.ExpenseIncurred,
    category: str,
    stamped: Stamped,
) -> Outcome:
    def decide(work: Work) -> Sequence[ShipEvent]:
        work.only_on_main("Accounts move")
        return [event.replace(category=inputs.category(work.writer.tables, category, event.label))]

    return book.unit_of_work.act(ship, stamped, decide)


def store(book: "Book", keeper: str | None = None, *, gone: bool = False) -> list[Item]:
    """Removed, stripped and spare parts in store. `gone` adds those since sold or fitted."""
    with book.reader.tables() as tables:
        items = stores.in_store(tables, gone=gone)
    return [i for i in items if keeper is None or label_key(i.keeper or "") == label_key(keeper)]


def sell(
    book: "Book",
    item: str,
    *,
    price: Credits | None = None,
    to: str = "",
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Sell a store's item, or `57-1:4` of a lot. With no `price` it is a gift.

    It goes to the store of `to` if that is an owner in the book, or if it is a gift. The sale
    is on the record of the ship that it came from.
    """
    sum_, buyer = inputs.money(price), inputs.label(to, "buyer")
    if sum_ is None and not buyer:
        raise BadValue(
            "A sale needs its price, and a gift its receiver.",
            "Give ",
            Option("price"),
            " or ",
            Option("to"),
            ".",
        )

    def command(writer: Writer) -> Outcome:
        taking = stores.named(writer.tables, item)
        sale = supplying.sell(taking, sum_, buyer, writer.tables.owner_names())
        return act(begin_work(writer, taking.item.from_ship, stamped), lambda _: [sale])

    return book.unit_of_work.write(command)
