"""`Book`: merging a plan into what really happened."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack, cast

from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import BranchMerged
from keelbook.domain.names import pick
from keelbook.domain.pricing import yard_change
from keelbook.domain.timeline import NOW, Branch
from keelbook.domain.verbs import merging
from keelbook.domain.verbs.building import Terms
from keelbook.domain.verbs.intent import Intent
from keelbook.domain.verbs.merging import Side
from keelbook.ledger.api import inputs
from keelbook.ledger.api.branches import what_if
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.tables import stores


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
            result = act(work, lambda _: _merged(work, source, side, terms), quote)
            return _at_yard_prices(result, work) if work.vessel.ship.status == "yard" else result

        return self._quotable(command, quote)


def _merged(work: Work, source: Branch, side: Side | None, terms: Terms) -> Sequence[ShipEvent]:
    vessel, history, tables = work.vessel, work.writer.history, work.writer.tables
    branches = {line.id: line for line in tables.branches(source.ship)}
    base = merging.merge_base(source, branches, history.counted(work.branch, BranchMerged))
    was, now = (Intent(vessel.catalogue, history.story(*at)) for at in (base, (source, NOW)))
    order = BranchMerged(source=source.id, source_name=source.name, head=tables.position)
    return merging.merge(
        vessel, order, was, now, side, terms, lambda item: stores.available(tables, item).things
    )


def _at_yard_prices(result: Outcome, work: Work) -> Outcome:
    """Nothing is paid before commissioning, so report what the merge adds to that invoice."""
    rise = result.price - result.price_before
    before, after = (
        work.vessel.assessment.points,
        work.writer.history.vessel(work.branch).assessment.points,
    )
    points = None if before is None or after is None else after - before
    return replace(result, credits=rise, lines=(yard_change(rise),), points=points)
