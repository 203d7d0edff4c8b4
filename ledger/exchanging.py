"""`Book`: importing and exporting. Each reader and writer is imported only when it is wanted."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.documents import Document, naming
from keelbook.domain.errors import BadValue
from keelbook.domain.names import pick
from keelbook.domain.systems import get_system
from keelbook.ledger.accounting import Accounting
from keelbook.ledger.designing import Designing
from keelbook.ledger.files import read_text
from keelbook.ledger.inputs import File
from keelbook.ledger.outcome import Outcome
from keelbook.ledger.reader import At
from keelbook.ledger.serving import Serving
from keelbook.ledger.writer import Signed, Writer

if TYPE_CHECKING:
    from keelbook.ledger.spreadsheet_import import ImportedRows


class Exchanging(Accounting, Serving, Designing):
    def import_file(
        self,
        file: File,
        *,
        name: str | None = None,
        owner: str | None = None,
        rules: File | None = None,
        dry_run: bool = False,
        **signed: Unpack[Signed],
    ) -> "Outcome | ImportedRows":
        """Read a design file or a Foundry actor as a ship at the yard, or a spreadsheet's new rows.

        In a spreadsheet, `name`, `date`, `note` and `author` stand in for empty cells.
        With `dry_run`, everything is checked and nothing is written.
        """
        from keelbook.ledger.ship_files import ShipFile

        text, source = read_text(Path(file)), str(file)
        kind = _kind_of(Path(file), text)
        if kind == "csv":
            return self._import_rows(text, source, name, owner, rules, dry_run, signed)
        ship = (ShipFile.from_toml if kind == "toml" else ShipFile.from_json)(text, source)
        pack = ship.pack(rules)
        result = self._write(
            lambda writer: ship.enter(writer, pack, name, owner, signed),
            dry_run=dry_run,
            creating=True,
        )
        return replace(result, recorded=not dry_run)

    def export(self, ship: str, format: str = "toml", *, at: At = None) -> str:
        """A ship as `toml`, `markdown`, `csv`, `json`, `html`, `beancount` or its system's own."""
        from keelbook.projections.exports import export

        with self._looking(ship, at) as (history, branch, moment):
            return export(format, history, branch, moment)

    @staticmethod
    def schema(kind: str, system: str) -> Document:
        """The JSON Schema of a system's `design` files, or of its house rules (`pack`)."""
        from keelbook.domain import design_files
        from keelbook.domain.packs.schema import pack_schema

        chosen = get_system(system)
        if pick(kind, ("design", "pack"), "kind of schema") == "design":
            return design_files.schema(chosen)
        return pack_schema(chosen.pack)

    def _import_rows(
        self,
        text: str,
        source: str,
        name: str | None,
        owner: str | None,
        rules: File | None,
        dry_run: bool,
        signed: Signed,
    ) -> "ImportedRows":
        from keelbook.ledger.spreadsheet_actions import Clerk
        from keelbook.ledger.spreadsheet_cells import read_grid
        from keelbook.ledger.spreadsheet_import import SpreadsheetImport
        from keelbook.ledger.spreadsheet_rows import Dates

        with naming(source):
            grid = read_grid(text)
        for cells in grid.rows.values():
            for column, default in (("ship", name), ("date", signed.get("date"))):
                if default and "action" in cells:
                    cells.setdefault(column, default)

        def command(writer: Writer) -> "ImportedRows":
            clerk = Clerk(self, writer, owner, rules, signed.get("note", ""), signed.get("author"))
            typed = (cells.get("date", "") for cells in grid.rows.values())
            dates = Dates(typed, writer.tables.calendar or self._calendar)
            return SpreadsheetImport(clerk, grid, source, dates).run(self._track, dry_run=dry_run)

        return self._write(command, dry_run=dry_run, creating=True)


def _kind_of(path: Path, text: str) -> str:
    """`toml`, `json` or `csv`: by the suffix, or for one such as .txt by the text."""
    if not text.strip():
        raise BadValue(f"{path} is empty. Check that it was saved.")
    if re.match(r'\s*\{\s*"keelbook"\s*:\s*"dump"', text):
        raise BadValue(f"{path} is the dump of a whole book. Use `keelbook restore`.")
    if (suffix := path.suffix.casefold()[1:]) in ("toml", "json", "csv"):
        return suffix
    if text.lstrip().startswith("{"):
        return "json"
    return "toml" if re.search(r"(?mi)^[ \t]*(system[ \t]*=|\[design)", text) else "csv"
