"""A ship's sheet and price trail for a wiki, a forum or a campaign's notes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from keelbook.domain.amounts import credits
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.formatting import capital, in_words, said_label, spoken
from keelbook.projections.exports.files import sheet_and_trail
from keelbook.projections.reports.price_trail import PriceTrail, TrailLine
from keelbook.projections.sheet import Sheet, name_of
from keelbook.projections.tables.history import History

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;"})
# An underscore inside a word, as in jump_drive, is no markup. A bare address would become a link.
_MARKUP = re.compile(r"[\\`*\[\]|~$#{}]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|@", re.I)


def markdown(history: History, branch: Branch, moment: Moment) -> str:
    sheet, trail = sheet_and_trail(history, branch, moment)
    notice = _text(history.vessel(branch, moment).pack.notice)
    return "\n\n".join(filter(None, [*_sheet(sheet), *_trail(trail), notice]))


def _sheet(sheet: Sheet) -> Iterator[str]:
    yield f"# {_text(name_of(sheet.ship, sheet.branch))}"
    particulars = {
        "System": sheet.system,
        "Status": sheet.status,
        "Owner": sheet.owner,
        "Owner's tier": sheet.tier and spoken(sheet.tier),
        "As of": sheet.date,
        "Ready": sheet.ready,
        "Condition": sheet.condition,
        "Price": credits(sheet.price),
        "Paid": credits(sheet.paid),
        "Legal": "yes" if sheet.legal else "no",
    }
    yield _list((label, value) for label, value in particulars.items() if value)
    readings = [(each.label, each.text) for each in (*sheet.headline, *sheet.details)]
    yield from _section("Stats", ["Stat", "Value"], readings)
    budgets = [
        (capital(spoken(name)), each.used, each.limit, each.limit - each.used)
        for name, each in sheet.budgets.items()
        if each.used or each.limit
    ]
    yield from _section("Budgets", ["Budget", ">Used", ">Limit", ">Left"], budgets)
    parts = [(run.group, str(run)) for run in sheet.runs()]
    yield from _section("Parts", ["Group", "Part"], parts)
    findings = [
        *(("Waived" if v.waived else "Violation", v.said) for v in sheet.violations),
        *(("Damaged", str(each)) for each in sheet.damage),
        *(("Destroyed", part) for part in sheet.wrecks),
        *(("Warning", in_words(warning)) for warning in sheet.warnings),
        *(("Remark", in_words(remark)) for remark in sheet.remarks),
    ]
    if findings:
        yield from ("## Findings", _list(findings))


def _trail(trail: PriceTrail) -> Iterator[str]:
    yield from _bill("Price", trail.lines, trail.price)
    yield from _bill("Paid", trail.payments, trail.paid)
    if any(line.origin == "house" for line in (*trail.lines, *trail.payments)):
        yield "An origin of `house` is a figure of Keelbook's or the table's, not the rule text's."


def _bill(title: str, lines: Sequence[TrailLine], total: int) -> Iterator[str]:
    rows: list[Sequence[object]] = [
        (
            line.event or "",
            line.date,
            said_label(line.label, line.part),
            line.arithmetic,
            credits(line.amount),
            line.origin,
        )
        for line in lines
    ]
    if rows:
        rows.append(("", "", "Total", "", credits(total), ""))
    return _section(title, [">Event", "Date", "Item", "Arithmetic", ">Credits", "Origin"], rows)


def _section(title: str, headers: list[str], rows: Sequence[Sequence[object]]) -> Iterator[str]:
    """A header that starts with `>` is a column of figures."""
    if rows:
        rules = ["---:" if header.startswith(">") else "---" for header in headers]
        lines = [[h.lstrip(">") for h in headers], rules, *([*map(_text, row)] for row in rows)]
        yield f"## {title}"
        yield "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _list(entries: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{label}:** {_text(value)}" for label, value in entries)


def _text(value: object) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split())).translate(_ENTITIES)
