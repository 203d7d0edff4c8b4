"""What a ship or a company is worth once its debts are paid, and whose that is."""

from dataclasses import dataclass, replace

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.appraisal import appraise
from keelbook.domain.assessment import Line
from keelbook.domain.state.timeline import Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.names import label_key
from keelbook.projections.reports.balance import Balance, Stake, balances_and_companies, holdings
from keelbook.projections.reports.costs import RunningLoan, running_loans
from keelbook.projections.tables.lookup import Tables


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
    value, debt = int(sheet.subtotal), dues.debt(date)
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
        stakes=holdings(value - debt, ship.holders),
        loans=running_loans(ship, date),
        arrears=dues.arrears(date),
        house_figures=sheet.house_figures(),
    )


@dataclass(frozen=True)
class CompanyValue:
    """`lines` sum to `equity`, and `stakes` divide it. `value` is that before debts."""

    owner: str
    date: str
    value: int
    debt: int
    equity: int
    lines: tuple[Line, ...]
    stakes: tuple[Stake, ...]


def company_value(tables: Tables, owner: str, moment: Moment) -> CompanyValue:
    everyone, companies = balances_and_companies(tables, moment)
    key, date = label_key(owner), tables.date_at(moment)
    nothing = Balance(owner, 0, 0, 0, 0, 0, date)
    own = next((each for each in everyone if label_key(each.owner or "") == key), nothing)
    stakes = companies.get(key, ())
    held = sum(stake.equity for stake in stakes)
    sums = replace(own, stakes=own.stakes + held, others_stakes=own.others_stakes - held).sums()
    lines = tuple(Line(label, amount, origin="derived") for label, amount in sums)
    equity, debt = own.worth + held, own.loans + own.owed
    return CompanyValue(owner, date, equity + debt, debt, equity, lines, stakes)
