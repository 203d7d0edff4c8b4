"""`Book`: a ship's bills, loans and earnings, and sales from stores."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.accounts.stores import Item
from keelbook.domain.amounts import credits, parse_credits
from keelbook.domain.decisions import financing, supplying
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Option,
    Remedy,
    did_you_mean,
    quoted,
)
from keelbook.domain.events import ShipEvent, money
from keelbook.domain.state.loans import running
from keelbook.domain.state.timeline import NOW
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine import debts, inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import MaybeSecret, Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.costs import MonthlyCosts, monthly_costs
from keelbook.projections.reports.statement import Statement, accounts, closing_date, ship_statement
from keelbook.projections.reports.title import holdings
from keelbook.projections.reports.value import Valuation, valuation
from keelbook.projections.tables import stores
from keelbook.projections.tables.tallies import tally

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def costs(book: "Book", ship: str, *, at: At = None) -> MonthlyCosts:
    """The monthly bill: upkeep by the system's rules, and any loan."""
    with book.reader.history(ship, at) as (history, branch, moment):
        date = closing_date(history, branch, moment)
        loans = accounts(history, branch, moment, date).instalments
        return monthly_costs(history.vessel(branch, moment), date, loans)


def statement(
    book: "Book", ship: str, *, since: str | None = None, until: str | None = None, at: At = None
) -> Statement:
    """What was due, paid and owed, by owner. It runs to the book's latest date by default."""
    with book.reader.history(ship, at) as (history, branch, moment):
        tables = history.tables
        first = None if since is None else tables.date(since)
        last = closing_date(history, branch, moment) if until is None else tables.date(until)
        if first and day_number(first) > day_number(last):
            raise BadValue(
                f"The period starts on {first}, after its end, {last}.",
                "Mend ",
                Option("until"),
                ".",
            )
        return ship_statement(branch.ref, accounts(history, branch, moment, last), first)


def value(book: "Book", ship: str, *, at: At = None) -> Valuation:
    """What a ship would fetch, line by line, with its debt and each holder's equity."""
    with book.reader.history(ship, at) as (history, branch, moment):
        vessel = history.vessel(branch, moment)
        date = history.tables.latest_date_from(vessel.ship.date, moment)
        return valuation(branch.ref, vessel, tally(history, branch, moment).dues(), date)


_ACCOUNTS = "Accounts move"


def finance(
    book: "Book",
    ship: str,
    model: str = "mortgage",
    *,
    price: Credits | None = None,
    down: Credits | None = None,
    shares: int = 0,
    lender: str = "",
    additional: bool = False,
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take a loan on one of the pack's funding models.

    It replaces any loans still running, whose balances fall due, unless it is `additional`.
    """

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_ACCOUNTS)
        financing.must_be_bought(work.vessel)
        offer = financing.finance(
            work.vessel,
            model,
            price=inputs.money(price),
            down=inputs.money(down, "The down payment"),
            shares=inputs.count(shares, "The number of shares") or 0,
            lender=inputs.label(lender, "lender"),
        )
        loan = financing.signed(work.vessel, offer, work.stamp.date, additional=additional)
        return act(work, lambda _: [loan]).remarking(*_on_signing(work, loan))

    return book.unit_of_work.write_or_quote(command, quote)


def pay(
    book: "Book",
    ship: str,
    amount: Credits | None = None,
    *,
    by: str | None = None,
    settle: bool = False,
    loan: int | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Pay towards the monthly bills: `amount`, or all that is owed. `by` is a former owner.

    `settle` also pays off every loan, or the one numbered `loan`, and ends its instalments.
    """
    sum_ = None if amount is None else parse_credits(amount, "The payment")
    number = inputs.count(loan, "The loan's number")
    if number is not None and not settle:
        raise BadValue("A loan is named only to settle it.", "Add ", Option("settle", True), ".")
    if settle and (sum_ is not None or by is not None):
        raise BadValue(
            "A loan is settled by the ship's owner, for what is left of it.",
            "Leave out the sum and ",
            Option("by"),
            ".",
        )

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_ACCOUNTS)
        payer = (work.vessel.ship.owner or "") if by is None else _owner_called(work, by)
        owed = debts.unpaid_bills(work, payer)
        return _settle(work, number, owed) if settle else _pay(work, sum_, payer, owed)

    return book.unit_of_work.write(command)


def income(
    book: "Book", ship: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
) -> Outcome:
    """Record what the ship earned."""
    sum_, words = parse_credits(amount, "The income"), inputs.label(label, "label")
    return _book(book, ship, money.IncomeReceived(price=sum_, label=words), stamped)


def expense(
    book: "Book", ship: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
) -> Outcome:
    """Record something paid on the spot, such as fuel or a berth."""
    sum_, words = parse_credits(amount, "The expense"), inputs.label(label, "label")
    return _book(book, ship, money.ExpenseIncurred(price=sum_, label=words), stamped)


def _book(book: "Book", ship: str, event: ShipEvent, stamped: Stamped) -> Outcome:
    def decide(work: Work) -> Sequence[ShipEvent]:
        work.only_on_main(_ACCOUNTS)
        return [event]

    return book.unit_of_work.act(ship, stamped, decide)


def _on_signing(work: Work, loan: money.ShipFinanced) -> Iterator[str]:
    ship = work.vessel.ship
    if earlier := " and ".join(map(str, running(ship.loans, work.stamp.date))):
        if loan.additional:
            yield f"It is loan {ship.loans_signed + 1}, and runs beside {earlier}."
        else:
            yield f"It replaces {earlier}."
            yield from debts.falling_due(work)
            yield "To keep both, undo this and take the new loan as an additional one."
    if loan.in_shares:
        yield f"Ship shares meet {credits(loan.in_shares)} of the price. No cash moves for them."


def _pay(work: Work, amount: int | None, payer: str, owed: int) -> Outcome:
    payment = financing.pay(amount, payer, owed, work.stamp.date)
    result = act(work, lambda _: [payment]).remarking(*_left(owed - payment.price))
    ship = work.vessel.ship
    if (
        payment.price > owed
        and payer == (ship.owner or "")
        and running(ship.loans, work.stamp.date)
    ):
        return result.remarking("The instalments go on. To end a loan early, settle it.")
    return result


def _settle(work: Work, number: int | None, owed: int) -> Outcome:
    date = work.stamp.date
    loans = financing.to_settle(work.vessel.ship, number, date)
    due = owed + sum(loan.payoff(date) for loan in loans)
    events = financing.settle(loans, work.vessel.ship.owner or "", owed, date)
    told = [f"{credits(loan.payoff(date))} ends {loan} and its instalments." for loan in loans]
    if owed > 0:
        told.append(f"Unpaid bills of {credits(owed)} are paid with it.")
    elif owed:
        told.append(f"Credit of {credits(min(-owed, due - owed))} goes towards it.")
    return act(work, lambda _: events).remarking(*told, *_left(min(due, 0)))


def _left(owed: int) -> Iterator[str]:
    if owed > 0:
        yield f"{credits(owed)} is still owed."
    elif owed:
        yield f"{credits(-owed)} is held as credit against the bills to come."


def _owner_called(work: Work, name: str) -> str:
    owners = [link.owner for link in holdings(work.writer.history, work.branch, NOW) if link.owner]
    for owner in owners:
        if label_key(owner) == label_key(name):
            return owner
    if label_key(name) == "nobody":
        return ""
    hint = did_you_mean(name, owners)
    remedy: Remedy = [hint] if hint else [Command("title"), " lists those who have."]
    raise NotFound(f"{quoted(name)} has never owned {work.branch.ref}.", *remedy)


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
