"""Each owner's balance."""

from collections.abc import Sequence

from keelbook.cli.printing import heading, labelled, say, sums
from keelbook.projections.reports.balance import Balance


def show_balances(balances: Sequence[Balance]) -> None:
    say(f"As of {balances[0].date}" if balances else "Nobody has a ship or a purse yet.")
    for each in balances:
        heading(each.owner or "No owner named")
        sums(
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
