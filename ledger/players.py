"""A book as the players may see it. See docs/game-night.md."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from inspect import ismethod
from typing import Any, TypeVar

from keelbook.domain.errors import Option, Refusal
from keelbook.ledger.book import Book
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.reader import Reader
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.storage.chain import Track
from keelbook.projections.redaction import for_players, unnumbered
from keelbook.projections.tables import players
from keelbook.projections.tables.lookup import Tables

T = TypeVar("T")

_THE_REFEREES = ("query", "verify", "rebuild", "backup", "dump", "restore", "upgrade", "pull")
"""These read the log itself."""


class PlayersReader(Reader):
    owners: Sequence[str] = ()

    @contextmanager
    def tables(self) -> Iterator[Tables]:
        if self.open_tables:
            yield self.open_tables
            return
        with super().tables() as tables:
            self.open_tables = players.view(tables, self.owners)
            yield self.open_tables


class PlayersUnitOfWork(UnitOfWork):
    reader: PlayersReader

    def attempt(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        if not dry_run:
            raise _not_for_players("write to the book")
        return super().attempt(command, dry_run, creating)

    def writer_on(self, tables: Tables) -> Writer:
        self.reader.open_tables = players.view(tables, self.reader.owners)
        return super().writer_on(self.reader.open_tables)


class PlayersBook(Book):
    """It answers as a book would in which no secret had happened, and gives no event's number.

    It quotes, and never writes. With `owner`, one name or several, it has only their ships,
    stores and purses.
    """

    reader: PlayersReader
    _reader_class = PlayersReader
    _unit_of_work_class = PlayersUnitOfWork

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        owner: str | Sequence[str] = (),
        author: str | None = None,
        calendar: str | None = None,
        track: Track | None = None,
    ) -> None:
        super().__init__(location, author=author, calendar=calendar, track=track)
        self.reader.owners = inputs.several(owner)

    def head(self) -> tuple[int, str]:
        """Nothing: the head would show that a secret had been written."""
        return 0, ""

    def version(self) -> str:
        """A tag that changes with the open entries, and never with a secret."""
        with self.reader.tables() as tables:
            return players.version(tables)

    def __getattribute__(self, name: str) -> Any:
        """Every method is redacted, so that one added to `Book` cannot be forgotten here."""
        member = super().__getattribute__(name)
        return _redacted(name, member) if ismethod(member) and name[0] != "_" else member


def _not_for_players(deed: str) -> Refusal:
    return Refusal(f"The players' view cannot {deed}.", "Leave out ", Option("players", True), ".")


def _redacted(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def told(*arguments: Any, **keywords: Any) -> Any:
        if name in _THE_REFEREES:
            raise _not_for_players(name)
        try:
            result = method(*arguments, **keywords)
        except Refusal as error:
            raise for_players(error) from None
        return unnumbered(result)

    return told
