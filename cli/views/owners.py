"""Owners' balances, a ship's roster, and an owner's new name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from keelbook.cli.printing import heading, labelled, say, sums, table
from keelbook.cli.views.outcome import show_brief
from keelbook.domain.amounts import credits
from keelbook.projections.reports.balance import Balance

if TYPE_CHECKING:
    from keelbook.ledger.engine.outcome import BookOutcome
    from keelbook.projections.reports.roster import Service


def show_balances(balances: Sequence[Balance]) -> None:
    say(f"As of {balances[0].date}" if balances else "Nobody has a ship or a purse yet.")
    for each in balances:
        heading(each.owner or "No owner named")
        sums(*each.sums(), ("Net worth", each.worth))
        warnings = ["Cash is negative."] if each.cash < 0 else []
        warnings += [
            f"{ship} cannot be assessed: it has no value or upkeep." for ship in each.unvalued
        ]
        labelled("Warning", warnings, "yellow")


def show_roster(roster: Sequence[Service]) -> None:
    if not roster:
        say("Nobody is hired.")
        return
    rows = [(s.name, s.duties, credits(s.salary), s.since, s.until or "") for s in roster]
    table(["Name", "Post", ">A month", "=Hired", "=Left"], rows)


def show_renaming(result: BookOutcome) -> None:
    show_brief(replace(result, events=result.events[:1], ships=()))
    if result.ships:
        say(f"It changes the records of {', '.join(each.ship for each in result.ships)}.")
