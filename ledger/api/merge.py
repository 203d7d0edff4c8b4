"""`Book`: merging a plan into what really happened."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Unpack, cast

from keelbook.domain.errors import Clash, Command, Option, Refusal
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.events.service import Supply
from keelbook.domain.names import pick
from keelbook.domain.parts import Change, Design
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing import yard_change
from keelbook.domain.ship import Ship
from keelbook.domain.verbs import refitting
from keelbook.domain.verbs.building import Terms
from keelbook.domain.verbs.merging import Side, three_way
from keelbook.ledger.api import inputs
from keelbook.ledger.api.branches import what_if
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.tables import stores
from keelbook.projections.tables.history import History, fork_of
from keelbook.projections.tables.lookup import NOW, Branch, Moment


class MergeCommands(UnitOfWork):
    def merge(
        self,
        ship: str,
        *,
        prefer: str | None = None,
        price: Credits | None = None,
        days: int | None = None,
        yard: str = "",
        place: str = "",
        waive: str | Sequence[str] = (),
        quote: bool = False,
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Apply the net difference of `SHIP@BRANCH` to main as one retrofit, at main's prices.

        Where both changed a part it raises `Clash`, unless `prefer` is `ours` (main) or `theirs`.
        """
        terms = inputs.terms(price, days, yard, place, waive)
        side = cast(Side, pick(prefer, ("ours", "theirs"), "side")) if prefer else None

        def command(writer: Writer) -> Outcome:
            source = writer.open(what_if(writer.tables, ship, "merged").ref)
            work = writer.work(source.ship_name, stamped)
            result = act(work, lambda _: _merged(work, source, side, terms))
            return _at_yard_prices(result, work) if work.vessel.ship.status == "yard" else result

        return self._quotable(command, quote)


def _merged(work: Work, source: Branch, side: Side | None, terms: Terms) -> Sequence[ShipEvent]:
    vessel, history = work.vessel, work.writer.history
    vessel.must_be("yard", "in service", "retired", to="merge into")
    base, planned = _base(history, work.branch, source), history.ship(source)
    theirs = _deliberate(history, base, planned)
    merge = three_way(vessel.catalogue, base, vessel.ship.design, theirs, side)
    if merge.conflicts and side is None:
        raise Clash(
            f"Main and {source.name} both changed the same part:",
            "Add ",
            Option("prefer", "ours"),
            " to keep main's, or ",
            Option("prefer", "theirs"),
            " to take the branch's.",
            details=map(str, merge.conflicts),
            parts=[conflict.part for conflict in merge.conflicts],
        )
    changes = tuple(merge.changes.values())
    if not changes and not merge.conflicts:
        return []
    # Planning nothing still refuses a part that main's hull or pack cannot take.
    vessel.becoming(vessel.ship._replace(design=changed(vessel.ship.design, changes))).plan()
    head = history.tables.position
    mark: dict[str, Any] = {"source": source.id, "source_name": source.name, "head": head}
    if vessel.ship.status == "yard":
        if terms.price is not None:
            raise Refusal(
                "At the yard nothing is paid yet.",
                "Give ",
                Option("price"),
                " to ",
                Command("commission"),
                " instead.",
            )
        return [service.BranchMerged(changes=changes, at_yard=True, **mark)]
    supplied = _supplied(history, planned, merge.changes)
    return refitting.refit(vessel, service.BranchMerged, changes, terms, supplied, **mark)


def _base(history: History, main: Branch, source: Branch) -> Design:
    """The design that the two last had in common: at a merge, or else at the fork from main."""
    tables, until = history.tables, NOW
    while True:
        head = tables.value(
            "SELECT max(json_extract(e.data, '$.head')) FROM events e"
            " JOIN timeline t ON t.branch = e.branch AND t.event = e.number AND t.until IS NULL"
            " WHERE e.branch = ? AND e.type = 'BranchMerged'"
            " AND json_extract(e.data, '$.source') = ? AND json_extract(e.data, '$.head') <= ?",
            *(main.id, source.id, until.event),
        )
        if head is not None:
            return history.ship(source, Moment(head)).design
        source, until = tables.branch_by_id(source.parent or main.id), fork_of(source)
        if source.is_main:
            return history.ship(source, until).design


def _deliberate(history: History, base: Design, planned: Ship) -> Design:
    """The branch's design, without what a what-if sale or battle did to it."""
    mishaps = service.ComponentsStripped | service.PartsDestroyed
    return changed(
        planned.design,
        (
            Change(key, after=base.get(key))
            for key, number in planned.changed_by.items()
            if base.get(key) != planned.design.get(key)
            and isinstance(history.event(number), mishaps)
        ),
    )


def _supplied(history: History, planned: Ship, changes: Mapping[str, Change]) -> list[Supply]:
    """The salvaged and stored parts of the plan that reach main just as they were fitted."""
    supplied = []
    for key, change in changes.items():
        event = history.event(planned.changed_by[key]) if key in planned.changed_by else None
        if not isinstance(event, service.Refit):
            continue
        for supply in event.supplied:
            same = any(own.part == key and own.before == change.before for own in event.changes)
            if supply.key == key and same:
                if supply.item:
                    stores.available(history.tables, supply.item)
                supplied.append(supply.model_copy(update={"key": change.part}))
    return supplied


def _at_yard_prices(result: Outcome, work: Work) -> Outcome:
    """Nothing is paid before commissioning, so report what the merge adds to that invoice."""
    rise = result.price - result.price_before
    before, after = (
        work.vessel.assessment.points,
        work.writer.history.vessel(work.branch).assessment.points,
    )
    points = None if before is None or after is None else after - before
    return replace(result, credits=rise, lines=(yard_change(rise),), points=points)
