"""Checking that a command leaves the rest of the book in order. Earlier charges stand."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from keelbook.domain.decisions.legality import new_or_worse
from keelbook.domain.errors import Clash
from keelbook.domain.events.service import Refit, RepairMade
from keelbook.domain.events.yard import Delivery
from keelbook.domain.state.fold import apply, clash
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import NOW, Branch, Moment
from keelbook.domain.values.names import label_key
from keelbook.projections.tables.history import History
from keelbook.projections.tables.lookup import Tables


def misfits(history: History, branch: Branch) -> Iterator[Clash]:
    """Every event that cannot be folded, each judged as if those before it were taken back."""
    ship = Ship()
    for event in history.events(branch):
        try:
            ship = apply(ship, event, history.pack_of)
        except Clash as misfit:
            yield misfit


def newly_illegal(history: History, branch: Branch, as_it_was: Moment) -> Iterator[Clash]:
    """Every commissioning or refit that was allowed, but would now have been refused."""
    line = branch.id
    start = history.snapshot(line, NOW, before=history.first_change(line, as_it_was.event))
    then = {ship.event: ship for _, ship in history.story_from(line, as_it_was, start)}
    before = start.ship
    for (_, _, event), ship in history.story_from(line, NOW, start):
        judged = isinstance(event, Refit | Delivery) and not isinstance(event, RepairMade)
        old = then.get(event.number)
        if judged and old and ship.delivered and _judged_on(old) != _judged_on(ship):
            excused = [*history.with_rules(old).assessment.violations]
            if isinstance(event, Refit):
                excused += history.with_rules(before).assessment.violations
            for violation in new_or_worse(excused, history.with_rules(ship)):
                yield clash(event, f"would break {violation.rule}: {violation.message}")
        before = ship


def _judged_on(ship: Ship) -> object:
    return ship.design, ship.pack, ship.standing


def name_clashes(tables: Tables, ship: int) -> Iterator[Clash]:
    if name := tables.shared_name(ship):
        yield Clash(f"two ships would be called {name}")
    names = Counter(label_key(line.name) for line in tables.branches(ship))
    yield from (Clash(f"two branches would be called {n}") for n in names if names[n] > 1)


def clash_refusal(clashes: Iterator[Clash]) -> Clash:
    return Clash(
        "That clashes with what the book already holds:",
        "Revert or amend what depends on it first, or record the change as of today.",
        details=islice(clashes, 10),
    )
