"""A ship's log: every event as it was written, and what has become of it.

The players get only what now stands, and the bare fact of each correction.
"""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from keelbook.domain.amounts import credits
from keelbook.domain.errors import NotFound, did_you_mean, quoted
from keelbook.domain.events import EVENT_TYPES, Event, ShipEvent, cargo, money, owners, service
from keelbook.domain.events.base import Alteration, Charged, Priced
from keelbook.domain.events.book import (
    Aside,
    BranchCreated,
    CommandsPulled,
    Correction,
    DaysPassed,
    EventAmended,
    Placement,
    SecretRevealed,
)
from keelbook.domain.events.service import BranchMerged, NoteRecorded
from keelbook.domain.events.yard import DiceRolled, YardWork
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import spoken
from keelbook.domain.values.names import label_key, snake
from keelbook.projections.reports.part_query import PartQuery
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.summaries import parts_touched, summary
from keelbook.projections.tables import secrets
from keelbook.projections.tables.history import History, amended
from keelbook.projections.tables.search import matching

_MOST_TOLD = 3
_VERBS = {"CommandUndone": "Undid", "CommandRedone": "Redid", "CommandReverted": "Reverted"}
_MONEY_IN = (
    money.IncomeReceived,
    money.PartSold,
    cargo.CargoUnloaded,
    owners.MoneyDeposited,
    service.OwnershipTransferred,
    service.ShipScrapped,
)
_MONEY_OUT = (
    money.ExpenseIncurred,
    money.PaymentMade,
    money.LoanReduced,
    cargo.CargoLoaded,
    owners.MoneyWithdrawn,
    owners.ProfitShared,
    service.SparesStored,
)
_SEARCHED_FIELDS = ("category", "yard", "place", "payer", "keeper")
"""Those of an event that its summary leaves out."""


@dataclass(frozen=True)
class Amendment:
    """What now stands in place of what was written. `None` is unchanged."""

    date: str | None
    note: str | None
    price: int | None


@dataclass(frozen=True)
class LogEntry:
    number: int
    type: str
    date: str
    author: str
    note: str
    recorded: str
    command: int
    branch: str
    summary: str
    """As amended. `date` and `note` are as they were written."""
    parts: tuple[str, ...]
    changes: tuple[PartChange, ...]
    credits: int | None
    """What it added to `paid`, as amended."""
    counts: bool
    """False once it is undone or reverted."""
    amended: Amendment | None
    forked_from: str | None
    merged_from: str | None
    secret: bool = False
    """The players have not been told of it."""
    origin: str | None = None
    """The copy of the book that it was pulled from."""
    points: int | None = None
    """Those that it spent."""
    ship: str | None = None
    """Its ship's present name, in a log."""
    amount: int | None = None
    """The money that came in, as amended. Money out is negative."""
    price_as_written: int | None = None
    """If it has been amended."""
    from_the_start: bool = False
    """It is a part of the design that the ship was laid down with."""
    seed: int | None = None
    """That of the dice which it rolled."""

    @property
    def true_date(self) -> str:
        return (self.amended and self.amended.date) or self.date

    @property
    def true_note(self) -> str:
        return self.note if not self.amended or self.amended.note is None else self.amended.note


@dataclass(frozen=True)
class LogFilter:
    since: str | None = None
    until: str | None = None
    types: Sequence[str] = ()
    author: str | None = None

    def __call__(self, entries: Iterable[LogEntry]) -> list[LogEntry]:
        types = {name for typed in self.types for name in _types_called(typed)}
        return [
            entry for entry in entries if (not types or entry.type in types) and self._passes(entry)
        ]

    def _passes(self, entry: LogEntry) -> bool:
        day = day_number(entry.true_date)
        return (
            (self.since is None or day >= day_number(self.since))
            and (self.until is None or day <= day_number(self.until))
            and (self.author is None or label_key(self.author) == label_key(entry.author))
        )


def _types_called(typed: str) -> list[str]:
    """`RetrofitApplied`, `retrofit_applied` and `retrofit` all name the same events."""
    names = [kind.__name__ for kind in EVENT_TYPES.values()]
    word = snake(typed).replace("_", "").removesuffix("e")
    if found := [name for name in names if word and word in name.casefold()]:
        return found
    raise NotFound(f"No type of event is called {quoted(typed)}.", did_you_mean(typed, names))


