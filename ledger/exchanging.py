"""`Book`: importing and exporting."""

from pathlib import Path
from typing import Unpack

from keelbook.domain.documents import Document
from keelbook.domain.names import pick
from keelbook.domain.systems import get_system
from keelbook.ledger.desk import Desk
from keelbook.ledger.files import read_text
from keelbook.ledger.inputs import File
from keelbook.ledger.outcome import Outcome
from keelbook.ledger.reader import At
from keelbook.ledger.writer import Signed


class Exchanging(Desk):
    def import_file(
        self,
        file: File,
        *,
        name: str | None = None,
        owner: str | None = None,
        rules: File | None = None,
        dry_run: bool = False,
        **signed: Unpack[Signed],
    ) -> Outcome:
        """Lay down the ship in a design file. With `dry_run`, only say what would be written."""
        from dataclasses import replace

        from keelbook.ledger.ship_files import ShipFile

        ship = ShipFile.from_toml(read_text(Path(file)), str(file))
        pack = ship.pack(rules)
        result = self._write(
            lambda writer: ship.enter(writer, pack, name, owner, signed),
            dry_run=dry_run,
            creating=True,
        )
        return replace(result, recorded=not dry_run)

    def export(self, ship: str, format: str = "toml", *, at: At = None) -> str:
        """A ship as the text of a file."""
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
