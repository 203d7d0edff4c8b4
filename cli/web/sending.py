"""How a form is tried, and how it is recorded once."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from flask import current_app

from keelbook.cli.web.action import FormAction
from keelbook.cli.web.fields import Arguments, IncompleteForm, Visit
from keelbook.domain.values.names import snake
from keelbook.ledger import Book, IllegalDesign, LogEntry, Option, Outcome, PriceTrail, Refusal
from keelbook.ledger.api.batches import Receipt
from keelbook.projections.sheet import MAIN, Sheet, name_of

_HIDDEN_FIELDS = ("token", "intent", "seen", "live")
_BILLED = ("new", "design", "commission")


class StaleForm(Refusal):
    """The ship is no longer what the form was drawn from."""

    def __init__(self, subject: str, news: Sequence[LogEntry]) -> None:
        super().__init__(
            f"{subject} has changed since this page was drawn, so nothing was written."
            " Look at what changed, then send the form again."
        )
        self.news = news


class Undone(Refusal):
    """The form was recorded before, and has since been taken back."""

    def __init__(self) -> None:
        super().__init__(
            "This was recorded once, and then undone, so it is not in the book.",
            "Send it again to record it anew.",
        )


@dataclass(frozen=True)
class Preview:
    """What a form would do, why it would be refused, or both."""

    result: Any = None
    refusal: Refusal | None = None
    sheet: Sheet | None = None
    bill: PriceTrail | None = None
    to_waive: tuple[str, ...] = ()


def key_of(action: FormAction, visit: Visit) -> str:
    """The page's own key, and all that was typed: an altered form is another command."""
    sent = visit.sent.items(multi=True)
    typed = sorted((name, text.splitlines()) for name, text in sent if name not in _HIDDEN_FIELDS)
    digest = hashlib.sha256(json.dumps([action.name, visit.ship, visit.system, typed]).encode())
    for upload in visit.uploads.values():
        digest.update(upload.path.read_bytes())
    return f"{visit.sent.get('key', '')}.{digest.hexdigest()[:16]}"


def record(action: FormAction, visit: Visit) -> Receipt:
    """The checks and the write are one batch, so no other writer can come between them."""

    def checked(book: Book) -> None:
        _refuse_if_stale(action, visit)
        remember(key, action.run(book, action.arguments(visit)))

    key = key_of(action, visit)
    receipt = visit.book.once(key, checked)
    if receipt.undone:
        raise Undone
    if not receipt.events:
        raise Refusal("That would change nothing, so nothing was written.")
    return receipt


def remember(key: str, result: object) -> None:
    """The book keeps a form's entries. What else it reported is kept here, for the next page."""
    current_app.config["RESULTS"].appendleft((key, result))


def remembered(key: str | None) -> Any:
    latest = list(current_app.config["RESULTS"])
    return next((result for kept, result in latest if kept == key), None)


def preview(action: FormAction, visit: Visit) -> Preview:
    try:
        return _waiving(action, visit, action.arguments(visit))
    except IncompleteForm:
        return _as_it_stands(action, visit)
    except Refusal as refusal:
        return replace(_as_it_stands(action, visit), refusal=refusal)


def _refuse_if_stale(action: FormAction, visit: Visit) -> None:
    book, seen = visit.book, visit.sent.get("seen", 0, type=int)
    # An undo would take back whatever was written last, on any ship.
    undoing = action.name in ("undo", "redo")
    if not (visit.ship or undoing) or seen == book.head()[0]:
        return
    if undoing:
        raise StaleForm("The book", ())
    watched = {visit.ship, visit.sheet.ship} if action.name == "merge" else {visit.ship}
    news = {e.number: e for ref in watched for e in book.log(ref) if e.number > seen}
    if news or seen > book.head()[0]:
        raise StaleForm(visit.sheet.ship, [news[number] for number in sorted(news)])


def _waiving(action: FormAction, visit: Visit, given: Arguments) -> Preview:
    """Illegal work still has a price to show, which a trial with each broken rule waived gives."""
    waived: list[str] = []
    while True:
        extra = {"waive": [*given.get("waive", ()), *waived], "note": "A trial."} if waived else {}
        try:
            tried = _dry_run(action, visit, given | extra)
        except IllegalDesign as refusal:
            steps = (step for step in refusal.remedy if isinstance(step, Option))
            rule = next((snake(str(step.value)) for step in steps if step.name == "waive"), None)
            if rule is None or rule in waived:
                raise
            waived.append(rule)
        else:
            return _unwaived(tried, waived) if waived else tried


def _unwaived(tried: Preview, rules: list[str]) -> Preview:
    sheet = tried.sheet
    if sheet:
        breaches = (replace(b, waived=b.waived and b.rule not in rules) for b in sheet.violations)
        sheet = replace(sheet, violations=tuple(breaches), legal=False)
    # The entries are those of the trial, with its waivers.
    result = replace(tried.result, events=()) if isinstance(tried.result, Outcome) else None
    refusal = IllegalDesign("That would not be legal.", "Mend each violation, or waive it.")
    return replace(tried, result=result, sheet=sheet, refusal=refusal, to_waive=tuple(rules))


def _dry_run(action: FormAction, visit: Visit, given: Arguments) -> Preview:
    def trial(book: Book) -> Preview:
        result = action.run(book, given)
        if not isinstance(result, Outcome):
            return Preview(result)
        drawn = result.sheet.status == "yard" or result.branch != MAIN
        billed = action.name in _BILLED and drawn and not result.lines
        bill = book.price(name_of(result.ship, result.branch)) if billed else None
        return Preview(result, sheet=result.sheet, bill=bill)

    return visit.book.batch(trial, dry_run=True)


def _as_it_stands(action: FormAction, visit: Visit) -> Preview:
    if not visit.ship:
        return Preview()
    if action.name in _BILLED:
        with suppress(Refusal):
            return Preview(sheet=visit.sheet, bill=visit.book.price(visit.ship))
    return Preview(sheet=visit.sheet)
