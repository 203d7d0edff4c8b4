"""Entering a ship from a design file, another program's file or a description."""

from dataclasses import dataclass, replace

from keelbook.domain.errors import BadValue, Option, Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.rules import design_files
from keelbook.domain.rules.design_files import FiledDraft
from keelbook.domain.rules.house_rules import house_pack_from
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import figures
from keelbook.domain.system import System
from keelbook.domain.values.documents import naming, parse_json, parse_toml
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.new_ship import NewShip, pack_for
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.stamps import Signed
from keelbook.ledger.imports.destination import Destination
from keelbook.projections.sheet import Difference
from keelbook.projections.sheet_building import shown

_ALWAYS_COMPARED = ("price", "cargo")


@dataclass(frozen=True, kw_only=True)
class ImportedShip(Outcome):
    unread: tuple[str, ...]
    """The phrases of its source that were not understood."""
    printed: tuple[Difference, ...]
    """The price and cargo that its source gives (`before`) and the rules' own, equal or not."""


@dataclass(frozen=True)
class ShipFile:
    source: str
    system: System
    draft: FiledDraft
    how_to_name: str = 'Add name = "NAME"'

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

    @classmethod
    def from_descriptions(
        cls, text: str, source: str, rules: inputs.File | None
    ) -> "list[ShipFile]":
        """The ships in a text, by the first system that finds any."""
        for system in map(get_system, SYSTEM_NAMES):
            with naming(source):
                drafts = system.read_descriptions(system.pack, text)
            if drafts and rules is not None:
                pack = pack_for(system, rules)
                with naming(source):
                    drafts = system.read_descriptions(pack, text)
            if drafts:
                return [
                    cls(
                        f"{source}, ship {place}" if len(drafts) > 1 else source,
                        system,
                        FiledDraft(**vars(draft)),
                        "Put one on a line above it",
                    )
                    for place, draft in enumerate(drafts, start=1)
                ]
        return []

    def pack(self, rules: inputs.File | None) -> Pack:
        """A file of `rules` takes the place of the rules that this one carries."""
        if rules is None and self.draft.rules:
            return house_pack_from(self.system, self.draft.rules, f"{self.source}, [rules]")
        return pack_for(self.system, rules)

    def enter(self, into: Destination, pack: Pack, name: str | None) -> ImportedShip:
        writer, draft = into.writer, self.draft
        signed: Signed = {**into.signed, "note": into.signed.get("note") or draft.note}
        with naming(self.source):
            name = name or draft.name
            if not name.strip():
                raise BadValue(
                    "the ship has no name.", f"{self.how_to_name}, or give ", Option("name"), "."
                )
            if writer.tables.ship_id(name):
                raise Refusal(
                    f"the book already has a ship called {name}.",
                    "Give another ",
                    Option("name"),
                    ".",
                )
            new_ship = NewShip(
                writer, self.system, pack, name, into.owner or draft.owner, "an imported file"
            )
            design = new_ship.drawn(draft.orders)
            design_files.check_given_once(self.system.catalogue(pack, design), draft.orders)
        if draft.rules and pack.hash != self.pack(None).hash:
            remark = "The file's own house rules gave way to those that you named."
            draft = replace(draft, remarks=(*draft.remarks, remark))
        result = new_ship.compared(new_ship.lay(design, signed), draft)
        computed = figures(writer.history.vessel(writer.tables.branch(result.ship)).assessment)
        printed = tuple(
            Difference(figure, shown(value), shown(computed[figure]))
            for figure, value in draft.printed.items()
            if figure.startswith(_ALWAYS_COMPARED) and figure in computed
        )
        if draft.damaged or draft.destroyed:
            with naming(self.source):
                result = self._harmed(into, result, signed)
        return ImportedShip(**vars(result), unread=draft.unread, printed=printed)

    def _harmed(self, into: Destination, laid: Outcome, signed: Signed) -> Outcome:
        """Only a ship in service can be damaged, so it is acquired as it stands."""
        book, ship, draft = into.book, laid.ship, self.draft
        broken = list(dict.fromkeys(breach.rule for breach in laid.sheet.violations))
        signed = {**signed, "note": signed.get("note") or "As it stood when it was imported"}
        steps = [laid, book.acquire(ship, price=0, waive=broken, **signed)]
        # In this order, since destroying a numbered part renumbers those after it.
        if draft.damaged:
            steps.append(book.damage(ship, *draft.damaged, **signed))
        if draft.destroyed:
            steps.append(book.destroy(ship, *draft.destroyed, **signed))
        waived = f", with {', '.join(broken)} waived" if broken else ""
        last = steps[-1]
        return replace(
            laid,
            events=tuple(event for step in steps for event in step.events),
            sheet=last.sheet,
            price=last.price,
            legal=last.legal,
            warnings=last.sheet.warnings,
        ).remarking(
            f"To keep its damage, {ship} has entered service, as acquired for Cr0{waived}."
            f" Amend event {steps[1].events[-1].number} to give the price paid."
        )
