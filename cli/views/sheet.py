"""A ship's sheet."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import floor
from typing import TYPE_CHECKING

from rich.text import Text

from keelbook.cli.printing import format_value, heading, labelled, labelled_together, say, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import capital, in_words, spoken, tons
from keelbook.domain.values.names import words
from keelbook.projections.sheet import MAIN, Damage, Fitted, Reading, Sheet, Usage, name_of

if TYPE_CHECKING:
    from keelbook.projections.sheet_building import PartChange


_BAR = 24


def show_sheet(sheet: Sheet, *, keys: bool = False, detail: bool = False) -> None:
    detail = detail or keys
    say(name_of(sheet.ship, sheet.branch), "bold")
    say(", ".join(_particulars(sheet)))
    paid = f"   Paid {credits(sheet.paid)}" if sheet.branch == MAIN else ""
    legal = "   Legal." if sheet.legal else ""
    say(Text.assemble(f"Price {credits(sheet.price)}{paid}", (legal, "green")))
    _show_breaches(sheet)
    if sheet.arrears:
        owed = "; ".join(f"{each.said} {credits(each.amount)}" for each in sheet.creditors)
        say(f"In arrears by {credits(sheet.arrears)} ({owed})", "red")
    if sheet.ready and (detail or _is_laid_up(sheet)):
        say(readiness(sheet))
    if sheet.headline and not keys:
        say()
        _readings(sheet.headline, "bold")
    if sheet.damage or sheet.wrecks:
        say()
        labelled_together(
            ("Damaged", (_damaged(each, keys) for each in sheet.damage), "red"),
            ("Destroyed", sheet.destroyed if keys else sheet.wrecks, "red"),
        )
    bars = [
        (Text(name, "bold"), Text.assemble(_bar(usage), f"  {format_usage(usage)}"))
        for name, usage in budgets(sheet.budgets)
    ]
    say()
    table(["=", ""], [*bars, *(_parts_by_key(sheet) if keys else _parts(sheet))], headed=False)
    _show_hold(sheet)
    if keys:
        heading("Stats")
        _stats(sheet)
    elif sheet.details and detail:
        heading("Details")
        _readings(sheet.details, "dim")
    say()
    labelled("Crew", (f"{hand.name}, {hand.duties}" for hand in sheet.crew), "dim")
    vacant = (
        words(each.post) + (f" x{each.count:,}" if each.count > 1 else "") for each in sheet.vacant
    )
    labelled("Vacant posts", filter(None, [", ".join(vacant)]), "dim")
    remarks = [each for each in sheet.remarks if detail or each not in sheet.rulings]
    labelled_together(
        ("Warning", sheet.warnings if keys else map(in_words, sheet.warnings), "yellow"),
        ("Remark", remarks if keys else map(in_words, remarks), "dim"),
    )
    if keys:
        labelled("House figures", filter(None, [", ".join(sheet.house_figures)]), "dim")
    left_out = {"its other figures": sheet.details, "notes on the rules": sheet.rulings}
    if not detail and (more := [what for what, held in left_out.items() if held]):
        say(f"`show --detail` adds {', and '.join(more)}.", "dim")


def _show_hold(sheet: Sheet) -> None:
    if sheet.manifest:
        heading("Hold")
        rows = [
            (n.name, tons(n.tons, floor), credits(n.cost) if n.cost else "freight")
            for n in sheet.manifest
        ]
        hold = sheet.hold
        room = [("Room left", tons(max(hold.limit - hold.used, 0), floor), "")] if hold else []
        table(["", ">", ">"], [*rows, *room], headed=False)


def show_legality(sheet: Sheet) -> None:
    if sheet.legal:
        say("Legal.", "green")
    _show_breaches(sheet)


def _show_breaches(sheet: Sheet) -> None:
    for waived, label, style in ((False, "Violation", "red"), (True, "Waived", "yellow")):
        breaches = (breach for breach in sheet.violations if breach.waived == waived)
        labelled(label, (breach.said for breach in breaches), style)


def budgets(usages: Mapping[str, Usage]) -> list[tuple[str, Usage]]:
    """Each under its label, but for those that the ship has nothing of."""
    return [(capital(spoken(name)), u) for name, u in usages.items() if u.used or u.limit]


def figure(name: str, value: object) -> str:
    """A stat's value, in credits if its name says that it is a price."""
    priced = "price" in name.split("_")
    return credits(value) if priced and isinstance(value, int) else format_value(value)


