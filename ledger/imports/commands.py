"""`Book`: importing."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from keelbook.domain.errors import BadValue, Command
from keelbook.ledger.api.inputs import File
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.writer import Signed
from keelbook.ledger.files.text import read_text
from keelbook.ledger.imports.design import ShipFile
from keelbook.ledger.imports.spreadsheet.commands import SpreadsheetCommands
from keelbook.ledger.imports.spreadsheet.run import ImportedRows


class ImportCommands(SpreadsheetCommands):
    def import_file(
        self,
        file: File,
        *,
        name: str | None = None,
        owner: str | None = None,
        rules: File | None = None,
        dry_run: bool = False,
        **signed: Unpack[Signed],
    ) -> Outcome | ImportedRows:
        """Read a design file or a Foundry actor as a ship at the yard, or a spreadsheet's new rows.

        In a spreadsheet, `name`, `date`, `note` and `author` stand in for empty cells.
        With `dry_run`, everything is checked and nothing is written.
        """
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


def _kind_of(path: Path, text: str) -> str:
    """`toml`, `json` or `csv`: by the suffix, or for one such as .txt by the text."""
    if not text.strip():
        raise BadValue(f"{path} is empty.", "Check that it was saved.")
    if re.match(r'\s*\{\s*"keelbook"\s*:\s*"dump"', text):
        raise BadValue(f"{path} is the dump of a whole book.", "Use ", Command("restore"), ".")
    if (suffix := path.suffix.casefold()[1:]) in ("toml", "json", "csv"):
        return suffix
    if text.lstrip().startswith("{"):
        return "json"
    return "toml" if re.search(r"(?mi)^[ \t]*(system[ \t]*=|\[design)", text) else "csv"
