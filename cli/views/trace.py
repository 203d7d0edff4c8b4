"""One thing's life."""

import re

from keelbook.cli.printing import labelled, reading, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import EMPTY, capital, plural, said, spoken
from keelbook.projections.reports.trace import Trace, TraceStep, Whereabouts


def show_trace(trace: Trace) -> None:
    say(capital(_title(trace.part, trace.value)), "bold")
    rows = [
        (
            str(step.event or ""),
            step.date,
            stacked(_deed(step), step.detail),
            step.ship,
            step.owner or "-",
            "" if step.amount is None else credits(step.amount),
        )
        for step in trace.steps
    ]
    table([">Event", "=Date", "What happened", "Ship", "Owner", ">Credits"], rows)
    say()
    labelled("Now", map(_now, trace.now))


def _deed(step: TraceStep) -> str:
    return step.what if step.count == 1 else f"{reading(step.count)} {step.what}"


def _title(part: str, value: str) -> str:
    """A mount's value runs its body and its weapons together: `triple+sandcaster`."""
    if value == part:
        return spoken(part)
    if not re.fullmatch(r"[\w:]+(\+\w+)+|[0-9]+x\w+", value):
        return said(part, value)
    pieces = value.removeprefix(f"{part}+").replace(f":{EMPTY}:", " in ")
    return f"{spoken(part)}: {said(part, f'+{pieces}')}"


def _piece(each: Whereabouts) -> str:
    kind = "" if each.kind == "yes" else spoken(each.kind.replace(f":{EMPTY}:", " in "))
    if each.count == 1:
        return kind
    return f"{reading(each.count)} {plural(kind) if kind else ''}".strip()


def _now(each: Whereabouts) -> str:
    what = _piece(each)
    place = {
        "aboard": f"aboard {each.ship}",
        "in store": f"in store as item {each.item}" if each.item else "in store",
    }
    state = ", damaged" if each.hits and each.place in place else ""
    name = f"{each.thing} ({what})" if each.thing and what else each.thing or what or "It"
    return f"{name}: {place.get(each.place, each.place)}{state}"
