"""What an import did, or would do."""

from keelbook.cli.printing import labelled, say, table
from keelbook.cli.views.outcome import show_outcome
from keelbook.domain.amounts import credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.imports.spreadsheet.run import ImportedRows


def show_import(result: Outcome | ImportedRows) -> None:
    if isinstance(result, Outcome):
        show_outcome(result)
        return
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
    added = f"{result.added:,} new row{'' if result.added == 1 else 's'}"
    known = f", {result.skipped:,} already in the book" if result.skipped else ""
    ending = "" if result.recorded else " Nothing was written."
    say(f"{result.file}: {added}{known}.{ending}", "bold")
