"""One thing's life."""

from keelbook.cli.printing import labelled, reading, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.speech import capital, said, spoken
from keelbook.projections.reports.trace import Trace, TraceStep, Whereabouts


def show_trace(trace: Trace) -> None:
    say(capital(said(trace.part, trace.value)), "bold")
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


def _kind(kind: str) -> str:
    return "" if kind == "yes" else " ".join(map(spoken, kind.lstrip("+").split("+")))


def _now(each: Whereabouts) -> str:
    what = " ".join(filter(None, [reading(each.count) * (each.count != 1), _kind(each.kind)]))
    place = {
        "aboard": f"aboard {each.ship}",
        "in store": f"in store as item {each.item}" if each.item else "in store",
    }
    state = ", damaged" if each.hits and each.place in place else ""
    name = f"{each.thing} ({what})" if each.thing and what else each.thing or what or "It"
    return f"{name}: {place.get(each.place, each.place)}{state}"
