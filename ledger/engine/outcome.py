"""What a writing command reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from keelbook.domain.accounts.stores import Item
from keelbook.domain.assessment import Line
from keelbook.domain.events import Event
from keelbook.domain.events.base import Alteration, Charged
from keelbook.domain.events.book import Placement
from keelbook.domain.events.money import PartSold
from keelbook.domain.events.service import ComponentsStripped, RemovesParts, SparesStored
from keelbook.domain.state.timeline import Branch
from keelbook.ledger.engine import cautions
from keelbook.projections.reports.log import LogEntry, log_entry
from keelbook.projections.sheet import Difference, Sheet
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.stores import stored_by


@dataclass(frozen=True)
class Proceeds:
    """What parting with a ship leaves its owner."""

    seller: str | None
    price: int
    falls_due: int
    """The balances of its loans."""
    arrears: int
    keeps: int
    """What is left once the loans and the arrears are paid. It may be negative."""


@dataclass(frozen=True)
class LoanQuote:
    """What signing a loan commits its borrower to."""

    lent: int
    down: int
    monthly: int
    months: int | None
    """`None` runs for as long as the ship is held, and so has no total."""
    total: int | None
    """All its instalments."""
    cash_left: int


@dataclass(frozen=True)
class Outcome:
    ship: str
    branch: str
    recorded: bool
    """False for a quote, and for a command that would change nothing."""
    events: tuple[LogEntry, ...]
    changes: tuple[PartChange, ...]
    stripped: tuple[PartChange, ...]
    stored: tuple[Item, ...]
    credits: int
    """What the command charged. `lines` sum to it."""
    points: int | None
    days: int
    lines: tuple[Line, ...]
    price_before: int
    price: int
    paid: int
    legal: bool
    sheet: Sheet
    misprints: tuple[Difference, ...] = ()
    """Where a template or file prints one figure (`before`) and the rules give another."""
    remarks: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """The sheet's new warnings, and any warning of a leap in the date or an overdraft."""
    other_terms: Mapping[str, int] = field(default_factory=dict)
    """For a quote, or a refit dearer than the ship: its charge under each other set of terms."""
    proceeds: Proceeds | None = None
    points_arithmetic: str = ""
    """For a refit, how the points on its `lines` come to `points`."""
    loan: LoanQuote | None = None
    margin: int | None = None
    """What unloaded cargo fetched, less what it cost."""

    @property
    def ready(self) -> str | None:
        """When this work ends. `None` if it is backdated, as the sheet tells of later work."""
        latest = self.days and self.events and self.events[-1].date == self.sheet.date
        return self.sheet.ready if latest else None

    def remarking(self, *remarks: str) -> Self:
        return replace(self, remarks=(*self.remarks, *remarks))

    def followed_by(self, later: "Outcome") -> Self:
        """Add the events and remarks of another command that is part of the same act."""
        events, warnings = (*self.events, *later.events), (*self.warnings, *later.warnings)
        sheet = later.sheet if later.ship == self.ship else self.sheet
        return replace(self, events=events, warnings=warnings, sheet=sheet).remarking(
            *later.remarks
        )


@dataclass(frozen=True)
class BookOutcome:
    """What a command reports that names no ship, or changes several."""

    recorded: bool
    events: tuple[LogEntry, ...]
    ships: tuple[Outcome, ...] = ()
    credits: int = 0
    """What the ships were charged in all."""
    remarks: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, results: Sequence["Outcome | BookOutcome"]) -> Self:
        """Combine the results of the parts of one command."""
        ships = tuple(each for each in results if isinstance(each, Outcome))
        own = [each for each in results if isinstance(each, BookOutcome)]
        events = [entry for each in results for entry in each.events]
        return cls(
            recorded=bool(events),
            events=tuple(replace(entry, command=events[0].command) for entry in events),
            ships=ships,
            credits=sum(each.credits for each in ships),
            remarks=tuple(remark for each in own for remark in each.remarks),
            warnings=tuple(warning for each in own for warning in each.warnings),
        )


def logged(
    events: Sequence[Event], branch_names: dict[int, str], *, numbered: bool = True
) -> tuple[LogEntry, ...]:
    return tuple(
        log_entry(event, branch_names, _as_written(event), numbered=numbered) for event in events
    )


def outcome(
    tables: Tables, branch: Branch, events: Sequence[Event], before: Sheet | None, sheet: Sheet
) -> Outcome:
    names = tables.branch_names(branch.ship)
    charged = [event for event in events if isinstance(event, Charged)]
    points = [event.points for event in charged if event.points is not None]
    warnings = [each for each in sheet.warnings if not before or each not in before.warnings]
    if branch.is_main:
        warnings += cautions.overdrafts(tables, events)
    return Outcome(
        ship=sheet.ship,
        branch=sheet.branch,
        recorded=bool(events),
        events=logged(events, names, numbered=not tables.for_players),
        changes=_changes(events, Alteration),
        stripped=_changes(events, ComponentsStripped),
        stored=tuple(
            item
            for event in events
            if isinstance(event, RemovesParts | SparesStored | PartSold)
            for item in stored_by(tables, event.number)
        ),
        credits=sum(event.credits for event in charged),
        points=sum(points) if "points" in sheet.budgets else None,
        days=sum(event.days for event in charged),
        lines=tuple(line for event in charged for line in event.payments),
        price_before=before.price if before else 0,
        price=sheet.price,
        paid=sheet.paid,
        legal=sheet.legal,
        sheet=sheet,
        remarks=tuple(cautions.near_names(tables, events)),
        warnings=tuple(warnings),
    )


def _changes(events: Sequence[Event], kind: type[Alteration]) -> tuple[PartChange, ...]:
    chosen = (event for event in events if isinstance(event, kind))
    return tuple(PartChange.of(change) for event in chosen for change in event.changes)


def _as_written(event: Event) -> Placement:
    return Placement(event=event.number, date=event.date)