def log_entries(
    history: History,
    branch: Branch,
    moment: Moment,
    *,
    every_branch: bool,
    query: PartQuery | None = None,
) -> Iterator[LogEntry]:
    """In the order of writing. A branch's log begins with the events that it inherited."""
    return (entry for _, entry in _logged(history, branch, moment, every_branch, query))


def search_log(
    history: History,
    branch: Branch,
    moment: Moment,
    words: str,
    *,
    every_branch: bool,
    query: PartQuery | None = None,
) -> list[LogEntry]:
    """The entries that have all these words. The book's own branch stands for the whole book."""
    found = list(_logged(history, branch, moment, every_branch, query))
    if branch == BOOK:
        for main in map(history.tables.branch_by_id, (ship.id for ship in history.tables.ships())):
            found += _logged(history, main, moment, True, query)
        found.sort(key=lambda each: each[0].number)
    places = matching((_searched_text(event, entry) for event, entry in found), words)
    return [found[place][1] for place in sorted(places)]


def _searched_text(event: Event, entry: LogEntry) -> str:
    told = [entry.summary, entry.true_note, entry.author, entry.ship or ""]
    told += [getattr(event, name, None) or "" for name in _SEARCHED_FIELDS]
    told += [*map(spoken, entry.parts), *(change.said for change in entry.changes)]
    if isinstance(event, owners.ProfitShared):
        told += [holder for holder, _ in event.stakes]
    if isinstance(event, money.PaymentMade):
        told += [share.name for share in event.shares]
    return "\n".join(told)


def _logged(
    history: History, branch: Branch, moment: Moment, every_branch: bool, query: PartQuery | None
) -> Iterator[tuple[Event, LogEntry]]:
    tables = history.tables
    names = tables.branch_names(branch.ship)
    hidden, pulls = secrets.hidden(tables), [] if tables.for_players else history.pulls()
    for event, placement in history.logged(branch, moment, every_branch=every_branch):
        if (query and not query.keys_in(event)) or not is_shown(history, event):
            continue
        if tables.for_players:
            if not (entry := players_entry(history, event, names, placement)):
                continue
        else:
            entry = log_entry(event, names, placement)
            if isinstance(event, SecretRevealed):
                entry = replace(entry, summary=_revelation(history, event))
            elif event.number in hidden:
                entry = replace(entry, secret=True)
            if isinstance(event, Correction):
                entry = replace(entry, summary=correction_summary(history, event))
        if day_number(entry.true_date) <= moment.day:
            origin = next(
                (p.origin for p in pulls if 0 < event.number - p.number <= p.events), None
            )
            ship = None if branch == BOOK else branch.ship_name
            yield event, replace(entry, origin=origin, ship=ship)


def is_shown(history: History, event: Event) -> bool:
    """Whether an event of the book's own story concerns those who read these tables."""
    tables = history.tables
    match event:
        case CommandsPulled():
            return not tables.for_players  # Its count takes in the secrets.
        case owners.MoneyWithdrawn():
            return tables.shows(event.owner) or tables.shows(event.to)
        case owners.MoneyDeposited() | owners.CompanyStakesChanged():
            return tables.shows(event.owner)
        case owners.ProfitShared() if event.branch == BOOK.id:
            return tables.shows(event.ship_owner)
        case owners.OwnerRenamed():
            return tables.shows(event.new)
        case Correction() if tables.party and event.branch == BOOK.id:
            return any(is_shown(history, history.event(number)) for number in event.moved)
    return True


def players_entry(
    history: History, event: Event, branch_names: dict[int, str], placement: Placement | None
) -> LogEntry | None:
    """It holds nothing that was taken back or amended away, which may have been meant as secret."""
    line = event.branch or 0
    if isinstance(event, Correction):
        if not event.moved or history.tables.is_undone(line):
            return None
        # Its own date is the referee's today, which a secret may have set.
        event = event.replace(date=history.last_date(line, event.moved[0]), note="")
    elif isinstance(event, ShipEvent | Aside):
        if placement is None:
            return None
        if isinstance(event, ShipEvent):
            event = amended(event, placement)
        placement = Placement(event=event.number, date=event.date)
    return log_entry(event, branch_names, placement, numbered=False)


