"""A story's tally at any moment, from its last snapshot on."""

import json
from collections.abc import Iterable
from functools import partial

from keelbook.domain.accounts.dues import Dues, Worth
from keelbook.domain.accounts.entries import Summary
from keelbook.domain.accounts.postings import Balances, Posting
from keelbook.domain.accounts.tally import Tally
from keelbook.domain.appraisal import worth
from keelbook.domain.errors import Refusal, Unassessable
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.fold import Packs, apply
from keelbook.domain.state.timeline import NEVER, NOW, Branch, Moment
from keelbook.projections.summaries import summary
from keelbook.projections.tables.history import END, START, History, Snapshot
from keelbook.projections.tables.postings import Period, later_bills, stored_period
from keelbook.projections.tables.rows import SnapshotRow

LABEL: Summary = partial(summary, numbered=False)
"""The players may read the same postings, so no label holds the number of an event or an item."""


def resumed(
    history: History, line: int, snapshot: Snapshot, labels: Summary | None = None
) -> Tally:
    found = history.tables.select(
        SnapshotRow, "branch = ? AND day = ? AND event = ?", line, *snapshot.position
    )
    if (row := next(found, None)) is None:
        return Tally(history.pack_of, labels)
    sums = Tally(history.pack_of, labels, snapshot.ship, Dues.from_json(row.dues))
    sums.owners, sums.companies = json.loads(row.named), json.loads(row.companies)
    return sums


def tally(history: History, branch: Branch, moment: Moment = NOW) -> Tally:
    line, moment = history.source(branch, moment)
    # A plan's snapshots hold no sums.
    is_plan = not history.tables.branch_by_id(line).is_main
    snapshot = history.snapshot(line, moment, before=START if is_plan else END)
    sums = resumed(history, line, snapshot)
    for _, _, event in history.placed(line, moment, snapshot.position):
        sums.enter(event, history.after(sums.ship, event))
    return sums


def tally_despite_faults(history: History, branch: Branch, moment: Moment) -> tuple[Tally, bool]:
    """And whether the ship's rules could be had. Without them it has no upkeep."""
    try:
        sums = tally(history, branch, moment)
        sums.dues()
    except Unassessable:
        return _folded(history.events(branch, moment), None)[0], False
    return sums, True


def worth_of(sums: Tally) -> Worth | None:
    """`None` if its rules cannot value it."""
    try:
        return worth(sums.upkeep.vessel(sums.ship)) if sums.ship.delivered else []
    except Refusal:
        return None


def period(
    history: History,
    branch: Branch,
    since: str | None,
    until: str,
    event: int = NEVER,
    *,
    summed: bool = False,
) -> Period:
    """A story's postings between two dates, as the book had them after `event`."""
    if branch.is_main and event == NEVER:
        if (stored := history.tables.sheet(branch.id)) is None:
            return Period(Balances(), [])
        dues = Dues.from_json(stored.dues)
        return stored_period(history.tables, branch.id, dues, since, until, summed=summed)
    events = list(history.events(branch, Moment(event, until)))
    try:
        sums, postings = _folded(events, history.pack_of)
        dues = sums.dues()
    except Unassessable:
        sums, postings = _folded(events, None)
        dues = sums.dues()
    return Period.of(Balances(), [*postings, *later_bills(dues, since, until, summed)], since)


def _folded(events: Iterable[ShipEvent], packs: Packs | None) -> tuple[Tally, list[Posting]]:
    sums, postings = Tally(packs, LABEL), list[Posting]()
    for event in events:
        postings += sums.enter(event, apply(sums.ship, event, packs))
        if isinstance(event, OwnerRenamed):
            postings = [each.renamed(event.of) for each in postings]
    return sums, postings
