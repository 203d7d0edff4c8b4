"""How every command is written: decide on trial, append, then project."""

import getpass
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TypeVar, cast

from keelbook.domain.errors import BadBook, BadValue
from keelbook.domain.events import ShipEvent
from keelbook.domain.values.dates import CALENDARS, Calendar
from keelbook.domain.values.names import pick
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.reader import Reader
from keelbook.ledger.engine.secrets import keeping_secrets
from keelbook.ledger.engine.stamps import Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.storage.base import LOCK_SECONDS, sqlite_fault
from keelbook.ledger.storage.chain import RECORD_BYTES
from keelbook.ledger.storage.event_log import Overtaken
from keelbook.projections.tables.lookup import Tables

T = TypeVar("T")


class UnitOfWork:
    def __init__(self, reader: Reader, author: str | None, calendar: str | None) -> None:
        self.reader = reader
        self.author = _login() if author is None else author
        self.calendar = cast(Calendar, pick(calendar, CALENDARS, "calendar")) if calendar else None
        self.writer: Writer | None = None
        """The writer of the command in progress, if there is one."""

    def act(
        self,
        ship: str,
        stamped: Stamped,
        decide: Callable[[Work], Sequence[ShipEvent]],
        *,
        quote: bool = False,
    ) -> Outcome:
        """Add what `decide` returns to a ship's story, as one command."""
        return self.write_or_quote(
            lambda writer: act(begin_work(writer, ship, stamped), decide, quote), quote
        )

    def write_or_quote(self, command: Callable[[Writer], Outcome], quote: bool) -> Outcome:
        result = self.write(command, dry_run=quote)
        return replace(result, recorded=False) if quote else result

    def write(
        self,
        command: Callable[[Writer], T],
        *,
        dry_run: bool = False,
        creating: bool = False,
        on_ships: bool = True,
    ) -> T:
        """Write one command. With `on_ships`, it is also decided on the players' view."""
        decide = partial(keeping_secrets, command=command) if on_ships else command
        return self.run(partial(self._decide, decide), dry_run, creating)

    def _decide(self, command: Callable[[Writer], T], writer: Writer) -> T:
        if not writer.depth:
            # Read once, so that `+2w` is the same day in each step of the command.
            writer.today = writer.tables.today()
            if not writer.one_act:
                writer.begin_act()
        writer.commands_begun += 1
        writer.depth += 1
        try:
            return command(writer)
        finally:
            writer.depth -= 1

    def run(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        """As `write`, for a function that decides nothing itself, such as a batch."""
        if self.writer:
            # Inside a batch, a refused command or a quote must leave the rest as it was.
            with self.writer.savepoint(keep=not dry_run):
                return command(self.writer)
        return self.retrying(lambda: self.attempt(command, dry_run, creating))

    def retrying(self, attempt: Callable[[], T]) -> T:
        """Try again, on the fresh state, for as long as other writers get in first."""
        deadline = monotonic() + LOCK_SECONDS
        with self.reader.storage.explaining_faults():
            try:
                try:
                    return attempt()
                except Exception as error:
                    if not _lost_a_race(error) or monotonic() >= deadline:
                        raise
                return _retried(attempt, deadline - monotonic())
            except Overtaken:
                raise BadBook(
                    f"{self.reader.label} is too busy with other writers.", "Try again."
                ) from None

    def attempt(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        storage = self.reader.storage
        if not creating:
            self.reader.must_exist()
        existed = storage.exists()
        if not dry_run:
            storage.must_be_writable()
        with self.reader.trial_tables() as tables:
            writer = self.writer = self.writer_on(tables)
            try:
                result = command(writer)
            finally:
                self.writer = None
        if any(len(record.state) > RECORD_BYTES for record in writer.records):
            raise BadValue(
                f"An event would be over {RECORD_BYTES // 2**20} MB.", "Make it smaller."
            )
        if writer.records and not dry_run:
            if not existed:
                storage.create()
            storage.mark_format()
            storage.log.append(writer.records)
            # The command is safe in the log now. Tables left behind catch up at the next use.
            with suppress(BadBook), storage.explaining_faults():
                self.reader.level_tables()
        return result

    def writer_on(self, tables: Tables) -> Writer:
        return Writer(tables, self.author, self.calendar)


def _retried(attempt: Callable[[], T], seconds: float) -> T:
    import tenacity  # noqa: PLC0415

    return tenacity.Retrying(
        retry=tenacity.retry_if_exception(_lost_a_race),
        wait=tenacity.wait_random_exponential(0.005, max=0.25),
        stop=tenacity.stop_after_delay(seconds),
        reraise=True,
    )(attempt)


def _lost_a_race(error: BaseException) -> bool:
    return isinstance(error, Overtaken) or sqlite_fault(error) == "BUSY"


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):
        return ""