def log_entry(
    event: Event,
    branch_names: dict[int, str],
    placement: Placement | None,
    *,
    numbered: bool = True,
) -> LogEntry:
    standing, amendment = event, None
    if placement and isinstance(event, ShipEvent):
        standing = amended(event, placement)
        moved = placement.date if placement.date != event.date else None
        if standing != event:
            amendment = Amendment(moved, placement.note, placement.price)
    changes = event.changes if isinstance(event, Alteration) else ()
    return LogEntry(
        number=event.number,
        type=event.type,
        date=event.date,
        author=event.author,
        note=event.note,
        recorded=event.recorded,
        command=event.command,
        branch=branch_names.get(event.branch or 0, ""),
        summary=summary(standing, numbered=numbered),
        parts=tuple(parts_touched(event)),
        changes=tuple(map(PartChange.of, changes)),
        credits=standing.credits if isinstance(standing, Charged) else None,
        counts=placement is not None or not isinstance(event, ShipEvent | Aside),
        amended=amendment,
        forked_from=branch_names[event.parent] if isinstance(event, BranchCreated) else None,
        merged_from=branch_names.get(event.source, event.source_name)
        if isinstance(event, BranchMerged)
        else None,
        points=event.points if isinstance(event, Charged) else None,
        amount=_amount(standing) or None,
        price_as_written=_price(event) if _price(event) != _price(standing) else None,
        from_the_start=isinstance(event, YardWork) and event.command <= (event.ship or 0),
        seed=event.seed if isinstance(event, DiceRolled) else None,
    )


def _amount(event: Event) -> int:
    if isinstance(event, Charged):
        return -event.credits
    if isinstance(event, money.ShipFinanced):
        return event.advanced
    if isinstance(event, _MONEY_IN):
        return event.price
    return -event.price if isinstance(event, _MONEY_OUT) else 0


def _price(event: Event) -> int | None:
    """The figure that `amend` corrects."""
    match event:
        case service.RetrofitApplied() if event.sold_for is not None:
            return event.sold_for
        case Charged():
            return event.credits
        case money.ShipFinanced():
            return event.down
    return event.price if isinstance(event, Priced) else None


def _revelation(history: History, event: SecretRevealed) -> str:
    last = history.event(history.tables.command_span(event.target)[-1])
    return f"Revealed to the players: {_in_full(history, last)}"


def correction_summary(history: History, correction: Correction) -> str:
    """For the referee, with the entries that it took back or put back."""
    if isinstance(correction, EventAmended):
        return _amendment(history, correction)
    spans = map(history.tables.command_span, correction.targets[:_MOST_TOLD])
    written = (history.event(number) for span in spans for number in span)
    # A branch may revert what it inherited.
    own = [event for event in written if event.branch == correction.branch] or [
        history.event(number) for number in correction.ends
    ]
    told = [_in_full(history, event) for event in own[:_MOST_TOLD]]
    left = max(len(own), len(correction.ends), len(correction.starts)) - _MOST_TOLD
    verb = _VERBS[correction.type]
    return f"{verb}: {'; '.join(told)}{f'; and {left:,} more' if left > 0 else ''}"


def _in_full(history: History, event: Event) -> str:
    match event:
        case Correction():
            return correction_summary(history, event)
        case NoteRecorded():
            return f'Note "{textwrap.shorten(event.note, 60, placeholder="...")}"'
        case DaysPassed():
            return f"{summary(event)} to {event.date}"
    return summary(event)


def _amendment(history: History, event: EventAmended) -> str:
    """Worded from the timeline, since the summary that it was stored with has a number in it."""
    line = event.branch or 0
    pairs = [(history.placement_before(line, at.event, event.command), at) for at in event.starts]
    # Only one of a command's events has the price.
    old, new = next(((old, new) for old, new in pairs if old.price != new.price), pairs[-1])
    told = [f"date {old.date} -> {new.date}"] if new.date != old.date else []
    if new.note != old.note:
        told.append(f'note -> "{new.note}"')
    if new.price is not None and new.price != old.price:
        told.append(f"price -> {credits(new.price)}")
    return (
        f"Amended: {_in_full(history, history.event(new.event))} ({'; '.join(told) or 'no change'})"
    )
