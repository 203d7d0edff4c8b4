"""`Book`: loans, payments, income and expenses. They are entered on main only."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from keelbook.domain.amounts import credits
from keelbook.domain.decisions import financing
from keelbook.domain.errors import (
    BadValue,
    Command,
    NotFound,
    Option,
    Refusal,
    Remedy,
    did_you_mean,
    quoted,
)
from keelbook.domain.events import ShipEvent, money
from keelbook.domain.state.loans import running
from keelbook.domain.state.timeline import NOW
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.api import debts, inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import MaybeSecret, Stamped, Work, Writer
from keelbook.projections.reports.title import title

_ACCOUNTS = "Accounts move"


class MoneyCommands(UnitOfWork):
    def finance(
        self,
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
            work = writer.work(ship, stamped)
            work.only_on_main(_ACCOUNTS)
            if work.vessel.ship.status == "yard":
                raise Refusal(
                    f"{work.branch.ref} is not bought yet.",
                    Command("commission"),
                    " or ",
                    Command("acquire"),
                    " it.",
                )
            work.vessel.must_be("in service", "retired", to="finance")
            offer = financing.finance(
                work.vessel,
                model,
                price=inputs.money(price),
                down=inputs.money(down, "The down payment"),
                shares=inputs.count(shares, "The number of shares") or 0,
                lender=inputs.label(lender, "lender"),
            )
            loan = financing.signed(work.vessel, offer, work.stamp.date, additional=additional)
            if loan.months is None and work.backdated:
                _must_not_have_been_sold_since(work)
            return act(work, lambda _: [loan]).remarking(*_on_signing(work, loan))

        return self._quotable(command, quote)

    def pay(
        self,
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
        sum_ = None if amount is None else _amount(amount, "The payment")
        number = inputs.count(loan, "The loan's number")
        if number is not None and not settle:
            raise BadValue(
                "A loan is named only to settle it.", "Add ", Option("settle", True), "."
            )
        if settle and (sum_ is not None or by is not None):
            raise BadValue(
                "A loan is settled by the ship's owner, for what is left of it.",
                "Leave out the sum and ",
                Option("by"),
                ".",
            )

        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            work.only_on_main(_ACCOUNTS)
            payer = None if by is None else _owner_called(work, by)
            owed = debts.owed(work, payer or work.vessel.ship.owner)
            return _settle(work, number, owed) if settle else _pay(work, sum_, payer, owed)

        return self._write(command)

    def income(
        self, ship: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
    ) -> Outcome:
        """Record what the ship earned."""
        sum_, words = _amount(amount, "The income"), inputs.label(label, "label")
        return self._book(ship, money.IncomeReceived(price=sum_, label=words), stamped)

    def expense(
        self, ship: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
    ) -> Outcome:
        """Record something paid on the spot, such as fuel or a berth."""
        sum_, words = _amount(amount, "The expense"), inputs.label(label, "label")
        return self._book(ship, money.ExpenseIncurred(price=sum_, label=words), stamped)

    def _book(self, ship: str, event: ShipEvent, stamped: Stamped) -> Outcome:
        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main(_ACCOUNTS)
            return [event]

        return self._act(ship, stamped, decide)


def some_credits(typed: Credits, what: str) -> int:
    if not (amount := _amount(typed, what)):
        raise BadValue(f"{what} is of nothing.", "Give Cr1 or more.")
    return amount


def _must_not_have_been_sold_since(work: Work) -> None:
    for link in title(work.writer.history, work.branch, NOW):
        if link.kind == "sale" and day_number(link.date) > day_number(work.stamp.date):
            raise Refusal(
                f"{work.branch.ref} was sold on {link.date}, which a lessee could not have done.",
                Command("revert", str(link.event)),
                " takes the sale back.",
            )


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


def _pay(work: Work, amount: int | None, payer: str | None, owed: int) -> Outcome:
    if amount is None and owed <= 0:
        raise Refusal(
            f"Nothing is owed on {work.stamp.date}.", "Give a later ", Option("date"), ", or a sum."
        )
    payment = money.PaymentMade(price=owed if amount is None else amount, payer=payer)
    result = act(work, lambda _: [payment]).remarking(*_left(owed - payment.price))
    if payment.price > owed and not payer and running(work.vessel.ship.loans, work.stamp.date):
        return result.remarking("The instalments go on. To end a loan early, settle it.")
    return result


def _settle(work: Work, number: int | None, owed: int) -> Outcome:
    date = work.stamp.date
    loans = financing.to_settle(work.vessel.ship, number, date)
    due = owed + sum(loan.payoff(date) for loan in loans)
    events: list[ShipEvent] = [money.LoanSettled(loan=loan.event) for loan in loans]
    events += [money.PaymentMade(price=due)] if due > 0 else []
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


def _amount(typed: Credits, what: str) -> int:
    return inputs.money(typed, what) or 0


def _owner_called(work: Work, name: str) -> str:
    owners = [link.owner for link in title(work.writer.history, work.branch, NOW) if link.owner]
    for owner in owners:
        if label_key(owner) == label_key(name):
            return owner
    hint = did_you_mean(name, owners)
    remedy: Remedy = [hint] if hint else [Command("title"), " lists those who have."]
    raise NotFound(f"{quoted(name)} has never owned {work.branch.ref}.", *remedy)
