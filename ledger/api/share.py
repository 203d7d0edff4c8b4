"""`Book`: exports, and pages to hand round."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from keelbook.domain.errors import BadValue, Option
from keelbook.domain.packs.reading import pack_schema
from keelbook.domain.rules import design_files
from keelbook.domain.rules.registry import get_system
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import pick
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.reader import At
from keelbook.ledger.files import site_folder
from keelbook.ledger.files.atomic import file_path
from keelbook.ledger.storage.sqlite_connection import snapshot
from keelbook.projections.cutaway.contents import Cutaway, cutaway_of
from keelbook.projections.exports import exported, format_called
from keelbook.projections.exports.files import cash_book_csv
from keelbook.projections.reports.cash_book import CashBook
from keelbook.projections.reports.timelines import Fortune, Lives, part_lives, ship_fortunes
from keelbook.projections.tables import players
from keelbook.projections.tables.history import History

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def export(
    book: "Book",
    ship: str | None = None,
    format: str = "toml",
    *,
    at: At = None,
    owner: bool = False,
) -> str:
    """A ship as `toml`, `markdown`, `csv`, `json`, `html`, `svg`, `beancount` or its system's own.

    With an owner's name, their cash book as `csv`. With no name, the whole book as `beancount`.
    """
    if ship is not None and book.reader.owner_meant(ship, owner):
        if format_called(format) != "csv":
            cause = f"{ship} is an owner, whose cash book is exported as CSV."
            raise BadValue(cause, "Give ", Option("format", "csv"), ".")
        return cash_book_csv(cast(CashBook, book.statement(ship, at=at, owner=True)))
    with book.reader.history(ship, at) as (history, branch, moment):
        return exported(format, history, branch, moment)


def schema(kind: str, system: str) -> Document:
    """The JSON Schema of a system's `design` files, or of its house rules (`pack`)."""
    chosen = get_system(system)
    if pick(kind, ("design", "pack"), "kind of schema") == "design":
        return design_files.schema(chosen)
    return pack_schema(chosen.pack)


@dataclass(frozen=True)
class Published:
    ship: str
    file: str


@dataclass(frozen=True)
class LeftOut:
    ship: str
    fault: str


@dataclass(frozen=True)
class Publication:
    """Files are named as they are in the folder."""

    index: str
    """The page to open first."""
    files: tuple[str, ...]
    ships: tuple[Published, ...]
    left_out: tuple[LeftOut, ...]
    """The ships that cannot be assessed, and so have no dossier."""
    removed: tuple[str, ...]
    owners: tuple[str, ...]
    """Those whose ships and purses it shows."""


def publish(
    book: "Book", folder: str | os.PathLike[str], *, owner: str | Sequence[str] = ()
) -> Publication:
    """Write the players' site: the fleet, each ship's dossier and the purse, without secrets.

    With `owner`, one name or several, it has only their ships and purses. It replaces and
    removes only pages that it wrote, and that nobody has changed since.
    """
    from keelbook.projections.site import FLEET, site  # noqa: PLC0415

    book.reader.must_be_outside_a_batch("Publishing")
    if not os.fspath(folder).strip():
        raise BadValue("The folder has no name.", "Give one, such as site.")
    target = file_path(folder)
    with ExitStack() as afterwards:
        with book.reader.tables() as tables:
            known = players.view(tables, inputs.several(owner))
            # The pages are made from a copy, so that a large fleet keeps no writer waiting.
            known.connection = afterwards.enter_context(snapshot(tables.connection))
        made = site(History(known))
    removed = site_folder.fill(target, made.pages)
    return Publication(
        index=FLEET,
        files=tuple(sorted(made.pages)),
        ships=tuple(Published(*each) for each in made.dossiers.items()),
        left_out=tuple(LeftOut(*each) for each in made.faults.items()),
        removed=tuple(removed),
        owners=made.owners,
    )


def fortunes(book: "Book", ship: str, *, at: At = None) -> list[Fortune]:
    """A ship's cash, debt and value from its delivery on, oldest first."""
    with book.reader.history(ship, at) as (history, branch, moment):
        return ship_fortunes(history, branch, moment)


def lives(book: "Book", ship: str, *, at: At = None) -> Lives:
    """Each part's time aboard: how it came, when it was damaged, and how it went."""
    with book.reader.history(ship, at) as (history, branch, moment):
        return part_lives(history, branch, moment)


def cutaway(book: "Book", ship: str, *, at: At = None) -> Cutaway:
    """What the picture of a ship shows: each part's share of its main budget, cargo and damage."""
    return cutaway_of(book.reader.show(ship, at=at))


def dossier(
    book: "Book", ship: str, *, at: At = None, links: Mapping[str, str] | None = None
) -> str:
    """The page that `export` gives as `html`, for a site that serves it among its own.

    `links` are the ways back, as label and address. They stand at the top, and do not print:
    `book.dossier("Kestrel", links={"Back to Kestrel": "/ship?ship=Kestrel"})`.
    """
    from keelbook.projections.dossier import dossier_page  # noqa: PLC0415

    with book.reader.history(ship, at) as (history, branch, moment):
        return dossier_page(history, branch, moment, links)
