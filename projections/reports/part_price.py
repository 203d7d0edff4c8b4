"""The arithmetic of what one part has cost, or of every charge on a ship."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from keelbook.domain.accounts.entries import Spending, spending
from keelbook.domain.amounts import credits, nearest
from keelbook.domain.events.base import Charged
from keelbook.domain.events.service import BranchMerged, Refit, RetrofitApplied
from keelbook.domain.events.yard import Delivery, ShipAcquired
from keelbook.domain.packs import Origin
from keelbook.domain.pricing.charge import Term
from keelbook.domain.pricing.derivation import PriceExplainer
from keelbook.domain.state.alterations import costs_of
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import many, said_change
from keelbook.projections.reports import workings
from keelbook.projections.reports.part_query import PartQuery
from keelbook.projections.reports.workings import Kind, Worked, Working
from keelbook.projections.summaries import summaries_for
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class WorkedCharge:
    event: int
    date: str
    kind: Spending
    summary: str
    note: str
    workings: tuple[Working, ...]
    amount: int
    """`workings` sum to it."""
    at_the_yard: int | None
    """What its new parts would have cost as the ship was built."""
    points: int | None
    points_arithmetic: str
    """Such as `3 points x 2 (retrofit) = 6 points`."""


@dataclass(frozen=True)
class PartPrice:
    ship: str
    branch: str
    system: str
    part: str | None
    """As it was asked for."""
    charges: tuple[WorkedCharge, ...]
    """Oldest first."""
    paid: int
    """`charges` sum to it."""
    new: tuple[Working, ...]
    """Its lines in the price of the ship as it stands, each with the multipliers that apply."""
    earlier: int = 0
    """How many older charges are left out."""


def part_price(
    history: History,
    branch: Branch,
    moment: Moment,
    query: PartQuery | None = None,
    last: int | None = None,
) -> PartPrice:
    found: deque[tuple[Charged, Ship]] = deque(maxlen=None if last is None else max(last, 0))
    before, count = Ship(), 0
    for event, ship in history.story(branch, moment):
        if isinstance(event, Charged) and _concerns(event, query):
            found.append((event, before))
            count += 1
        before = ship
    working, vessel = _Charges(history, query), history.with_rules(before)
    charges = tuple(filter(None, (working.worked(event, ship) for event, ship in found)))
    return PartPrice(
        ship=branch.ship_name,
        branch=branch.name,
        system=before.system,
        part=query.typed if query else None,
        charges=charges,
        paid=sum(charge.amount for charge in charges),
        new=tuple(working.own_lines(workings.of_bill(working.yard(vessel), vessel), vessel)),
        earlier=count - len(found),
    )


def _concerns(event: Charged, query: PartQuery | None) -> bool:
    if isinstance(event, BranchMerged) and event.at_yard:
        return False
    return (
        query is None
        or isinstance(event, Delivery)
        or bool(query.keys_in(event))
        or (not query.words and any(query.is_in(line.part, "") for line in event.lines))
    )


class _Charges:
    def __init__(self, history: History, query: PartQuery | None) -> None:
        self._history, self._sought = history, query
        self._yards: Callable[..., PriceExplainer] = cache(PriceExplainer)

    def yard(self, vessel: Vessel) -> PriceExplainer:
        return self._yards(vessel.system, vessel.pack)

    def worked(self, event: Charged, before: Ship) -> WorkedCharge | None:
        vessel = self._history.with_rules(before)
        if isinstance(event, Refit):
            return self._refit(event, vessel)
        assert isinstance(event, Delivery)
        if self._sought is None:
            label = "Bought used" if isinstance(event, ShipAcquired) else "The yard's invoice"
            origin: Origin = "agreed" if isinstance(event, ShipAcquired) else "derived"
            whole = [_sum(label, "built", workings.by_rule(event.lines), origin)]
            return self._charge(event, whole + self._agreed(event), event.points)
        if isinstance(event, ShipAcquired):
            aboard = any(self._sought.is_in(key, value) for key, value in event.design)
            came = _sum("It came with the ship, at no price of its own", "built", 0, "stated")
            return self._charge(event, [came], None) if aboard else None
        own = self.own_lines(workings.of_invoice(self.yard(vessel), vessel, event), vessel)
        invoice, paid = workings.by_rule(event.lines), sum(each.amount for each in own)
        share = nearest(Fraction(paid * event.credits, invoice)) if invoice else paid
        points = sum(each.yard_points for each in own) or None
        return self._charge(event, own + self._share(event, share, paid), points) if own else None

    def own_lines(self, bill: list[Working], vessel: Vessel) -> list[Working]:
        """A multiplier's own line is left out if it is already among the terms of the others."""
        design = vessel.ship.design
        multipliers = {line.label for line in self.yard(vessel).multipliers(design)}
        if (query := self._sought) is None:
            return [each for each in bill if each.label not in multipliers]
        own = [each for each in bill if query.is_in(each.part, design.get(each.part, ""))]
        own = own or [each for each in bill if not query.words and query.is_billed_as(each.label)]
        # Of an armed mount's lines, the weapon's own, if it has one.
        own = [each for each in own if query.words and query.is_billed_as(each.label)] or own
        own = [each for each in own if each.amount] or own[:1]
        return [each for each in own if each.label not in multipliers] or own

    def _refit(self, event: Refit, vessel: Vessel) -> WorkedCharge:
        every, factor = self._by_the_rules(event, vessel) or workings.as_recorded(event)
        rounding = workings.by_rule(event.lines) - sum(each.amount for each in every)
        sold = event.sold_for if isinstance(event, RetrofitApplied) else None
        own = every
        if query := self._sought:
            keys = query.keys_in(event)
            own = [w for w in every if w.part in keys or query.is_in(w.part, "")]
        if query is None or {c.part for c in event.changes} | {w.part for w in every} <= keys:
            extras = [_sum("Rounding", "rounding", rounding, "derived")] if rounding else []
            extras += self._agreed(event)
            if sold is not None:
                told = "; ".join(said_change(c.part, c.was, c.now) for c in event.changes)
                extras.append(_sum(f"Sold ({told})", "sold", -sold, "house"))
            return self._charge(event, own + extras, event.points, factor)
        costs, keys = costs_of(event), keys | {each.part for each in own}
        worth = {key: amount for (key, work), amount in costs.items() if work == "sold"}
        share = sum(
            amount for (key, work), amount in costs.items() if key in keys and work != "sold"
        )
        extras = self._share(event, share, sum(each.amount for each in own))
        if sold and (part := sum(worth[key] for key in keys & set(worth))):
            fetched = nearest(Fraction(sold * part, sum(worth.values())))
            extras.append(
                _sum("Its share of what the parts were sold for", "sold", -fetched, "house")
            )
        # Putting back what was destroyed takes no points, so only a plain multiple is shared out.
        points = None
        if factor and event.points == _yard_points(every) * factor.value:
            points = _yard_points(own) * int(factor.value)
        return self._charge(event, own + extras, points, factor)

    def _by_the_rules(self, event: Refit, vessel: Vessel) -> Worked | None:
        """On the ship as the story has it, or else as it stood before the past was corrected."""
        if worked := workings.of_refit(self.yard(vessel), vessel, event):
            return worked
        history = self._history
        then = Moment(event.command - 1, history.event(event.number).date)
        ship = history.ship_if_any(history.tables.branch_by_id(event.branch or 0), then)
        if ship is None or ship.delivered is None:
            return None
        vessel = history.with_rules(ship)
        return workings.of_refit(self.yard(vessel), vessel, event)

    def _agreed(self, event: Charged) -> list[Working]:
        return [
            Working(
                "",
                self._haggled(event).capitalize(),
                "agreed",
                f"{line.arithmetic} = {credits(line.amount)}",
                line.amount,
                line.origin,
            )
            for line in event.lines
            if line.agreed
        ]

    def _share(self, event: Charged, share: int, by_rule: int) -> list[Working]:
        if share == by_rule or not any(line.agreed for line in event.lines):
            return []
        label = f"Its share of the {self._haggled(event)} of {credits(event.credits)}"
        less = f"{'-' if by_rule >= 0 else '+'} {credits(abs(by_rule))}"
        arithmetic = f"{credits(share)} {less} by rule = {credits(share - by_rule)}"
        return [Working("", label, "agreed", arithmetic, share - by_rule, "agreed")]

    def _charge(
        self, event: Charged, own: Sequence[Working], points: int | None, factor: Term | None = None
    ) -> WorkedCharge:
        told = many(points, "point") if points else ""
        if points and factor and factor.value != 1 and _yard_points(own) * factor.value == points:
            told = f"{many(_yard_points(own), 'point')} x {factor.text} = {told}"
        new = [each.at_the_yard for each in own if each.at_the_yard is not None]
        return WorkedCharge(
            event=event.number,
            date=event.date,
            kind=spending(event),
            summary=summaries_for(self._history.tables)(event),
            note=event.note,
            workings=tuple(own),
            amount=sum(each.amount for each in own),
            at_the_yard=max(sum(new), 0) if new else None,
            points=points,
            points_arithmetic=told,
        )

    def _haggled(self, event: Charged) -> str:
        written = self._history.event(event.number)
        amended = isinstance(written, Charged) and written.lines != event.lines
        return "amended price" if amended else "agreed price"


def _sum(label: str, work: Kind, amount: int, origin: Origin) -> Working:
    return Working("", label, work, credits(amount), amount, origin)


def _yard_points(own: Sequence[Working]) -> int:
    return sum(each.yard_points for each in own)
