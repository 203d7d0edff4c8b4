"""What commands came to, in terms that do not depend on the numbers of events."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace

from keelbook.domain.decisions import legality, refitting
from keelbook.domain.decisions.ownership import findings
from keelbook.domain.errors import Refusal
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.service import (
    BranchMerged,
    HandlesThings,
    NoteRecorded,
    OwnershipTransferred,
    Refit,
)
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import NOW, Branch
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.accounts import accounts, closing_date
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import History

Results = dict[tuple[int, int], object]
"""By branch and event."""


def results(history: History, ships: Collection[int], since: int) -> Results:
    """For each later event on these ships: who paid whom, what it moved, cost and broke."""
    found: Results = {}
    for branch in _branches(history, ships):
        entries = accounts(history, branch, NOW, closing_date(history, branch, NOW)).entries
        sums: dict[int | None, list[object]] = {}
        for entry in entries:
            sums.setdefault(entry.event, []).append(
                (entry.owner, entry.due, entry.paid, entry.received)
            )
        before = Ship()
        for event, after in history.story(branch):
            if event.number > since and not isinstance(event, NoteRecorded):
                result = (
                    sums.get(event.number),
                    before.owner,
                    *_work(history, event, before, after),
                )
                found[branch.id, event.number] = result
            before = after
    return found


def state(history: History, ships: Collection[int]) -> Counter[Hashable]:
    """All that these ships, their stores and their accounts now show."""
    tables = history.tables
    shown: Counter[Hashable] = Counter()
    for branch in _branches(history, ships):
        sheet = unnumbered(sheet_of(tables, branch))
        lists = {name: tuple(sorted(getattr(sheet, name), key=str)) for name in _UNORDERED}
        shown[repr(replace(sheet, **lists))] += 1  # type: ignore[arg-type]
        shown.update((branch.ref, e.type, e.token, e.date, e.note) for e in history.events(branch))
        entries = accounts(history, branch, NOW, closing_date(history, branch, NOW)).entries
        shown.update((branch.ref, each) for each in unnumbered(entries))
        if branch.is_main:
            shown.update(unnumbered(stores.items(tables, "from_ship = ?", branch.ship_name)))
    return shown


_UNORDERED = ("damaged", "damage", "destroyed", "house_figures")


def _branches(history: History, ships: Collection[int]) -> Iterator[Branch]:
    return (branch for ship in sorted(ships) for branch in history.tables.branches(ship))


def _work(history: History, event: ShipEvent, before: Ship, after: Ship) -> Iterator[object]:
    if isinstance(event, Alteration | HandlesThings):
        moves = ((m.what, m.key, m.thing.kind, m.thing.units, m.thing.hits) for m in after.moves)
        yield Counter(moves)
    if isinstance(event, OwnershipTransferred):
        yield findings(history.with_rules(after))
    if not isinstance(event, Refit) or (isinstance(event, BranchMerged) and event.at_yard):
        return
    old, new = history.with_rules(before), history.with_rules(after)
    try:
        charge = refitting.quote(old, event)[0]
    except Refusal as error:
        yield error.cause
        return
    yield charge.credits, charge.points
    yield {each.rule for each in legality.new_or_worse(old.assessment.violations, new)}
