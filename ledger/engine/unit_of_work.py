"""How every command is written: decide on trial, append, then project."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import Self, TypeVar

from keelbook.domain.errors import BadBook, BadValue, Option, Refusal
from keelbook.domain.events import Event, ShipEvent
from keelbook.domain.events.service import PartsDamaged, PartsDestroyed, SuppliesUsed
from keelbook.domain.events.yard import RuleWaived
from keelbook.domain.state.timeline import BOOK, Branch
from keelbook.ledger.engine.catch_up import scratch_tables
from keelbook.ledger.engine.discretion import discreetly
from keelbook.ledger.engine.outcome import BookOutcome, Outcome, logged, outcome
from keelbook.ledger.engine.remarks import remarked
from keelbook.ledger.engine.session import Session
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.ledger.engine.writer import Stamp, Stamped, Work, Writer
from keelbook.ledger.storage.base import LOCK_SECONDS, sqlite_fault
from keelbook.ledger.storage.chain import RECORD_BYTES
from keelbook.ledger.storage.sqlite_file import transaction
from keelbook.ledger.storage.stream import Overtaken
from keelbook.projections.tables.lookup import Tables

T = TypeVar("T")


class UnitOfWork(Session):
    _writer: Writer | None = None

    def batch(self, commands: Callable[[Self], T], *, dry_run: bool = False) -> T:
        """Write all that `commands(book)` does, or none of it. With `dry_run`, always none.

        Each call inside is still its own command to `undo`, and reads see the calls before them.
        The function runs again if another writer gets in first, so it should do nothing else.
        """
        return self._write_as_is(lambda _: commands(self), dry_run, creating=True)

    def _act(
        self,
        ship: str,
        stamped: Stamped,
        decide: Callable[[Work], Sequence[ShipEvent]],
        *,
        quote: bool = False,
    ) -> Outcome:
        """Add what `decide` returns to a ship's story, as one command."""
        return self._quotable(lambda writer: act(writer.work(ship, stamped), decide, quote), quote)

    def _quotable(self, command: Callable[[Writer], Outcome], quote: bool) -> Outcome:
        result = self._write(command, dry_run=quote)
        return replace(result, recorded=False) if quote else result

    def _write(
        self, command: Callable[[Writer], T], *, dry_run: bool = False, creating: bool = False
    ) -> T:
        return self._write_as_is(partial(self._decide, command), dry_run, creating)

    def _decide(self, command: Callable[[Writer], T], writer: Writer) -> T:
        writer.commands_begun += 1
        return discreetly(writer, command)

    def _write_as_is(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        if self._writer:
            # Inside a batch, a refused command or a quote must leave the rest as it was.
            with self._writer.undoably(keep=not dry_run):
                return command(self._writer)
        return self._persisting(lambda: self._attempt(command, dry_run, creating))

    def _persisting(self, attempt: Callable[[], T]) -> T:
        """Try again, on the fresh state, for as long as other writers get in first."""
        deadline = monotonic() + LOCK_SECONDS
        with self._storage.explaining_faults():
            try:
                try:
                    return attempt()
                except Exception as error:
                    if not _lost_a_race(error) or monotonic() >= deadline:
                        raise
                return _retried(attempt, deadline - monotonic())
            except Overtaken:
                raise BadBook(
                    f"{self.label} is too busy with other writers.", "Try again."
                ) from None

    def _attempt(self, command: Callable[[Writer], T], dry_run: bool, creating: bool) -> T:
        storage = self._storage
        if not creating:
            self._must_exist()
        existed = storage.exists()
        if not dry_run:
            storage.must_be_writable()
        with self._trial_tables(existed) as tables, transaction(tables.connection, keep=False):
            writer = Writer(tables, self._author, self._calendar)
            self._writer, self._open_tables = writer, tables
            try:
                result = command(writer)
            finally:
                self._writer = self._open_tables = None
        if any(len(record.state) > RECORD_BYTES for record in writer.records):
            raise BadValue(
                f"An event would be over {RECORD_BYTES // 2**20} MB.", "Make it smaller."
            )
        if writer.records and not dry_run:
            if not existed:
                storage.create()
            storage.log.append(writer.records)
            # The command is safe in the log now. Tables left behind catch up at the next use.
            with suppress(BadBook), storage.explaining_faults():
                self._level_tables()
        return result

    @contextmanager
    def _trial_tables(self, existed: bool) -> Iterator[Tables]:
        if existed and self._storage.writable:
            yield self._level_tables()
            return
        scratch = scratch_tables()
        with closing(scratch.connection):
            if existed:
                self._level_tables().connection.backup(scratch.connection)
            yield scratch


def act(work: Work, decide: Callable[[Work], Sequence[ShipEvent]], quote: bool = False) -> Outcome:
    events = decide(work)
    if not work.stamp.note and any(isinstance(event, RuleWaived) for event in events):
        raise Refusal(
            "A waiver goes on the record with its reason.", "Add ", Option("note", "WHY"), "."
        )
    battle = any(
        isinstance(event, PartsDamaged | PartsDestroyed | SuppliesUsed) for event in events
    )
    recheck = work.backdated and not battle
    result = enter(work.writer, work.branch, events, work.stamp, recheck=recheck)
    return remarked(result, work.vessel, events, quote)


def enter(
    writer: Writer, branch: Branch, events: Sequence[Event], stamp: Stamp, *, recheck: bool = False
) -> Outcome:
    """Write one command on a branch, and report it."""
    tables = writer.tables
    before = sheet_of(tables, branch)
    written = writer.record_on(branch, events, stamp, recheck=recheck) if events else []
    branch = tables.branch_by_id(branch.id)
    return outcome(tables, branch, written, before, sheet_of(tables, branch)).remarking(
        *_kept(stamp)
    )


def enter_own(writer: Writer, events: Sequence[Event], stamp: Stamp) -> BookOutcome:
    """Write one command in the book's own story, and report it."""
    written = writer.record(events, stamp, branch=BOOK.id) if events else []
    return BookOutcome(bool(written), logged(written, {}), remarks=_kept(stamp))


def _kept(stamp: Stamp) -> tuple[str, ...]:
    return ("This is secret: the players' view leaves it out.",) if stamp.secret else ()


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