def format_usage(usage: Usage) -> str:
    spare = usage.limit - usage.used
    verdict = f"{format_value(spare)} left" if spare >= 0 else f"{format_value(-spare)} over"
    return f"{format_value(usage.used)} of {format_value(usage.limit)} used, {verdict}"


def _is_laid_up(sheet: Sheet) -> bool:
    return day_number(sheet.ready or sheet.as_of) > day_number(sheet.as_of)


def readiness(sheet: Sheet) -> str:
    where = ", ".join(filter(None, [sheet.yard, sheet.place]))
    waiting = _is_laid_up(sheet)
    state = f"Laid up, ready on {sheet.ready}" if waiting else f"Ready since {sheet.ready}"
    return f"{state} ({where})" if where else state


def _particulars(sheet: Sheet) -> list[str]:
    facts = [sheet.system, "at the yard" if sheet.status == "yard" else sheet.status]
    if sheet.owner:
        facts.append(f"owned by {sheet.owner}{f' ({words(sheet.tier)})' if sheet.tier else ''}")
    if sheet.condition:
        facts.append(f"bought {sheet.condition}")
    if sheet.age:
        facts.append(f"aged {sheet.age}")
    return [*facts, f"as of {sheet.as_of}"]


def _bar(usage: Usage) -> Text:
    over = usage.used > usage.limit
    filled = _BAR if over else max(round(_BAR * usage.used / usage.limit), 0) if usage.limit else 0
    return Text.assemble(("#" * filled, "red" if over else "cyan"), ("." * (_BAR - filled), "dim"))


def _damaged(damage: Damage, keys: bool) -> str:
    what = " in ".join(filter(None, [damage.kind, damage.part])) if keys else damage.said
    some = f": {damage.count:,} of {damage.of:,}" if damage.of != 1 else ""
    return what + some + (f", {damage.hits} hits" if damage.hits > 1 else "")


def _readings(readings: Sequence[Reading], style: str) -> None:
    table(["=", ""], [(Text(each.label, style), each.text) for each in readings], headed=False)


def _parts(sheet: Sheet) -> Iterator[tuple[Text, str]]:
    """A numbered part has a line of its own, since what it holds is listed with commas."""
    for group, each in groupby(sheet.runs(), key=lambda run: run.group):
        runs = list(each)
        plain = ", ".join(run.said for run in runs if not run.numbers)
        lines = filter(None, [plain, *(str(run) for run in runs if run.numbers)])
        yield Text(group, "dim"), "\n".join(lines)


def _parts_by_key(sheet: Sheet) -> Iterator[tuple[Text, str]]:
    for group, parts in groupby(sheet.parts, key=lambda fitted: fitted.group):
        yield Text(group, "dim"), _listed(list(parts))


def _stats(sheet: Sheet) -> None:
    cells: list[tuple[Text, str]] = [
        (Text(n, "dim"), format_value(v)) for n, v in sheet.stats.items()
    ]
    half = (len(cells) + 1) // 2
    pairs = zip(cells[:half], [*cells[half:], (Text(), "")], strict=False)
    table(["=", "", "=", ""], [(*one, *other) for one, other in pairs], headed=False)


def _listed(parts: list[Fitted]) -> str:
    """Runs of like numbered parts are listed once: `turret#1-4=triple`."""
    entries = []
    for (name, value), run in groupby(parts, key=lambda p: (p.part.partition("#")[0], p.value)):
        numbers = [fitted.part.partition("#")[2] for fitted in run]
        unbroken = len(numbers) > 2 and int(numbers[-1]) - int(numbers[0]) < len(numbers)
        which = f"{numbers[0]}-{numbers[-1]}" if unbroken else ",".join(numbers)
        key = f"{name}#{which}" if which else name
        entries.append(key if value == "yes" else f"{key}={value}")
    return "  ".join(entries)


def show_changes(changes: Sequence[PartChange]) -> None:
    labelled("", (change.said for change in changes))
