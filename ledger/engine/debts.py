"""What a command says when it ends a ship's loans."""

from collections.abc import Iterator

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.amounts import credits
from keelbook.domain.state.loans import running
from keelbook.domain.state.timeline import Moment
from keelbook.ledger.engine.outcome import Proceeds
from keelbook.ledger.engine.work import Work
from keelbook.projections.tables.tallies import tally


def dues(work: Work) -> Dues:
    """The ship's accounts as its last event before the work left them."""
    return tally(work.writer.history, work.branch, Moment(date=work.stamp.date)).dues()


def owed_on_parting(work: Work) -> int:
    """The owner's unpaid bills, with this month's days so far. Negative is credit."""
    return dues(work).on_parting(work.stamp.date).owed(work.vessel.ship.owner)


def falling_due(work: Work) -> Iterator[str]:
    for loan in running(work.vessel.ship.loans, work.stamp.date):
        if balance := loan.balance(work.stamp.date):
            yield f"The balance of {loan} falls due: {credits(balance)}."
        else:
            yield f"That ends {loan}."


def proceeds(work: Work, price: int, *, with_loan: bool = False) -> Proceeds:
    """What the seller keeps after loans and arrears. Call this before the sale is written."""
    ship = work.vessel.ship
    due = 0 if with_loan else sum(loan.balance(work.stamp.date) for loan in ship.loans)
    arrears = max(owed_on_parting(work), 0)
    return Proceeds(ship.owner, price, due, arrears, price - due - arrears)


def on_parting(
    work: Work, sums: Proceeds, *, with_loan: bool = False, settled: bool = False
) -> Iterator[str]:
    date, seller = work.stamp.date, sums.seller or "The owner"
    if with_loan:
        for loan in running(work.vessel.ship.loans, date):
            yield f"The ship takes {loan} with it, at a balance of {credits(loan.balance(date))}."
    else:
        yield from falling_due(work)
    if sums.arrears and sums.seller and not settled:
        yield f"{seller} still owes {credits(sums.arrears)} in unpaid bills."
    if sums.price and sums.keeps != sums.price:
        kept = credits(sums.keeps) if sums.keeps >= 0 else "nothing"
        short = f", and is {credits(-sums.keeps)} short" if sums.keeps < 0 else ""
        yield f"Once that is paid, {seller} keeps {kept} of the {credits(sums.price)}{short}."
