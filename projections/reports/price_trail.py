"""How a ship's price was reached, and what has been paid for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

from keelbook.domain.accounts.entries import Spending, spending
from keelbook.domain.assessment import Line
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.base import Alteration, Charged
from keelbook.domain.events.service import Refit, RetrofitApplied
from keelbook.domain.events.yard import Delivery, PackAdopted
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.domain.values.dates import day_number
from keelbook.projections.sheet_building import house_figures
from keelbook.projections.summaries import summaries_for
from keelbook.projections.tables.history import History

MOST_CHANGES = 8


@dataclass(frozen=True)
class TrailLine:
    label: str
    amount: int
    event: int
    date: str
    part: str
    arithmetic: str
    rule: str
    origin: str
    kind: Spending
    agreed: bool = False


@dataclass(frozen=True)
class PriceChange:
    event: int
    date: str
    summary: str
    price: int
    """What it added to the ship's price."""
    paid: int


@dataclass(frozen=True)
class PriceTrail:
    ship: str
    branch: str
    system: str
    price: int
    """What the ship as it stands would cost new. `lines` sum to it."""
    paid: int
    """What was spent on the hull. `payments` sum to it, and so do the next three."""
    delivery: int
    retrofits: int
    repairs: int
    day_one: int
    """What the retrofits' purchases would have cost at the yard."""
    retrofit_premium: int
    """What they cost over that."""
    lines: tuple[TrailLine, ...]
    payments: tuple[TrailLine, ...]
    house_figures: tuple[str, ...]
    changes: tuple[PriceChange, ...] = ()
    """The delivery, and then the latest changes. So many `earlier` ones are left out."""
    earlier: int = 0

    @property
    def earlier_sums(self) -> tuple[int, int]:
        """What the changes that are left out added to the price, and to what was paid."""
        price = self.price - sum(each.price for each in self.changes)
        return price, self.paid - sum(each.paid for each in self.changes)


def trail_lines(lines: Iterable[Line], event: ShipEvent, kind: Spending) -> list[TrailLine]:
    return [
        TrailLine(**vars(line), event=event.number, date=event.date, kind=kind) for line in lines
    ]


def price_trail(history: History, branch: Branch, moment: Moment) -> PriceTrail:
    vessel = history.vessel(branch, moment)
    ship = vessel.ship
    events = {event.number: event for event in history.events(branch, moment)}
    lines: list[TrailLine] = []
    for line in vessel.assessment.lines:
        event = events[ship.changed_by.get(line.part, ship.id)]
        lines += trail_lines([line], event, spending(event) if isinstance(event, Refit) else "yard")
    charged = [event for event in events.values() if isinstance(event, Charged)]
    payments = [line for e in charged for line in trail_lines(e.payments, e, spending(e))]
    refits = [e for e in charged if isinstance(e, Refit) and spending(e) == "retrofit"]
    sales = sum(e.sold_for or 0 for e in refits if isinstance(e, RetrofitApplied))
    day_one = sum(event.yard_credits for event in refits)

    delivery = [event for event in charged if isinstance(event, Delivery)][:1]
    served = list(dropwhile(lambda event: not isinstance(event, Delivery), events.values()))[1:]
    changed = [each for each in served if isinstance(each, Alteration | Charged | PackAdopted)]
    latest = changed[-MOST_CHANGES:]

    def total(*kinds: Spending) -> int:
        return sum(line.amount for line in payments if line.kind in kinds)

    return PriceTrail(
        ship=ship.name if branch.is_main else branch.ship_name,
        branch=branch.name,
        system=ship.system,
        price=vessel.assessment.price,
        paid=ship.paid,
        delivery=total("yard", "purchase"),
        retrofits=total("retrofit"),
        repairs=total("repair"),
        day_one=day_one,
        retrofit_premium=total("retrofit") + sales - day_one,
        lines=tuple(lines),
        payments=tuple(payments),
        house_figures=house_figures(vessel),
        changes=(
            *_changes(history, branch, moment, delivery),
            *_changes(history, branch, moment, latest),
        ),
        earlier=len(changed) - len(latest),
    )


def _changes(
    history: History, branch: Branch, moment: Moment, events: Sequence[ShipEvent]
) -> Iterator[PriceChange]:
    """It folds only the stretch of the story that has these events."""
    if not events:
        return
    line, moment = history.source(branch, moment)
    start = history.snapshot(line, moment, (day_number(events[0].date), events[0].number))
    before, wanted = start.ship, {event.number for event in events}
    for (_, _, event), ship in history.story_from(line, moment, start):
        if event.number in wanted:
            was = history.with_rules(before).assessment.price if before.delivered else 0
            rise = history.with_rules(ship).assessment.price - was
            told = summaries_for(history.tables)(event)
            yield PriceChange(event.number, event.date, told, rise, ship.paid - before.paid)
        if event.number == events[-1].number:
            return
        before = ship
