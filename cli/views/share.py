"""What an import, a pull or a publication did."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Literal

from keelbook.cli.printing import labelled, print_error, say, table
from keelbook.cli.views.outcome import show_outcome
from keelbook.cli.views.sheet import figure
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import listed, many
from keelbook.domain.values.names import words
from keelbook.ledger.api.pulling import Pulled
from keelbook.ledger.api.share import Publication
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.imports.design import ImportedShip
from keelbook.ledger.imports.spreadsheet.run import ImportedRows


def show_import(result: Outcome | BookOutcome | ImportedRows) -> None:
    if isinstance(result, ImportedRows):
        _show_rows(result)
    elif isinstance(result, Outcome):
        _show_ship(result)
    else:
        for ship in result.ships:
            _show_ship(ship)
            say()
        labelled("Remark", result.remarks, "yellow")
        ending = "" if result.recorded else " Nothing was written."
        say(f"{len(result.ships)} ships.{ending}", "bold")


def _show_ship(result: Outcome) -> None:
    assert isinstance(result, ImportedShip)
    show_outcome(replace(result, misprints=()))
    rows = [
        (
            words(each.name),
            figure(each.name, each.before),
            figure(each.name, each.after),
            "differs" if each in result.misprints else "",
        )
        for each in dict.fromkeys([*result.printed, *result.misprints])
    ]
    if rows:
        say()
        table(["Figure", ">Printed", ">Computed", "="], rows)
    labelled("Not understood", result.unread, "yellow")


def _show_rows(result: ImportedRows) -> None:
    rows = [
        (
            ",".join(map(str, entry.rows)),
            entry.date,
            entry.ship,
            entry.summary,
            credits(entry.credits) if entry.credits else "",
        )
        for entry in result.entries
    ]
    if rows:
        table(["Rows", "=Date", "Ship", "What", ">Charged"], rows)
        say()
    labelled("Remark", [*_by_row(result, "remarks"), *result.remarks], "yellow")
    labelled("Warning", list(_by_row(result, "warnings")), "yellow")
    if result.added:
        say("What changed:" if result.recorded else "What will change:", "bold")
        for line in result.effects:
            say(f"  {line}")
    added = many(result.added, "new row")
    known = f", {result.skipped:,} already in the book" if result.skipped else ""
    ending = "" if result.recorded else " Nothing was written."
    say(f"{result.file}: {added}{known}.{ending}", "bold")


def _by_row(result: ImportedRows, kind: Literal["remarks", "warnings"]) -> Iterator[str]:
    for entry in result.entries:
        for text in getattr(entry, kind):
            yield f"Row {' and '.join(map(str, entry.rows))}: {text}"


def show_pull(pulled: Pulled) -> None:
    events = many(pulled.events, "event")
    ships = f", for {', '.join(pulled.ships)}" if pulled.ships else ""
    if not pulled.events:
        say(f"{pulled.origin} has nothing new.")
    elif pulled.recorded:
        say(f"Pulled {events} from {pulled.origin}{ships}.")
    else:
        say(f"{pulled.origin} has {events} to pull{ships}. Nothing was written.")
    if pulled.in_both:
        say(
            f"Imported or corrected in both copies, and kept once: {many(pulled.in_both, 'event')}."
        )
    for pair in pulled.pairs:
        entry = ": ".join(filter(None, (pair.ship, pair.summary)))
        twice = f"Both copies entered this on {pair.date}: {entry}."
        if pulled.recorded:
            twice += (
                f" Events {pair.ours} and {pair.theirs} both stand."
                f" If it happened once, run `keelbook revert {pair.theirs}`."
            )
        print_error(twice, "Warning")
    if pulled.events and pulled.recorded:
        say(
            "The two copies are now the same."
            if pulled.identical
            else f"If {pulled.origin} lacks work that was done here, pull this copy into it too."
        )
        print(f"Head hash: {pulled.head}")


def show_publication(result: Publication, folder: str, chosen: bool) -> None:
    say(f"Published the fleet, the purse and {many(len(result.ships), 'dossier')}.")
    if result.owners:
        say(f"It shows the ships and purses of {listed(result.owners)}.")
    if len(result.owners) > 1 and not chosen:
        say("To keep rivals out of it, name the players' owners with --owner.", "dim")
    if result.removed:
        say(f"Removed, as out of date: {', '.join(result.removed)}.")
    for ship in result.left_out:
        print_error(f"{ship.fault} It is listed without a dossier.", "Warning")
    say(f"Open {Path(folder) / result.index} in a browser, or share the whole folder.")


def show_shared(link: str, code: list[str], owners: list[str], other_hosts: list[str]) -> None:
    say()
    say("The players' phones can scan this, on the same network:")
    for line in code:
        say(line, "bright_white on black")
    # A link that was wrapped could not be copied.
    print(link)
    whose = f"the ships and purses of {', '.join(owners)}" if owners else "every owner's ships"
    say(f"It shows {whose}, with no secrets. It is plain HTTP, for a home network.")
    if other_hosts:
        say(f"If the phones cannot reach it, try --host {' or --host '.join(other_hosts)}.")
