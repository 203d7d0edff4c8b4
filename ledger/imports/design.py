"""Entering the one ship that a design file, or another program's file, describes."""

from dataclasses import dataclass, replace

from keelbook.domain import design_files
from keelbook.domain.design_files import FiledDraft
from keelbook.domain.documents import naming, parse_json, parse_toml
from keelbook.domain.errors import BadValue, Option, Refusal
from keelbook.domain.house_rules import house_pack_from
from keelbook.domain.packs import Pack
from keelbook.domain.registry import SYSTEM_NAMES, get_system
from keelbook.domain.system import System
from keelbook.ledger.api import inputs
from keelbook.ledger.api.new_ship import NewShip
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.writer import Signed, Writer


@dataclass(frozen=True)
class ShipFile:
    source: str
    system: System
    draft: FiledDraft

    @classmethod
    def from_toml(cls, text: str, source: str) -> "ShipFile":
        document = parse_toml(text, source)
        with naming(source):
            return cls(source, *design_files.read(document))

    @classmethod
    def from_json(cls, text: str, source: str) -> "ShipFile":
        document = parse_json(text, source)
        if isinstance(document.get("design_file"), dict):
            document = document["design_file"]
        with naming(source):
            if "design" in document:
                return cls(source, *design_files.read(document))
            for system in map(get_system, SYSTEM_NAMES):
                if draft := system.read_foreign(document):
                    return cls(source, system, FiledDraft(**vars(draft)))
        raise BadValue(
            f"{source} is neither a design file nor a Foundry ship actor.",
            "In Foundry, use Export Data on the ship.",
        )

    def pack(self, rules: inputs.File | None) -> Pack:
        """A file given with `--rules` takes the place of the rules that this one carries."""
        if rules is None and self.draft.rules:
            return house_pack_from(self.system, self.draft.rules, f"{self.source}, [rules]")
        return inputs.pack_for(self.system, rules)

    def enter(
        self, writer: Writer, pack: Pack, name: str | None, owner: str | None, signed: Signed
    ) -> Outcome:
        draft = self.draft
        signed = {**signed, "note": signed.get("note") or draft.note}
        with naming(self.source):
            name = name or draft.name
            if not name.strip():
                raise BadValue(
                    "the ship has no name.", 'Add name = "NAME", or give ', Option("name"), "."
                )
            if writer.tables.ship_id(name):
                raise Refusal(
                    f"the book already has a ship called {name}.",
                    "Give another ",
                    Option("name"),
                    ".",
                )
            new_ship = NewShip(
                writer, self.system, pack, name, owner or draft.owner, "an imported file"
            )
            design = new_ship.drawn(draft.orders)
            design_files.check_given_once(self.system.catalogue(pack, design), draft.orders)
        if draft.rules and pack.hash != self.pack(None).hash:
            remark = "The file's own house rules gave way to those that you named."
            draft = replace(draft, remarks=(*draft.remarks, remark))
        return new_ship.compared(new_ship.lay(design, signed), draft)
