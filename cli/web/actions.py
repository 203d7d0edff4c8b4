"""What each form asks of `Book`, and how it is tried or recorded."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

from keelbook.cli.web.pickers import Form, Orders, orders
from keelbook.ledger import Book, IllegalDesign, Refusal
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.writer import Signed
from keelbook.projections.reports.log import LogEntry

Action = Callable[[Book, str, Form], Outcome]

_SEE_BELOW = IllegalDesign("That would not be legal.", "Mend each violation below, or waive it.")


class Stale(Refusal):
    """The ship is no longer what the form was drawn from."""

    def __init__(self, ship: str, news: Sequence[LogEntry]) -> None:
        super().__init__(
            f"{ship} has changed since this page was drawn, so nothing was written."
            " Look at what changed, then send the form again."
        )
        self.news = news


class Unaltered(Refusal):
    """The designer was sent as it was drawn, which is no fault until it is to be recorded."""


@dataclass(frozen=True)
class Preview:
    """What a form would do, why it would be refused, or both."""

    outcome: Outcome | None = None
    refusal: Refusal | None = None


def record(book: Book, action: Action, ship: str, form: Form, *, dry_run: bool = False) -> Outcome:
    """The check and the write are one batch, so no other writer can come between them."""

    def checked(book: Book) -> Outcome:
        seen = form.get("seen", 0, type=int)
        watched = [ship, book.show(ship).ship] if action is merge else [ship]
        found = {entry.number: entry for ref in watched for entry in news(book, ref, seen)}
        if found or seen > book.head()[0]:
            raise Stale(ship, [found[number] for number in sorted(found)])
        return action(book, ship, form)

    return book.batch(checked, dry_run=dry_run)


def preview(book: Book, action: Action, ship: str, form: Form) -> Preview:
    try:
        return Preview(record(book, action, ship, form, dry_run=True))
    except Unaltered:
        return Preview()
    except Refusal as refusal:
        return refused(book, action, ship, form, refusal)


def refused(book: Book, action: Action, ship: str, form: Form, refusal: Refusal) -> Preview:
    """A refused retrofit still has a budget and a price to show: a what-if branch gives them."""
    if action is design:
        with suppress(Refusal):
            outcome = book.batch(lambda book: _what_if(book, ship, orders(form)), dry_run=True)
            return Preview(outcome, _SEE_BELOW if isinstance(refusal, IllegalDesign) else refusal)
    if action is commission and isinstance(refusal, IllegalDesign):
        return Preview(None, _SEE_BELOW)
    return Preview(None, refusal)


def news(book: Book, ship: str, seen: int) -> list[LogEntry]:
    """A branch's events after the one numbered `seen`."""
    return [] if book.head()[0] <= seen else [e for e in book.log(ship) if e.number > seen]


def lay_down(book: Book, system: str, form: Form) -> Outcome:
    template = form.get("template") or None
    return book.new(
        form.get("name", ""),
        *([] if template else orders(form).fits),
        system=system,
        template=template,
        owner=_given(form, "owner"),
        **_signed(form),
    )


def design(book: Book, ship: str, form: Form) -> Outcome:
    wanted = orders(form)
    if not (wanted.fits or wanted.removals):
        raise Unaltered("Nothing is altered yet.", "Change a part first.")
    return book.alter(ship, *wanted.fits, remove=wanted.removals, **_terms(form), **_signed(form))


def commission(book: Book, ship: str, form: Form) -> Outcome:
    return book.commission(ship, **_terms(form), **_signed(form))


def transfer(book: Book, ship: str, form: Form) -> Outcome:
    return book.transfer(
        ship,
        to=form.get("to", ""),
        kind=form.get("kind", "sale"),
        tier=_given(form, "tier"),
        price=_given(form, "price"),
        unstripped="unstripped" in form,
        with_loan="with_loan" in form,
        **_signed(form),
    )


def merge(book: Book, ship: str, form: Form) -> Outcome:
    return book.merge(ship, prefer=_given(form, "prefer"), **_terms(form), **_signed(form))


def branch(book: Book, ship: str, form: Form) -> Outcome:
    return book.branch(ship, form.get("name", ""), at=_given(form, "at"), **_signed(form))


def undo(book: Book, ship: str, form: Form) -> Outcome:
    return book.undo(ship, **_signed(form))


def redo(book: Book, ship: str, form: Form) -> Outcome:
    return book.redo(ship, **_signed(form))


def _what_if(book: Book, ship: str, wanted: Orders) -> Outcome:
    trial = book.branch(ship, secrets.token_hex(8))
    return book.alter(f"{trial.ship}@{trial.branch}", *wanted.fits, remove=wanted.removals)


class _Terms(TypedDict):
    price: str | None
    yard: str
    waive: list[str]


def _terms(form: Form) -> _Terms:
    yard = _given(form, "yard") or ""
    return _Terms(price=_given(form, "price"), yard=yard, waive=form.getlist("waive"))


def _signed(form: Form) -> Signed:
    return Signed(date=_given(form, "date"), note=form.get("note", ""))


def _given(form: Form, name: str) -> str | None:
    return form.get(name, "").strip() or None
