"""A refusal's remedy, by the names of the workbench's controls."""

import re

from keelbook.domain.errors import Command, Option, Refusal
from keelbook.domain.names import words

_FIELDS = {
    "at": "At",
    "date": "Date",
    "name": "Name",
    "note": "Note",
    "prefer": "If both changed a part",
    "price": "Agreed price",
    "system": "System",
    "template": "Template",
}
_PLACES = {
    "commission": "the Commission tab",
    "diff": "the Compare tab",
    "fit": "the Design tab",
    "fleet": "the Fleet page",
    "log": "the Dossier",
    "new": "the Fleet page",
    "parts": "the Design tab",
    "retrofit": "the Design tab",
    "show": "the Design tab",
    "templates": "the Fleet page",
    "title": "the Dossier",
    "transfer": "the Transfer tab",
    "undo": "the Undo button",
}


def in_controls(refusal: Refusal | str) -> str:
    if isinstance(refusal, str):
        return refusal
    # A control may open a sentence.
    return re.sub(r"(?<=[.?]\s)the ", "The ", refusal.worded(_control))


def _control(step: Option | Command) -> str:
    if isinstance(step, Command):
        return _PLACES.get(step.name, f"the terminal's {words(step.name)} command")
    if step.name == "waive":
        return f"the box “Waive {step.value}”"
    if step.name not in _FIELDS:
        return f"the terminal's {words(step.name)} option"
    chosen = f" ({step.value})" if step.name == "prefer" else ""
    return f"the field “{_FIELDS[step.name]}”{chosen}"
