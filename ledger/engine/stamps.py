"""When a command happened, who wrote it and why."""

from datetime import date
from typing import TypedDict

from keelbook.domain import limits
from keelbook.domain.errors import Option, Refusal
from keelbook.domain.events.book import BookOpened
from keelbook.domain.state.timeline import BOOK, Branch
from keelbook.domain.values.dates import IMPERIAL_START, calendar_of, day_number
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
    default: str,
    date: str | None = None,
    note: str = "",
    author: str | None = None,
    secret: bool = False,
) -> Stamp:
    who = clean_text(writer.author if author is None else author, "author", limits.NAME_LENGTH)
    when = default if date is None else writer.tables.date(date)
    return Stamp(when, clean_text(note, "note"), " ".join(who.split()), secret)


def first_stamp(writer: Writer, signed: Signed) -> Stamp:
    """The stamp for a new ship. The first one opens the book, and settles its calendar."""
    typed, kept = signed.get("date"), writer.tables.calendar
    calendar = kept or writer.calendar or (calendar_of(typed) if typed else "imperial")
    if writer.calendar not in (None, calendar):
        raise Refusal(f"This book keeps the {kept} calendar.", "Start a new book for another.")
    opening = IMPERIAL_START if calendar == "imperial" else date.today().isoformat()
    if kept is None:
        writer.record(
            [BookOpened(calendar=calendar)], stamp_for(writer, "", author=signed.get("author"))
        )
    return stamp_for(writer, writer.tables.latest_date() or opening, **signed)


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
