"""`Book`: importing a campaign log."""

from keelbook.domain.documents import naming
from keelbook.ledger.api.campaign import CampaignCommands
from keelbook.ledger.api.inputs import File
from keelbook.ledger.engine.writer import Signed, Writer
from keelbook.ledger.imports.spreadsheet.actions import RowCommands
from keelbook.ledger.imports.spreadsheet.cells import read_grid
from keelbook.ledger.imports.spreadsheet.rows import Dates
from keelbook.ledger.imports.spreadsheet.run import ImportedRows, SpreadsheetImport


class SpreadsheetCommands(CampaignCommands):
    def _import_rows(
        self,
        text: str,
        source: str,
        name: str | None,
        owner: str | None,
        rules: File | None,
        dry_run: bool,
        signed: Signed,
    ) -> ImportedRows:
        with naming(source):
            grid = read_grid(text)
        for cells in grid.rows.values():
            for column, default in (("ship", name), ("date", signed.get("date"))):
                if default and "action" in cells:
                    cells.setdefault(column, default)

        def command(writer: Writer) -> ImportedRows:
            commands = RowCommands(
                self, writer, owner, rules, signed.get("note", ""), signed.get("author")
            )
            typed = (cells.get("date", "") for cells in grid.rows.values())
            dates = Dates(typed, writer.tables.calendar or self._calendar)
            return SpreadsheetImport(commands, grid, source, dates).run(
                self._track, dry_run=dry_run
            )

        return self._write(command, dry_run=dry_run, creating=True)
