"""What an import did, or would do."""

from dataclasses import replace

from keelbook.cli.printing import labelled, say, table
from keelbook.cli.views.outcome import show_outcome
from keelbook.cli.views.sheet import figure
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import many
from keelbook.domain.values.names import words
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
    labelled("Remark", result.remarks, "yellow")
    added = many(result.added, "new row")
    known = f", {result.skipped:,} already in the book" if result.skipped else ""
    ending = "" if result.recorded else " Nothing was written."
    say(f"{result.file}: {added}{known}.{ending}", "bold")
