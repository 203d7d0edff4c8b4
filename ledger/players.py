"""A book as the players may see it. See docs/secrets.md."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import ismethod
from typing import Any, TypeVar

from keelbook.domain.errors import Option, Refusal, in_python
from keelbook.ledger.book import Book
from keelbook.ledger.engine.reader import Reader
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.redaction import unnumbered
from keelbook.projections.tables import secrets
from keelbook.projections.tables.lookup import Tables

T = TypeVar("T")

_THE_REFEREES = ("query", "verify", "rebuild", "backup", "dump", "restore", "upgrade", "pull")
"""These read the log itself."""

_DOCUMENTS = ("export", "dossier")
"""These are written without numbers. In the finished text, a note cannot be told from the rest."""


class PlayersReader(Reader):
    @contextmanager
    def tables(self) -> Iterator[Tables]:
        if self.open_tables:
            yield self.open_tables
            return
        with super().tables() as tables:
            if not secrets.has_any(tables):
                tables.for_players = True
                yield tables
                return
        with self.storage.explaining_faults(), self.trial_tables() as tables:
            yield _hidden(tables)


class PlayersUnitOfWork(UnitOfWork):
    def attempt(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        if not dry_run:
            raise _not_for_players("write to the book")

        def as_they_know_it(writer: Writer) -> T:
            _hidden(writer.tables)
            return command(writer)

        return super().attempt(as_they_know_it, dry_run, creating)


class PlayersBook(Book):
    """It answers as a book would in which no secret had happened, and gives no event's number.

    It quotes, and never writes.
    """

    _reader_class = PlayersReader
    _unit_of_work_class = PlayersUnitOfWork

    def head(self) -> tuple[int, str]:
        """Nothing: the head would show that a secret had been written."""
        return 0, ""

    def __getattribute__(self, name: str) -> Any:
        """Every method is redacted, so that one added to `Book` cannot be forgotten here."""
        member = super().__getattribute__(name)
        return _redacted(name, member) if ismethod(member) and name[0] != "_" else member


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


def _redacted(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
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
