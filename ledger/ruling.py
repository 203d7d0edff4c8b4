"""`Book`: catalogues, templates and house rules."""

from collections.abc import Sequence

from keelbook.domain.systems import SYSTEM_NAMES, get_system
from keelbook.ledger import inputs
from keelbook.ledger.desk import Desk
from keelbook.ledger.inputs import File
from keelbook.projections.catalogue import (
    PartEntry,
    TemplateEntry,
    part_entry,
    search,
    template_entries,
)


class Ruling(Desk):
    def catalogue(self, ship: str, *, matching: str | Sequence[str] = ()) -> list[PartEntry]:
        """What this ship or branch may fit, given its hull and under its own pack."""
        with self._looking(ship) as (history, branch, _):
            parts = history.vessel(branch).catalogue
        return search(map(part_entry, parts), inputs.several(matching))

    @staticmethod
    def parts(
        system: str, rules: File | None = None, *, matching: str | Sequence[str] = ()
    ) -> list[PartEntry]:
        """A system's whole catalogue, or the parts that mention every word. It needs no book."""
        rule_system = get_system(system)
        parts = rule_system.catalogue(inputs.pack_for(rule_system, rules), {})
        return search(map(part_entry, parts), inputs.several(matching))

    @staticmethod
    def templates(system: str | None = None) -> list[TemplateEntry]:
        """The built-in ships of one system, or of all. It needs no book."""
        names = SYSTEM_NAMES if system is None else [system]
        return [entry for name in names for entry in template_entries(get_system(name))]
