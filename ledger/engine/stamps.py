"""When a command happened, who wrote it and why."""

from dataclasses import replace
from datetime import date
from typing import TypedDict

from keelbook.domain import limits
from keelbook.domain.errors import Option, Refusal
from keelbook.domain.events.book import BookOpened
from keelbook.domain.state.timeline import BOOK, Branch
from keelbook.domain.values.dates import (
    IMPERIAL_START,
    calendar_of,
    day_number,
    is_relative,
    must_be_within_reach,
)
from keelbook.domain.values.names import clean_text
from keelbook.ledger.engine.writer import Stamp, Writer


class Signed(TypedDict, total=False):
    """What every writing method takes."""

    date: str | None
    note: str
    author: str | None


class Stamped(Signed, total=False):
    """What every method that adds to a ship's story takes."""

    backdate: bool


class MaybeSecret(Stamped, total=False):
    """What a method takes whose work may be kept from the players."""

    secret: bool


def stamp_for(
    writer: Writer,
    date: str | None = None,
    note: str = "",
    author: str | None = None,
    secret: bool = False,
) -> Stamp:
    """With no `date`, it is today."""
    who = clean_text(writer.author if author is None else author, "author", limits.NAME_LENGTH)
    when = today(writer) if date is None else typed_date(writer, date)
    return Stamp(when, clean_text(note, "note"), " ".join(who.split()), secret)


def today(writer: Writer) -> str:
    return writer.today or opening_date(writer.tables.calendar)


def opening_date(calendar: str | None) -> str:
    """Today, before a book's first entry."""
    return date.today().isoformat() if calendar == "iso" else IMPERIAL_START


def typed_date(writer: Writer, text: str) -> str:
    when = writer.tables.date(text, today(writer))
    if writer.today:
        must_be_within_reach(when, writer.today)
    return when


def first_stamp(writer: Writer, signed: Signed) -> Stamp:
    """The stamp for what may be a book's first entry, which opens it and settles its calendar."""
    typed, kept = signed.get("date"), writer.tables.calendar
    by_date = calendar_of(typed) if typed and not is_relative(typed) else "imperial"
    calendar = kept or writer.calendar or by_date
    if writer.calendar not in (None, calendar):
        raise Refusal(f"This book keeps the {kept} calendar.", "Start a new book for another.")
    if kept is None:
        undated = replace(stamp_for(writer, author=signed.get("author")), date="")
        writer.record([BookOpened(calendar=calendar)], undated)
    return stamp_for(writer, **signed)


def own_stamp(writer: Writer, stamped: Stamped) -> Stamp:
    """The stamp for an entry in the book's own story, which may be what opens the book."""
    signed = stamped.copy()
    backdate = signed.pop("backdate", False)
    stamp, latest = first_stamp(writer, signed), writer.tables.own_date()
    if latest and day_number(stamp.date) < day_number(latest) and not backdate:
        raise too_early(stamp, BOOK, latest)
    return stamp


def too_early(stamp: Stamp, branch: Branch, latest: str) -> Refusal:
    whose = (
        "the latest entry that names no ship" if branch == BOOK else f"{branch.ref}'s latest date"
    )
    return Refusal(
        f"{stamp.date} is before {whose}, {latest}.",
        "Give a later date, or add ",
        Option("backdate", True),
        " to record something forgotten.",
        date=stamp.date,
        latest=latest,
    )
