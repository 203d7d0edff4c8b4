"""Balances, a ship's value and its roster."""

from collections.abc import Sequence
from dataclasses import replace

from keelbook.cli.printing import heading, house_note, labelled, say, table
from keelbook.cli.views.outcome import show_bill, show_brief
from keelbook.domain.amounts import credits
from keelbook.domain.names import words
from keelbook.ledger.engine.outcome import BookOutcome
from keelbook.projections.reports.balance import Balance
from keelbook.projections.reports.roster import Service
from keelbook.projections.reports.value import Valuation


def show_balances(balances: Sequence[Balance]) -> None:
    say(f"As of {balances[0].date}" if balances else "Nobody has a ship or a purse yet.")
    for each in balances:
        heading(each.owner or "No owner named")
        _sums(
            ("Cash", each.cash),
            ("Bills owed" if each.owed >= 0 else "Bills paid ahead", -each.owed),
            ("Loans", -each.loans),
            ("Ships", each.ships),
            ("Net worth", each.worth),
        )
        warnings = ["Cash is negative."] if each.cash < 0 else []
        warnings += [
            f"{ship} cannot be assessed: it has no value or upkeep." for ship in each.unvalued
        ]
        labelled("Warning", warnings, "yellow")


def show_value(value: Valuation) -> None:
    say(f"{value.ship} would fetch {credits(value.value)} on {value.date}", "bold")
    show_bill(value.lines, value.value)
    say()
    _sums(
        *((f"Loan {loan.number}, {words(loan.model)}", -loan.balance) for loan in value.loans),
        *([("Arrears", -value.arrears)] if value.arrears else []),
        ("Equity", value.equity),
    )
    if value.stakes:
        say()
        rows = [(each.holder, f"{each.shares:,}", credits(each.equity)) for each in value.stakes]
        table(["Holder", ">Shares", ">Equity"], rows)
    house_note(value.system, value.house_figures)


def show_roster(roster: Sequence[Service]) -> None:
    if not roster:
        say("Nobody is hired.")
        return
    rows = [(s.name, words(s.post), credits(s.salary), s.since, s.until or "") for s in roster]
    table(["Name", "Post", ">A month", "=Hired", "=Left"], rows)


def show_renaming(result: BookOutcome) -> None:
    show_brief(replace(result, events=result.events[:1], ships=()))
    if result.ships:
        say(f"It changes the records of {', '.join(each.ship for each in result.ships)}.")


def _sums(*rows: tuple[str, int]) -> None:
    table(["=", ">"], [(label, credits(amount)) for label, amount in rows], headed=False)
