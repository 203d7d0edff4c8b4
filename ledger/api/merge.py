"""`Book`: merging a plan into what really happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Unpack, cast

from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.merging import Side
from keelbook.domain.errors import Refusal
from keelbook.domain.pricing import yard_change
from keelbook.domain.state.timeline import Branch
from keelbook.domain.values.names import pick
from keelbook.ledger.api import inputs
from keelbook.ledger.api.branches import what_if
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.reports.merge_cost import merge_events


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
        order = _Order(_side(prefer), inputs.terms(price, days, yard, place, waive), stamped, quote)

        def command(writer: Writer) -> Outcome:
            source = _plan(writer, ship)
            return _merge(writer, source, source.ship_name, order)

        return self._quotable(command, quote)

    def merge_into(
        self,
        ship: str,
        into: str | Sequence[str],
        *,
        prefer: str | None = None,
        price: Credits | None = None,
        days: int | None = None,
        yard: str = "",
        place: str = "",
        waive: str | Sequence[str] = (),
        quote: bool = False,
        **stamped: Unpack[Stamped],
    ) -> BookOutcome:
        """Merge the plan `SHIP@BRANCH` into each of these ships, all or none, as one command.

        Each is priced on its own state. An agreed `price` is that of each.
        """
        order = _Order(_side(prefer), inputs.terms(price, days, yard, place, waive), stamped, quote)

        def each_ship(writer: Writer) -> Iterator[Outcome]:
            source = _plan(writer, ship)
            for target in dict.fromkeys(map(writer.tables.branch, inputs.several(into))):
                try:
                    yield _merge(writer, source, target.ref, order)
                except Refusal as error:
                    raise error.within(f"Nothing was merged, because of {target.ref}") from None

        def command(writer: Writer) -> BookOutcome:
            return BookOutcome.of(writer.as_one(lambda: list(each_ship(writer))))

        result = self._write(command, dry_run=quote)
        ships = tuple(replace(each, recorded=False) for each in result.ships)
        return replace(result, recorded=False, ships=ships) if quote else result


@dataclass(frozen=True)
class _Order:
    side: Side | None
    terms: Terms
    stamped: Stamped
    quote: bool


def _side(prefer: str | None) -> Side | None:
    return cast(Side, pick(prefer, ("ours", "theirs"), "side")) if prefer else None


def _plan(writer: Writer, ref: str) -> Branch:
    return writer.open(what_if(writer.tables, ref, "merged").ref)


def _merge(writer: Writer, source: Branch, target: str, order: _Order) -> Outcome:
    work = writer.work(target, order.stamped)
    work.only_on_main("A plan is merged")
    own, planned = work.vessel.ship.system, writer.history.ship(source).system
    if own != planned:
        raise Refusal(f"It is a {own} ship, and the plan is for a {planned} one.", "Leave it out.")
    result = act(
        work,
        lambda _: merge_events(
            writer.history, work.vessel, source, work.branch, order.side, order.terms
        ),
        order.quote,
    )
    return _at_yard_prices(result, work) if work.vessel.ship.status == "yard" else result


def _at_yard_prices(result: Outcome, work: Work) -> Outcome:
    """Nothing is paid before commissioning, so report what the merge adds to that invoice."""
    rise = result.price - result.price_before
    before, after = (
        work.vessel.assessment.points,
        work.writer.history.vessel(work.branch).assessment.points,
    )
    points = None if before is None or after is None else after - before
    return replace(result, credits=rise, lines=(yard_change(rise),), points=points)
