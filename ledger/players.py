"""A book as the players may see it. See docs/secrets.md."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import getattr_static, isfunction
from typing import Any, TypeVar

from keelbook.domain.errors import Option, Refusal, in_python
from keelbook.ledger.book import Book
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.storage.sqlite_file import transaction
from keelbook.projections.redaction import unnumbered
from keelbook.projections.tables import secrets
from keelbook.projections.tables.lookup import Tables

T = TypeVar("T")

_THE_REFEREES = ("query", "verify", "rebuild", "backup", "dump", "restore", "upgrade", "pull")
"""These read the log itself."""

_DOCUMENTS = ("export", "dossier")
"""These are written without numbers. In the finished text, a note cannot be told from the rest."""


class PlayersBook(Book):
    """It answers as a book would in which no secret had happened, and gives no event's number.

    It quotes, and never writes.
    """

    def head(self) -> tuple[int, str]:
        """Nothing: the head would show that a secret had been written."""
        return 0, ""

    @contextmanager
    def _reading(self) -> Iterator[Tables]:
        if self._open_tables:
            yield self._open_tables
            return
        with super()._reading() as tables:
            if not secrets.has_any(tables):
                tables.for_players = True
                yield tables
                return
        with (
            self._storage.explaining_faults(),
            self._trial_tables(True) as tables,
            transaction(tables.connection, keep=False),
        ):
            self._open_tables = _hidden(tables)
            try:
                yield tables
            finally:
                self._open_tables = None

    def _attempt(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        if not dry_run:
            raise _not_for_players("write to the book")

        def as_they_know_it(writer: Writer) -> T:
            _hidden(writer.tables)
            return command(writer)

        return super()._attempt(as_they_know_it, dry_run, creating)


def _hidden(tables: Tables) -> Tables:
    secrets.hide(tables)
    tables.for_players = True
    return tables


def _not_for_players(deed: str) -> Refusal:
    return Refusal(f"The players' view cannot {deed}.", "Leave out ", Option("players", True), ".")


def _unnumbered(error: Refusal) -> Refusal:
    details = (each if isinstance(each, str) else _unnumbered(each) for each in error.details)
    error.cause, error.details = unnumbered(error.cause), unnumbered(tuple(details))
    error.figures = {}
    error.args = (error.worded(in_python),)
    return error


def _for_players(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def told(*arguments: Any, **keywords: Any) -> Any:
        if name in _THE_REFEREES:
            raise _not_for_players(name)
        try:
            result = method(*arguments, **keywords)
        except Refusal as error:
            raise _unnumbered(error) from None
        return result if name in _DOCUMENTS else unnumbered(result)

    return told


# Every method, so that one added to `Book` cannot be forgotten here.
for _name in dir(Book):
    if not _name.startswith("_") and isfunction(_method := getattr_static(PlayersBook, _name)):
        setattr(PlayersBook, _name, _for_players(_name, _method))
