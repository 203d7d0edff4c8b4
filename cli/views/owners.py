"""A ship's roster, and an owner's new name."""

from collections.abc import Sequence
from dataclasses import replace

from keelbook.cli.printing import say, table
from keelbook.cli.views.outcome import show_brief
from keelbook.domain.amounts import credits
from keelbook.domain.values.names import words
from keelbook.ledger.engine.outcome import BookOutcome
from keelbook.projections.reports.accounts import Service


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
