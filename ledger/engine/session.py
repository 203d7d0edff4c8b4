"""What all of `Book`'s methods stand on. It imports nothing that writes."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.dates import CALENDARS, Calendar
from keelbook.domain.values.names import pick
from keelbook.ledger.engine.open_book import At, OpenBook
from keelbook.ledger.storage.chain import Track

if TYPE_CHECKING:
    from keelbook.projections.tables.history import History


class Session(OpenBook):
    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        author: str | None = None,
        calendar: str | None = None,
        track: Track | None = None,
    ) -> None:
        """Nothing is opened or created until it is needed.

        `author` signs events that name none, and defaults to the user's login. `calendar`,
        `imperial` or `iso`, is for a new book, whose first date otherwise decides.
        """
        super().__init__(location, track=track)
        self._author = _login() if author is None else author
        self._calendar = cast(Calendar, pick(calendar, CALENDARS, "calendar")) if calendar else None

    @contextmanager
    def _looking(
        self, ship: str | None, at: At = None
    ) -> Iterator[tuple["History", Branch, Moment]]:
        from keelbook.projections.tables.history import History  # noqa: PLC0415

        with self._reading() as tables:
            branch = BOOK if ship is None else tables.branch(ship)
            yield History(tables), branch, tables.moment(at, branch.ship)


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""
