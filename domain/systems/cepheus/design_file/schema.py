"""The JSON Schema of a design file's `[design]` table, for editors to complete and check."""

from collections.abc import Iterable

from keelbook.domain.parts import DESTROYED, Catalogue, design_tables
from keelbook.domain.systems.cepheus.design_file.layout import (
    BY_CRAFT,
    COUNTED,
    TURRET_OPTIONS,
)
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.values.documents import Document

_COUNT = {"type": "integer", "minimum": 0}
_TEXT = {"type": "string"}


def schema(figures: CepheusFigures, catalogue: Catalogue) -> Document:
    whole = design_tables.schema(catalogue)
    plain = whole["properties"]
    armour = _record("points", type=plain["armour_type"], points=_COUNT)
    options = _list(_offered(figures.computers.options))
    computer = _record("model", model=plain["computer"], options=options)
    turret = _record(
        "mount",
        mount=_offered(figures.turrets),
        count=_COUNT,
        weapons=_list(_offered(figures.turret_weapons)),
        **{option: {"type": "boolean"} for option in TURRET_OPTIONS},
    )
    by_craft = _record("craft_tons", craft_tons={"type": "number"}, count=_COUNT)
    unlisted = _record(
        "name", name=_TEXT, tons={"type": "number"}, cost={"type": ["integer", "string"]}
    )
    whole["properties"] = plain | {
        "armour": {"anyOf": [armour, plain["armour"], _TEXT]},
        "electronics": {"anyOf": [plain["electronics"], {"const": DESTROYED}]},
        "armour_options": _list(_offered(figures.armour.options)),
        "computer": {"anyOf": [computer, plain["computer"]]},
        **{
            section: _counts(catalogue, figures.counted[section]) for section in (*COUNTED, "parts")
        },
        **{section: _list(by_craft) for section in BY_CRAFT},
        "turrets": _list({"anyOf": [turret, _TEXT]}),
        "carried_craft": {"anyOf": [_counts(catalogue, ()), plain["carried_craft"]]},
        "spares": plain["spare"],
        "unlisted": _list(unlisted),
    }
    return whole


def _record(required: str, /, **properties: object) -> Document:
    closed = {"required": [required], "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _list(item: Document) -> Document:
    return {"type": "array", "items": item}


def _offered(names: Iterable[str]) -> Document:
    """A table's own rules may add names, so these are not enforced."""
    return {**_TEXT, "examples": list(names)}


def _counts(catalogue: Catalogue, names: Iterable[str]) -> Document:
    properties = {name: {**_COUNT, "description": catalogue[name].about} for name in names}
    return {"type": "object", "properties": properties, "additionalProperties": _COUNT}
