"""A design file: one ship's name, system, design and house rules. See docs/files.md."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Command, Option, did_you_mean, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.packs.reading import DIALECT
from keelbook.domain.parts import Catalogue, Design, Order, Several
from keelbook.domain.rules.house_rules import changed_figures
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.system import Draft, System
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import snake

_TEXTS = ("name", "system", "owner", "note")
_TABLES = ("design", "rules")


@dataclass(frozen=True)
class FiledDraft(Draft):
    """A draft with the other things that a file may say."""

    owner: str = ""
    note: str = ""
    rules: Document = field(default_factory=dict)


def read(document: Document) -> tuple[System, FiledDraft]:
    given = _checked(document)
    if "system" not in given:
        raise BadValue("it names no system.", f'Add system = "NAME": {", ".join(SYSTEM_NAMES)}.')
    if "design" not in given:
        raise BadValue("it has no [design] table.", "Add one, with the hull and the other parts.")
    system = get_system(given["system"])
    return system, FiledDraft(
        given.get("name", ""),
        tuple(system.read_design(given["design"])),
        owner=given.get("owner", ""),
        note=given.get("note", ""),
        rules=given.get("rules", {}),
    )


def _checked(document: Document) -> Document:
    known = (*_TEXTS, *_TABLES)
    given: Document = {}
    for typed, value in document.items():
        key = snake(typed)
        if key == "pack":
            raise BadValue(
                "it holds house rules, not a ship.",
                "Give it to ",
                Option("rules"),
                " or ",
                Command("adopt"),
                ".",
            )
        if key not in known:
            hint = did_you_mean(key, known) or f" It has {', '.join(known)}; parts go in [design]."
            raise BadValue(f"{quoted(typed)} is not a key of a design file.", hint)
        if key in given:
            raise BadValue(f"{key} is given twice, in two spellings.", "Keep one.")
        if key in _TEXTS and not isinstance(value, str):
            raise BadValue(f"{key} needs text in quotes, not {quoted(value)}.")
        if key in _TABLES and not isinstance(value, dict):
            raise BadValue(f"{key} needs a table of its own, under [{key}].")
        given[key] = value
    return given


def check_given_once(catalogue: Catalogue, orders: Iterable[Order]) -> None:
    """A file has no order of fitting, so a second value for one part is a mistake."""
    seen: set[str] = set()
    for order in orders:
        part = catalogue.get(order.part)
        if part and not isinstance(part, Several):
            if part.name in seen:
                raise BadValue(f"The design gives {quoted(part.name)} twice.", "Keep one.")
            seen.add(part.name)


def write(name: str, owner: str | None, pack: Pack, design: Design) -> Document:
    document = {
        "name": name,
        "system": pack.system,
        "owner": owner,
        "design": get_system(pack.system).write_design(pack, design),
        "rules": changed_figures(pack),
    }
    return {key: value for key, value in document.items() if value}


def schema(system: System) -> Document:
    name = {"type": "string", "maxLength": limits.NAME_LENGTH}
    rules = {"type": "object", "description": "House rules, as in a file given to --rules."}
    return {
        "$schema": DIALECT,
        "title": f"Keelbook design file for {system.name}",
        "type": "object",
        "properties": {
            "name": {**name, "description": "The ship's name."},
            "system": {"const": system.name},
            "owner": {**name, "description": "Who owns it."},
            "note": {
                "type": "string",
                "maxLength": limits.NOTE_LENGTH,
                "description": "For the log.",
            },
            "design": system.design_schema(),
            "rules": rules,
        },
        "required": ["name", "system", "design"],
        "additionalProperties": False,
    }
