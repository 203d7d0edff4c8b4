"""A ship's monthly bill."""

from collections.abc import Mapping
from dataclasses import dataclass

from keelbook.domain.accounts.upkeep import upkeep
from keelbook.domain.assessment import Line
from keelbook.domain.decisions.financing import finance
from keelbook.domain.state.loans import running
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel


@dataclass(frozen=True)
class Offer:
    """What one of the pack's funding models would ask for this ship."""

    about: str
    down: int
    monthly: int
    months: int | None
    income_percent: str
    origin: str
    total: int | None = None
    """All its instalments."""


@dataclass(frozen=True)
class RunningLoan:
    number: int
    model: str
    lender: str
    signed: str
    monthly: int
    months_left: int | None
    balance: int
    payoff: int
    """What would end it today."""


@dataclass(frozen=True)
class MonthlyCosts:
    ship: str
    system: str
    date: str
    total: int
    lines: tuple[Line, ...]
    offers: Mapping[str, Offer]
    """Listed while no loan is running."""
    house_figures: tuple[str, ...]
    loans: tuple[RunningLoan, ...] = ()
    yearly: tuple[Line, ...] = ()
    """The table's own yearly bills, which are not in the total."""


def monthly_costs(vessel: Vessel, date: str) -> MonthlyCosts:
    """A ship at the yard is shown what it will cost; a retired one costs only its loan."""
    ship, sheet = vessel.ship, upkeep(vessel)
    kept_up = ship.status in ("yard", "in service")
    instalments = [
        Line(loan.label, loan.monthly, "", loan.arithmetic, loan.rule, loan.origin)
        for loan in running(ship.loans, date)
    ]
    lines = (*(sheet.bill() if kept_up else ()), *_own(ship, 1), *instalments)
    return MonthlyCosts(
        ship=ship.name,
        system=ship.system,
        date=date,
        total=sum(line.amount for line in lines),
        lines=lines,
        offers=_offers(vessel) if kept_up and not instalments else {},
        house_figures=sheet.house_figures() if kept_up else (),
        loans=running_loans(ship, date),
        yearly=_own(ship, 12),
    )


def _own(ship: Ship, months: int) -> tuple[Line, ...]:
    bills = (bill for bill in ship.bills if bill.months == months)
    return tuple(
        Line(bill.label, bill.amount, "", "as agreed", "A bill of the table's own", "agreed")
        for bill in bills
    )


def running_loans(ship: Ship, date: str) -> tuple[RunningLoan, ...]:
    return tuple(
        RunningLoan(
            number=loan.number,
            model=loan.model,
            lender=loan.lender,
            signed=loan.signed,
            monthly=loan.monthly,
            months_left=loan.months and loan.months - loan.instalments(date),
            balance=loan.balance(date),
            payoff=loan.payoff(date),
        )
        for loan in running(ship.loans, date)
    )


def _offers(vessel: Vessel) -> dict[str, Offer]:
    price = vessel.ship.bought_for or vessel.assessment.price
    return {
        model: Offer(
            about=row.about,
            down=price - terms.advanced,
            monthly=terms.instalment.amount,
            months=terms.months,
            income_percent=terms.income_percent,
            origin=terms.instalment.origin,
            total=terms.months and terms.months * terms.instalment.amount,
        )
        for model, row in vessel.pack.common.funding.items()
        for terms in [finance(vessel, model)]
        if price > 0
    }
