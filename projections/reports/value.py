"""What a ship would fetch, what is owed on it, and whose the rest is."""

from dataclasses import dataclass

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.amounts import apportioned
from keelbook.domain.appraisal import appraise
from keelbook.domain.assessment import Line
from keelbook.domain.state.vessel import Vessel
from keelbook.projections.reports.costs import RunningLoan, running_loans


@dataclass(frozen=True)
class Stake:
    holder: str
    shares: int
    equity: int


@dataclass(frozen=True)
class Valuation:
    ship: str
    system: str
    owner: str | None
    date: str
    price: int
    value: int
    """`lines` sum to it."""
    debt: int
    """The loans' balances and the arrears."""
    equity: int
    lines: tuple[Line, ...]
    stakes: tuple[Stake, ...]
    loans: tuple[RunningLoan, ...]
    arrears: int
    house_figures: tuple[str, ...]


def valuation(ref: str, vessel: Vessel, dues: Dues, date: str) -> Valuation:
    ship, sheet = vessel.ship, appraise(vessel, date)
    value, debt, holders = int(sheet.subtotal), dues.debt(date), ship.holders
    portions = apportioned(value - debt, list(holders.values()))
    return Valuation(
        ship=ref,
        system=ship.system,
        owner=ship.owner,
        date=date,
        price=vessel.assessment.price,
        value=value,
        debt=debt,
        equity=value - debt,
        lines=sheet.bill(),
        stakes=tuple(map(Stake, holders, holders.values(), portions)),
        loans=running_loans(ship, date),
        arrears=dues.arrears(date),
        house_figures=sheet.house_figures(),
    )
