"""`Book`: exports and schemas."""

from keelbook.domain.packs.reading import pack_schema
from keelbook.domain.rules import design_files
from keelbook.domain.rules.registry import get_system
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import pick
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.projections.exports import export


class ExchangeCommands(UnitOfWork):
    def export(self, ship: str | None = None, format: str = "toml", *, at: At = None) -> str:
        """A ship as `toml`, `markdown`, `csv`, `json`, `html`, `beancount` or its system's own.

        With no ship, the whole book's accounts as `beancount`.
        """
        with self._looking(ship, at) as (history, branch, moment):
            return export(format, history, branch, moment)

    @staticmethod
    def schema(kind: str, system: str) -> Document:
        """The JSON Schema of a system's `design` files, or of its house rules (`pack`)."""
        chosen = get_system(system)
        if pick(kind, ("design", "pack"), "kind of schema") == "design":
            return design_files.schema(chosen)
        return pack_schema(chosen.pack)
