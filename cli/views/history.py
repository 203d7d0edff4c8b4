"""The log and its graph, tags, and plans side by side."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text

from keelbook.cli.printing import Cell, format_value, house_note, labelled, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.pricing.charge import spent
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import capital, many, said, spoken
from keelbook.ledger.api.clock import BillDue, Today
from keelbook.ledger.api.plans import BranchEntry, TagEntry
from keelbook.projections.reports.comparison import Comparison, Plan
from keelbook.projections.reports.log import LogEntry
from keelbook.projections.reports.log_rows import condensed, in_date_order, sums
from keelbook.projections.reports.merge_cost import MergeCost
from keelbook.projections.sheet import MAIN, Figure, Sheet, name_of


def show_log(entries: Sequence[LogEntry], *, detail: bool, with_ships: bool) -> None:
    if not entries:
        say("No events match.")
        return
    shown = in_date_order(entries if detail else condensed(entries))
    authors = {entry.author for entry in shown}
    columns: dict[str, Sequence[Cell]] = {
        ">Event": [str(entry.number or "") for entry in shown],
        "=Date": [entry.true_date for entry in shown],
        "Ship": [name_of(e.ship, e.branch) if with_ships and e.ship else "" for e in shown],
        "What happened": _stories(shown),
        "By": [entry.author if len(authors) > 1 else "" for entry in shown],
    }
    filled = {header: cells for header, cells in columns.items() if any(cells)}
    table(list(filled), zip(*filled.values(), strict=True))
    if totals := sums(entries):
        say("   ".join(f"{label} {credits(total)}" for label, total in totals.items()), "bold")
    hints = [f"Entered by {author}." for author in authors if author and len(authors) == 1]
    if not detail and any(entry.from_the_start for entry in entries):
        hints.append("--detail lists the parts that it was laid down with.")
    if hints:
        say(" ".join(hints), "dim")


def show_graph(entries: Sequence[LogEntry], *, detail: bool) -> None:
    """In the order of writing, since a plan's dates may run ahead of the ship's."""
    shown = entries if detail else condensed(entries)
    lanes = list(dict.fromkeys(name for entry in shown for name in _branches(entry)))
    rows = [
        (drawn, str(e.number or ""), e.true_date, e.branch, story)
        for e, drawn, story in zip(shown, _graph(shown, lanes), _stories(shown), strict=True)
    ]
    table(["=", ">Event", "=Date", "Branch", "What happened"], rows)


def _stories(entries: Sequence[LogEntry]) -> list[Text]:
    """A command's note is on each of its events, and is shown under the last."""
    last = {entry.command: entry for entry in entries}
    return [_story(e, noted=not e.command or last[e.command] is e) for e in entries]


def _story(entry: LogEntry, *, noted: bool) -> Text:
    cost = spent(entry.credits, entry.points)
    summary = f"{entry.summary} ({cost})" if cost else entry.summary
    text = (
        Text(summary) if entry.counts else Text.assemble((summary, "strike dim"), " [taken back]")
    )
    if entry.secret:
        text.append(" [secret]", "magenta")
    price = entry.price_as_written
    repriced = "" if price is None else f"amended from {credits(price)}"
    return stacked(text, repriced, *([entry.true_note, *_asides(entry)] if noted else []))


def _asides(entry: LogEntry) -> Iterator[str]:
    if entry.origin:
        yield f"pulled from {entry.origin}"
    if entry.true_date != entry.date:
        yield f"date amended from {entry.date}"
    if entry.note and entry.true_note != entry.note:
        yield f"note amended from: {entry.note}"


def _branches(entry: LogEntry) -> list[str]:
    return [name for name in (entry.forked_from, entry.merged_from, entry.branch) if name]


def _graph(entries: Sequence[LogEntry], lanes: list[str]) -> Iterator[str]:
    """One row for each entry: `*` on its own lane, joined to the lane it forks or merges from."""
    seen: dict[str, list[int]] = {name: [] for name in lanes}
    for row, entry in enumerate(entries):
        for name in _branches(entry):
            seen[name].append(row)
    for row, entry in enumerate(entries):
        marks = list(" ".join("|" if seen[n][0] <= row <= seen[n][-1] else " " for n in lanes))
        own = 2 * lanes.index(entry.branch)
        if other := entry.forked_from or entry.merged_from:
            far = 2 * lanes.index(other)
            for column in range(min(own, far), max(own, far)):
                marks[column] = "-"
            marks[far] = "+"
        marks[own] = "*"
        yield "".join(marks)


PlanColumn = Mapping[str, str]


def show_branches(branches: Sequence[BranchEntry]) -> None:
    rows = [
        (
            line.name + (" (closed)" if line.closed else ""),
            _fork(line),
            line.date,
            credits(line.price),
            format_value(line.legal),
            _cost(line.merge),
        )
        for line in branches
    ]
    table(["Branch", "Forked from", "=Latest", ">Price", "=Legal", "To merge"], rows)
    for line in branches:
        labelled(line.name, line.merge.obstacles if line.merge else (), "yellow")


