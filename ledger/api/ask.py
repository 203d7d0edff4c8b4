"""`Book`: questions about ships and their past."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from keelbook.domain import limits
from keelbook.domain.decisions.ownership import findings, paperwork
from keelbook.domain.errors import BadValue, Option, Refusal
from keelbook.domain.state.timeline import NOW
from keelbook.domain.system import Combatant, Engagement
from keelbook.domain.values.names import clean_text
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.reader import At
from keelbook.projections.reports.blame import Provenance, provenances
from keelbook.projections.reports.comparison import Compared, Comparison, side_by_side
from keelbook.projections.reports.log import LogEntry, LogFilter, log_entries, search_log
from keelbook.projections.reports.merge_cost import merge_cost
from keelbook.projections.reports.part_price import PartPrice, part_price
from keelbook.projections.reports.part_query import PartQuery
from keelbook.projections.reports.price_trail import PriceTrail, price_trail
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.reports.title import Holding, holdings
from keelbook.projections.reports.trace import Trace, Tracer
from keelbook.projections.tables.history import History
from keelbook.projections.tables.query import SECONDS, Answer, Parameters, ask
from keelbook.projections.tables.stores import must_take_item_numbers

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


@dataclass(frozen=True)
class Inspection:
    ship: str
    owner: str | None
    tier: str | None
    clean: bool
    findings: tuple[str, ...]
    paperwork: tuple[str, ...] = ()
    """The papers that it would ask to see, which the owner's tier does not bring."""


def diff(
    book: "Book",
    ship: str,
    other: str | None = None,
    *others: str,
    at: At = None,
    other_at: At = None,
) -> Comparison:
    """Compare `ship` at `at` with `other` at `other_at`, and with any `others` then.

    With no `other`, a past moment is compared with the same ship, and a branch with main.
    """
    with book.reader.history(ship, at) as (history, first, moment):
        tables = history.tables
        second = tables.branch(other) if other else first
        if other is None and at is None and other_at is None:
            if first.is_main:
                raise Refusal(
                    "There is nothing to compare it with.",
                    "Give another ship, a branch or ",
                    Option("at"),
                    ".",
                )
            first = tables.branch_by_id(first.ship)
        rest = (second, *map(tables.branch, others))
        sides = [(first, moment), *((b, tables.moment(other_at, b.ship)) for b in rest)]
        return side_by_side(
            [
                Compared(
                    history.vessel(branch, then),
                    sheet_of(tables, branch, then),
                    merge_cost(history, branch) if then == NOW else None,
                )
                for branch, then in sides
            ]
        )


def blame(book: "Book", ship: str, *, at: At = None, gone: bool = False) -> list[Provenance]:
    """Where each part aboard came from. `gone` adds the parts that have left."""
    with book.reader.history(ship, at) as (history, branch, moment):
        return provenances(history, branch, moment, gone=gone)


def trace(book: "Book", item_or_ship: str, part: str | None = None, *, at: At = None) -> Trace:
    """One thing's life: that of a store item (`57-1`), a thing (`T18-3`) or a ship's part."""
    if part is None:
        with book.reader.tables() as tables:
            must_take_item_numbers(tables)
            return Tracer(History(tables), tables.moment(at)).numbered(item_or_ship)
    with book.reader.history(item_or_ship, at) as (history, branch, moment):
        return Tracer(history, moment, branch).aboard(history.vessel(branch, moment), part)


def title(book: "Book", ship: str, *, at: At = None) -> list[Holding]:
    """The chain of owners, with the stripping record of each transfer."""
    with book.reader.history(ship, at) as (history, branch, moment):
        return holdings(history, branch, moment)


def inspect(book: "Book", ship: str, *, at: At = None) -> Inspection:
    """What a port inspection would find: parts above the owner's tier, and broken rules."""
    with book.reader.history(ship, at) as (history, branch, moment):
        vessel = history.vessel(branch, moment)
        found = tuple(findings(vessel))
        owner, tier, papers = vessel.ship.owner, vessel.ship.tier, tuple(paperwork(vessel))
        return Inspection(branch.ref, owner, tier, not found, found, papers)


def engage(book: "Book", ship: str, other: str, *, at: At = None) -> Engagement:
    """Each side's ratings and hits a turn, in a system that has them."""
    with book.reader.history(ship, at) as (history, first, moment):
        second = history.tables.branch(other)
        ours, theirs = history.vessel(first, moment), history.vessel(second, moment)
        if first == second or ours.system is not theirs.system:
            raise Refusal("An engagement needs two different ships of one system.")
        return ours.system.engage(
            Combatant(first.ref, ours.pack, ours.ship.design),
            Combatant(second.ref, theirs.pack, theirs.ship.design),
        )


def price(book: "Book", ship: str, *, at: At = None) -> PriceTrail:
    """The audit: every line of the price and of what was paid, with its event and origin."""
    with book.reader.history(ship, at) as (history, branch, moment):
        return price_trail(history, branch, moment)


def price_part(
    book: "Book", ship: str, part: str | None = None, *, at: At = None, last: int | None = None
) -> PartPrice:
    """The arithmetic of all that a part has cost, from the rule to the credit.

    With no part, that of every charge whole. `last` keeps to so many of the latest charges.
    """
    with book.reader.history(ship, at) as (history, branch, moment):
        query = None if part is None else PartQuery.aboard(history, branch, part)
        return part_price(history, branch, moment, query, last)


def log(
    book: "Book",
    ship: str | None = None,
    *,
    at: At = None,
    all_branches: bool = False,
    since: str | None = None,
    until: str | None = None,
    types: str | Sequence[str] = (),
    author: str | None = None,
    part: str | None = None,
    search: str | None = None,
) -> list[LogEntry]:
    """A ship's events in the order of writing, with those that were taken back.

    With no ship, the events that concern none, such as an owner's deposits. `search` keeps to
    the entries that have all its words, and with no ship looks through the whole book.
    """
    words = None if search is None else clean_text(search, "search", limits.NOTE_LENGTH)
    if words == "":
        raise BadValue("There is nothing to search for.", "Give ", Option("search"), " a word.")
    if part is not None and ship is None:
        raise Refusal("A part belongs to a ship.", "Name the ship too.")
    with book.reader.history(ship, at) as (history, branch, moment):
        query = None if part is None else PartQuery.aboard(history, branch, part)
        first, last = (date and history.tables.date(date) for date in (since, until))
        wanted = LogFilter(first or None, last or None, inputs.several(types), author)
        if words:
            return wanted(
                search_log(history, branch, moment, words, every_branch=all_branches, query=query)
            )
        return wanted(log_entries(history, branch, moment, every_branch=all_branches, query=query))


def query(
    book: "Book",
    sql: str,
    params: Parameters = (),
    *,
    max_rows: int = limits.ROWS,
    max_seconds: int = SECONDS,
) -> Answer:
    """Run one statement that only reads. docs/api.md describes the tables.

    `params` fill its `?` or `:name` marks. An answer past either limit is refused, never cut.
    """
    rows = inputs.count(max_rows, "The limit on rows") or 0
    seconds = inputs.count(max_seconds, "The limit on seconds") or 0
    with book.reader.tables() as tables:
        return ask(tables.connection, sql, params, rows, seconds)
