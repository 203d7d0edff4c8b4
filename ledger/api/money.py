"""`Book`: accounts. They move on main only."""

from collections.abc import Sequence
from typing import Unpack

from keelbook.domain.calendars import day_number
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
from keelbook.domain.names import label_key
from keelbook.domain.timeline import NOW
from keelbook.domain.verbs.financing import finance
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.engine.writer import Stamped, Work
from keelbook.projections.reports.accounts import accounts, closing_date
from keelbook.projections.reports.costs import MonthlyCosts, monthly_costs
from keelbook.projections.reports.statement import Statement, statement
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
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Take a loan on one of the pack's funding models. It replaces any loan still running."""

        def decide(work: Work) -> Sequence[ShipEvent]:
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
            loan = finance(
                work.vessel,
                model,
                price=inputs.money(price),
                down=inputs.money(down, "The down payment"),
                shares=inputs.count(shares, "The number of shares") or 0,
                lender=inputs.label(lender, "lender"),
            )
            return [loan]

        return self._act(ship, stamped, decide)

    def pay(
        self,
        ship: str,
        amount: Credits | None = None,
        *,
        by: str | None = None,
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Pay towards the monthly bills: `amount`, or all that is owed. `by` is a former owner."""

        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main(_ACCOUNTS)
            payer = None if by is None else _owner_called(work, by)
            if amount is not None:
                return [money.PaymentMade(price=_amount(amount, "The payment"), payer=payer)]
            debtor = label_key(payer or work.vessel.ship.owner or "")
            entries = accounts(work.writer.history, work.branch, NOW, work.stamp.date).entries
            owed = sum(e.due - e.paid for e in entries if label_key(e.owner or "") == debtor)
            if owed <= 0:
                raise Refusal(
                    f"Nothing is owed on {work.stamp.date}.",
                    "Give a later ",
                    Option("date"),
                    ", or a sum.",
                )
            return [money.PaymentMade(price=owed, payer=payer)]

        return self._act(ship, stamped, decide)

    def income(
        self, ship: str, amount: Credits, label: str = "", **stamped: Unpack[Stamped]
    ) -> Outcome:
        """Record what the ship earned."""
        sum_, words = _amount(amount, "The income"), inputs.label(label, "label")
        return self._book(ship, money.IncomeReceived(price=sum_, label=words), stamped)

    def expense(
        self, ship: str, amount: Credits, label: str = "", **stamped: Unpack[Stamped]
    ) -> Outcome:
        """Record something paid on the spot, such as fuel or a berth."""
        sum_, words = _amount(amount, "The expense"), inputs.label(label, "label")
        return self._book(ship, money.ExpenseIncurred(price=sum_, label=words), stamped)

    def costs(self, ship: str, *, at: At = None) -> MonthlyCosts:
        """The monthly bill: upkeep by the system's rules, and any loan."""
        with self._looking(ship, at) as (history, branch, moment):
            date = closing_date(history, branch, moment)
            loan = accounts(history, branch, moment, date).instalment
            return monthly_costs(history.vessel(branch, moment), date, loan)

    def statement(
        self, ship: str, *, since: str | None = None, until: str | None = None, at: At = None
    ) -> Statement:
        """What was due, paid and owed, by owner. It runs to the book's latest date by default."""
        with self._looking(ship, at) as (history, branch, moment):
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
            entries = accounts(history, branch, moment, last).entries
            return statement(branch.ref, history.ship(branch).system, entries, first, last)

    def _book(self, ship: str, event: ShipEvent, stamped: Stamped) -> Outcome:
        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main(_ACCOUNTS)
            return [event]

        return self._act(ship, stamped, decide)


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
