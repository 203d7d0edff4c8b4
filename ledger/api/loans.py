"""`Book`: taking loans, and paying them and the bills."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.accounts.postings import Balances
from keelbook.domain.amounts import credits, parse_credits, parse_number
from keelbook.domain.decisions import financing
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Option,
    Remedy,
    did_you_mean,
    quoted,
)
from keelbook.domain.events import money
from keelbook.domain.state.loans import running
from keelbook.domain.state.timeline import NOW, Moment
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine import debts, inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import LoanQuote, Outcome
from keelbook.ledger.engine.stamps import MaybeSecret, Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.title import holdings
from keelbook.projections.sheet import Creditor

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def finance(
    book: "Book",
    ship: str,
    model: str | None = None,
    *,
    price: Credits | None = None,
    down: Credits | None = None,
    months: int | None = None,
    rate: str | float | None = None,
    shares: int = 0,
    lender: str = "",
    additional: bool = False,
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take a mortgage, or another of the pack's funding models. With `months`, a plain loan.

    A model replaces any loans still running, whose balances fall due, unless it is `additional`.
    A plain loan of `price`, at a yearly `rate` in percent, always runs beside them.
    """
    sum_, first = inputs.money(price), inputs.money(down, "The down payment")
    term, backer = inputs.count(months, "The number of months"), inputs.label(lender, "lender")
    in_shares = inputs.count(shares, "The number of shares") or 0
    if (term is not None or rate is not None) and (None in (term, sum_) or model or in_shares):
        raise BadValue(
            "A plain loan has a sum, a term and perhaps a rate, and no model or ship shares.",
            "Give ",
            Option("price"),
            " and ",
            Option("months", "N"),
            ".",
        )
    percent = parse_number(str(rate or 0).strip().removesuffix("%"), "The rate")

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Accounts move")
        financing.must_be_bought(work.vessel)
        if term is None:
            offer = financing.finance(
                work.vessel,
                model or "mortgage",
                price=sum_,
                down=first,
                shares=in_shares,
                lender=backer,
            )
        else:
            offer = financing.plain_loan(sum_ or 0, term, percent, first or 0, backer)
        beside = additional or term is not None
        loan = financing.signed(work.vessel, offer, work.stamp.date, additional=beside)
        result = act(work, lambda _: [loan])
        terms = _quote(work, loan)
        return replace(result, loan=terms).remarking(*_told(terms), *_on_signing(work, loan))

    return book.unit_of_work.write_or_quote(command, quote)


def pay(
    book: "Book",
    ship: str,
    amount: Credits | None = None,
    *,
    by: str | None = None,
    towards: str | None = None,
    settle: bool = False,
    principal: bool = False,
    loan: int | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Pay towards the bills: `amount`, or all that is owed. `by` is a former owner.

    `towards` is `wages`, `upkeep`, `loan` or one creditor's name. `settle` also pays off every
    loan, or the one numbered `loan`. With `principal`, the `amount` comes off a loan's balance.
    """
    sum_ = None if amount is None else parse_credits(amount, "The payment")
    number = inputs.count(loan, "The loan's number")
    _must_be_one_kind_of_payment(sum_, by, towards, settle, principal, number)

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Accounts move")
        if principal:
            return _reduce(work, sum_ or 0, number)
        payer = (work.vessel.ship.owner or "") if by is None else _owner_called(work, by)
        balances = debts.dues(work).on(work.stamp.date)
        if settle:
            return _settle(work, number, balances)
        return _pay(work, sum_, payer, balances, inputs.label(towards, "creditor") or None)

    return book.unit_of_work.write(command)


def _must_be_one_kind_of_payment(
    amount: int | None,
    by: str | None,
    towards: str | None,
    settle: bool,
    principal: bool,
    loan: int | None,
) -> None:
    if loan is not None and not (settle or principal):
        cause = "A loan is named only to settle it or to pay part of it off."
        raise BadValue(
            cause, "Add ", Option("settle", True), " or ", Option("principal", True), "."
        )
    if settle and (amount is not None or by or towards or principal):
        cause = "A loan is settled by the ship's owner, for what is left of it."
        raise BadValue(cause, "Leave out the sum and ", Option("by"), ".")
    if principal and (not amount or by or towards):
        cause = "Part of a loan is paid off by the ship's owner, with a sum."
        raise BadValue(cause, "Give the sum, and no more than ", Option("loan", "N"), ".")


def _quote(work: Work, signed: money.ShipFinanced) -> LoanQuote:
    """Ask once it is written."""
    loan = work.writer.history.ship(work.branch, Moment(date=work.stamp.date)).loans[-1]
    return LoanQuote(
        lent=signed.advanced - (signed.terms.grant if signed.terms and loan.months else 0),
        down=signed.down,
        monthly=loan.monthly,
        months=loan.months,
        total=loan.months and loan.due_after(loan.months),
        cash_left=work.writer.tables.cash(work.vessel.ship.owner or ""),
    )


def _told(loan: LoanQuote) -> Iterator[str]:
    down = f"{credits(loan.down)} down" if loan.down else "Nothing down"
    if loan.months and loan.total is not None:
        yield f"{down}, then {many(loan.months, 'month')} of {credits(loan.monthly)}."
        yield f"It repays {credits(loan.total)} in all, for {credits(loan.lent)} lent."
    else:
        yield f"{down}, then {credits(loan.monthly)} a month for as long as the ship is held."
    yield f"That leaves {credits(loan.cash_left)} in cash."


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


def _pay(
    work: Work, amount: int | None, payer: str, balances: Balances, towards: str | None
) -> Outcome:
    ship, date, owed = work.vessel.ship, work.stamp.date, balances.owed(payer)
    payment = financing.pay(amount, payer, balances, date, towards)
    result = act(work, lambda _: [payment])
    paid = [
        f"{Creditor(n.kind, n.name, n.amount).said} {credits(n.amount)}" for n in payment.shares
    ]
    result = result.remarking(
        *([f"{'; '.join(paid)}."] if paid else []), *_left(owed - payment.price)
    )
    if payment.price > owed and payer == (ship.owner or "") and running(ship.loans, date):
        return result.remarking("The instalments go on. To end a loan early, settle it.")
    return result


def _reduce(work: Work, amount: int, number: int | None) -> Outcome:
    ship, date = work.vessel.ship, work.stamp.date
    event = financing.reduce_loan(ship, amount, number, date)
    loan = next(each for each in ship.loans if each.event == event.loan).reduced(amount, date)
    left = f"{credits(loan.principal)} is left of {loan}, at {credits(loan.monthly)} a month."
    return act(work, lambda _: [event]).remarking(left if loan.principal else f"That ends {loan}.")


def _settle(work: Work, number: int | None, balances: Balances) -> Outcome:
    date, owed = work.stamp.date, balances.owed(work.vessel.ship.owner)
    loans = financing.to_settle(work.vessel.ship, number, date)
    due = owed + sum(loan.payoff(date) for loan in loans)
    events = financing.settle(loans, work.vessel.ship.owner or "", balances, date)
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
