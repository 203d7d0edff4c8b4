"""From a catalogue to the designer's fields, and from the fields back to orders.

A field `part:KEY` holds a value, and `was:KEY` the one that it was drawn with, so the orders are
just what the user altered. `drop` names a numbered part to remove, and `add:NAME` one to add.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from keelbook.cli.web.fields import Arguments, Form, IncompleteForm, Visit, prefixed
from keelbook.domain.parts import part_name
from keelbook.domain.parts.extras import CUSTOM
from keelbook.ledger import Book, PartEntry, Refusal
from keelbook.projections.dossier.typesetting import caption
from keelbook.projections.json_form import dumps


@dataclass(frozen=True)
class Setting:
    key: str
    was: str
    value: str
    said: str = ""


@dataclass(frozen=True)
class Picker:
    part: PartEntry
    settings: list[Setting]
    """One, or for a numbered part one for each that is aboard."""
    aboard: bool = False
    locked: bool = False


def pickers(visit: Visit) -> dict[str, list[Picker]]:
    """By group. A form that comes back keeps its alterations, over the ship as it now is."""
    altered, sheet = dict(_alterations(visit.sent)), visit.sheet
    fitted: dict[str, list[Setting]] = defaultdict(list)
    for each in sheet.parts:
        was = str(each.value)
        fitted[part_name(each.part)].append(
            Setting(each.part, was, altered.get(each.part, was), each.said)
        )
    groups: dict[str, list[Picker]] = defaultdict(list)
    for part in _catalogue(visit, altered):
        default = part.default or ""
        absent = Setting(part.name, default, altered.get(part.name, default))
        settings = fitted.get(part.name, [] if part.kind == "several" else [absent])
        locked = part.fixed and sheet.status != "yard"
        groups[part.group].append(Picker(part, settings, part.name in fitted, locked))
    return groups


def fingerprint(groups: dict[str, list[Picker]]) -> str:
    """It changes when the page's pickers must be drawn again."""
    parts = [each.part for group in groups.values() for each in group]
    return str(zlib.crc32(dumps(parts).encode()))


def _catalogue(visit: Visit, altered: dict[str, str]) -> list[PartEntry]:
    """That of the hull as the form has it, since the hull decides what the other parts mean."""
    ship = visit.ship or ""
    parts = visit.book.catalogue(ship)
    hull = [
        f"{p.name}={altered[p.name]}" for p in parts if p.role == "hull" and altered.get(p.name)
    ]

    def on_that_hull(book: Book) -> list[PartEntry]:
        book.fit(ship, *hull)
        return book.catalogue(ship)

    if hull and visit.sheet.status == "yard":
        with suppress(Refusal):
            return visit.book.batch(on_that_hull, dry_run=True)
    return parts


def hull_pickers(visit: Visit) -> list[Picker]:
    """What a new ship must be given."""
    return [
        Picker(part, [Setting(part.name, "", visit.sent.get(f"part:{part.name}", "").strip())])
        for part in visit.book.offer(visit.system).parts
        if part.required
    ]


def with_hull(visit: Visit, given: Arguments) -> Arguments:
    if "template" in given:
        return given
    settings = [picker.settings[0] for picker in hull_pickers(visit)]
    for each in settings:
        if not each.value:
            cause = f"A bare hull needs its “{caption(each.key)}”."
            raise IncompleteForm(cause, field=f"part:{each.key}")
    return given | {"settings": [f"{each.key}={each.value}" for each in settings]}


def with_orders(visit: Visit, given: Arguments) -> Arguments:
    form, dropped = visit.sent, visit.sent.getlist("drop")
    aboard = {each.part for each in visit.sheet.parts}
    altered = {key: value for key, value in _alterations(form) if key not in dropped}
    fits = [f"{key}={value}" for key, value in [*altered.items(), *_additions(form)] if value]
    emptied = [key for key, value in altered.items() if not value and key in aboard]
    removals = [*dropped, *(_cleared(form, key) for key in emptied)]
    if not (fits or removals or "from_store" in given):
        raise IncompleteForm("Nothing is altered yet.", "Change a part first.")
    return given | {"parts": fits, "remove": removals}


def _additions(form: Form) -> Iterator[tuple[str, str]]:
    for name, value in prefixed(form, "add:"):
        if value and name == CUSTOM:
            size, cost = (
                form.get(f"{what}:{name}", "").strip() or "0" for what in ("size", "cost")
            )
            value = f"{value}:{size}:{cost}"
        # A count is always given for a name of the user's own, which may itself begin like one.
        times = form.get(f"times:{name}", "").strip() or ("1" if name == CUSTOM else "")
        if value and times and not (times.isascii() and times.isdigit() and int(times[:9])):
            raise Refusal("“How many” takes a whole number, 1 or more.", field=f"add:{name}")
        yield name, f"{int(times[:9])}x {value}" if value and times else value


def _alterations(form: Form) -> Iterator[tuple[str, str]]:
    for key, was in prefixed(form, "was:"):
        # A browser sends nothing for a box that is not ticked.
        if (value := form.get(f"part:{key}", "no").strip()) != was:
            yield key, value


def _cleared(form: Form, key: str) -> str:
    """An emptied count loses all its units, where a bare `remove` would take one."""
    return f"{key}=all" if key in form.getlist("counted") else key