def show_comparison(comparison: Comparison) -> None:
    plans = comparison.plans
    sheets = [plan.sheet for plan in plans]
    names = [name_of(sheet.ship, sheet.branch) for sheet in sheets]
    sections: dict[str, Sequence[PlanColumn]] = {
        "Parts": _parts(plans),
        "Stats": [{r.label: r.text for r in (*s.headline, *s.details)} for s in sheets],
        "Budgets": [_budgets(sheet) for sheet in sheets],
        "Standing": [_standing(sheet) for sheet in sheets],
    }
    rows: list[Sequence[Cell]] = [("Date", *(sheet.date for sheet in sheets))]
    for title, columns in sections.items():
        if differing := list(_differing(columns)):
            rows += [(Text(title, "bold"), *[""] * len(plans)), *differing]
    rows.append((Text("Price", "bold"), *(_sum(p.sheet.price, p.price_change) for p in plans)))
    # A plan's own sum counts every part that was tried, and nobody pays it.
    if all(sheet.branch == MAIN for sheet in sheets):
        rows.append((Text("Paid", "bold"), *(_sum(p.sheet.paid, p.paid_change) for p in plans)))
    if any(plan.merge for plan in plans):
        rows.append((Text("To merge", "bold"), *(_cost(plan.merge) for plan in plans)))
    table(["", *(f" {name}" for name in names)], rows)
    if not any(plan.parts for plan in plans):
        say("The parts are the same.")
    for name, plan in zip(names, plans, strict=True):
        labelled(name, plan.merge.obstacles if plan.merge else (), "yellow")
    house_note(comparison.after.system, comparison.after.house_figures)


def _fork(line: BranchEntry) -> str:
    moment = line.fork_date or (line.fork_event and f"event {line.fork_event}")
    return f"{line.parent} at {moment}" if moment else line.parent or ""


def _cost(merge: MergeCost | None) -> str:
    if merge is None:
        return ""
    if merge.credits is None:
        return "cannot be merged yet"
    if not merge.changes:
        return "nothing to merge"
    days = f", {many(merge.days, 'day')}" if merge.days else ""
    broken = "; breaks a rule" if merge.obstacles else ""
    return f"{spent(merge.credits, merge.points) or 'free'}{days}{broken}"


def _sum(amount: int, change: int) -> str:
    return credits(amount) + (f" ({credits(change, signed=True)})" if change else "")


def _differing(columns: Sequence[PlanColumn]) -> Iterator[Sequence[Cell]]:
    for label in dict.fromkeys(label for column in columns for label in column):
        if len(set(cells := [column.get(label, "-") for column in columns])) > 1:
            yield f"  {capital(label)}", *cells


def _parts(plans: Sequence[Plan]) -> list[PlanColumn]:
    first = {change.part: change.before for plan in plans for change in plan.parts}
    values = (first | {change.part: change.after for change in plan.parts} for plan in plans)
    return [{spoken(key): _held(key, value) for key, value in each.items()} for each in values]


def _held(key: str, value: Figure | None) -> str:
    if not isinstance(value, str):
        return format_value(value)
    return said(key, value) if "#" in key or ":" in value else spoken(value)


def _budgets(sheet: Sheet) -> PlanColumn:
    return {
        spoken(name): f"{format_value(usage.used)} of {format_value(usage.limit)}"
        for name, usage in sheet.budgets.items()
    }


def _standing(sheet: Sheet) -> PlanColumn:
    facts = {
        "system": sheet.system,
        "status": sheet.status,
        "owner": sheet.owner,
        "tier": sheet.tier,
        "rules broken": ", ".join(spoken(breach.rule) for breach in sheet.violations),
        "damage": "; ".join(map(str, sheet.damage)),
        "edition of the rules": sheet.pack[:12],
    }
    return {label: text for label, text in facts.items() if text}


def _moment(event: int | None) -> str:
    return f"event {event}" if event else "an entry"


def show_tags(tags: Sequence[TagEntry]) -> None:
    if not tags:
        say("No tags.")
        return
    table(["Tag", "At"], [(tag.name, tag.date or _moment(tag.event)) for tag in tags])


def show_today(today: Today) -> None:
    if not today.previous or today.previous == today.date:
        say(f"Today is {today.date}.", "bold")
        return
    days = many(day_number(today.date) - day_number(today.previous), "day")
    say(f"Today is {today.date}, {days} after {today.previous}.", "bold")
    for each in today.left_yard:
        say(f"{each.ship} left the yard on {each.date}.")
    bills: dict[tuple[str, str], list[BillDue]] = {}
    for bill in today.bills:
        bills.setdefault((bill.ship, bill.label), []).append(bill)
    rows = [
        (ship, label, _days_due(own), credits(sum(bill.amount for bill in own)))
        for (ship, label), own in bills.items()
    ]
    if rows:
        total = credits(sum(bill.amount for bill in today.bills))
        table(["Ship", "Bill", "Fell due", ">Credits"], [*rows, ("Total", "", "", total)])
    else:
        say("No bill fell due.")
    labelled("Warning", today.warnings, "yellow")


def _days_due(bills: Sequence[BillDue]) -> str:
    return bills[0].date if len(bills) == 1 else f"{len(bills):,} times, last on {bills[-1].date}"
