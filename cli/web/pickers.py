"""From a catalogue to a form's fields, and from the fields back to orders.

A field `part:KEY` holds a value, and `was:KEY` the one that it was drawn with, so the orders are
just what the user altered. `drop` names a numbered part to remove, and `add:NAME` one to add.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from werkzeug.datastructures import MultiDict

from keelbook.domain.parts import part_name
from keelbook.projections.reports.catalogue import PartEntry
from keelbook.projections.sheet import Sheet

Form = MultiDict[str, str]


@dataclass(frozen=True)
class Field:
    key: str
    was: str
    value: str


@dataclass(frozen=True)
class Picker:
    part: PartEntry
    fields: list[Field]
    """One, or for a numbered part one for each that is aboard."""
    aboard: bool = False
    locked: bool = False


@dataclass(frozen=True)
class Orders:
    fits: list[str]
    removals: list[str]


def pickers(catalogue: Iterable[PartEntry], sheet: Sheet, form: Form) -> dict[str, list[Picker]]:
    """By group. A form that comes back keeps its alterations, over the ship as it now is."""
    altered = dict(_alterations(form))
    fitted: dict[str, dict[str, str]] = defaultdict(dict)
    for each in sheet.parts:
        fitted[part_name(each.part)][each.part] = str(each.value)
    groups: dict[str, list[Picker]] = defaultdict(list)
    for part in catalogue:
        absent = {} if part.kind == "several" else {part.name: part.default or ""}
        values = fitted.get(part.name, absent)
        fields = [Field(key, was, altered.get(key, was)) for key, was in values.items()]
        locked = part.fixed and sheet.status != "yard"
        groups[part.group].append(Picker(part, fields, part.name in fitted, locked))
    return groups


def hull_pickers(catalogue: Iterable[PartEntry], form: Form) -> list[Picker]:
    """What a new ship must be given."""
    return [
        Picker(part, [Field(part.name, "", form.get(f"part:{part.name}", ""))])
        for part in catalogue
        if part.required
    ]


def orders(form: Form) -> Orders:
    dropped = form.getlist("drop")
    altered = {key: value for key, value in _alterations(form) if key not in dropped}
    added = [(name, value) for name, value in _fields(form, "add:") if value]
    return Orders(
        fits=[f"{key}={value}" for key, value in [*altered.items(), *added] if value],
        removals=[*dropped, *(_cleared(form, key) for key, value in altered.items() if not value)],
    )


def _alterations(form: Form) -> Iterator[tuple[str, str]]:
    for key, was in _fields(form, "was:"):
        # A browser sends nothing for a box that is not ticked.
        if (value := form.get(f"part:{key}", "no").strip()) != was:
            yield key, value


def _cleared(form: Form, key: str) -> str:
    """An emptied count loses all its units, where a bare `remove` would take one."""
    return f"{key}=all" if key in form.getlist("counted") else key


def _fields(form: Form, prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in form.items():
        if name.startswith(prefix):
            yield name.removeprefix(prefix), value.strip()
