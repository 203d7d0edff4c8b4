"""Where designs are tried: each is assessed and priced by the ordinary rules, and only once."""

from collections.abc import Mapping
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment, Violation
from keelbook.domain.decisions import legality, refitting
from keelbook.domain.events.service import RetrofitApplied
from keelbook.domain.parts import Catalogue, Change, Design, Level
from keelbook.domain.pricing import Charge
from keelbook.domain.solver.demands import Aims, number
from keelbook.domain.state.ship import breach
from keelbook.domain.state.vessel import Vessel

_Key = frozenset[tuple[str, str]]


class Trials:
    """One ship to be altered. A new design is a ship at the yard with nothing aboard."""

    def __init__(self, vessel: Vessel, aims: Aims) -> None:
        self.vessel, self.pack, self.aboard = vessel, vessel.pack, vessel.ship.design
        self.aims = aims
        self.is_new = not self.aboard
        self.in_service = vessel.ship.status != "yard"
        self._drawn: dict[_Key, Vessel] = {}
        self._charges: dict[_Key, Charge] = {}

    def drawn(self, design: Design) -> Vessel:
        """The ship with this design, before any work is charged to it."""
        key = frozenset(design.items())
        if key not in self._drawn:
            self._drawn[key] = self.vessel.drawn(design)
        return self._drawn[key]

    def assess(self, design: Design) -> Assessment:
        return self.drawn(design).assessment

    def stat(self, design: Design, name: str) -> Exact:
        return number(self.assess(design).stats, name)

    def catalogue(self, design: Design) -> Catalogue:
        """The parts as they are on that design's hull."""
        return self.drawn(design).catalogue

    def changes(self, design: Design) -> list[Change]:
        return self.vessel.catalogue.difference(self.aboard, design)

    def charge(self, design: Design) -> Charge:
        """What a retrofit to this design comes to."""
        key = frozenset(design.items())
        if key not in self._charges:
            order = RetrofitApplied(changes=tuple(self.changes(design)))
            self._charges[key], _ = refitting.quote(self.vessel, order)
        return self._charges[key]

    def cost(self, design: Design) -> int:
        """The price of a new design, what a change adds at the yard, or a retrofit's charge."""
        if self.in_service:
            return self.charge(design).credits
        return self.assess(design).price - (0 if self.is_new else self.vessel.assessment.price)

    def finished(self, design: Design) -> Vessel:
        """The ship once the work is done, with any points that it took."""
        drawn = self.drawn(design)
        if drawn.ship.points_spent is None:
            return drawn
        spent = drawn.ship.points_spent + (self.charge(design).points or 0)
        return drawn.becoming(drawn.ship._replace(points_spent=spent))

    def faults(self, vessel: Vessel) -> list[Violation]:
        """The violations for which `commission` or `retrofit` would refuse it."""
        return legality.new_or_worse(self._standing_breaches(), vessel)

    def breaks(self, design: Design, *rules: str) -> bool:
        return any(fault.rule in rules for fault in self.faults(self.drawn(design)))

    def leeway(self, rule: str) -> Exact:
        """How far the ship may go on breaking a rule, since it does already or has a waiver."""
        present = (each.excess for each in self._standing_breaches() if each.rule == rule)
        return max([Fraction(self.vessel.ship.waivers.get(breach(rule, ""), 0)), *present])

    def excess(self, design: Design, rule: str) -> Exact:
        """How much must be mended for a design to pass a rule."""
        faults = (fault for fault in self.faults(self.drawn(design)) if fault.rule == rule)
        return sum(fault.excess - self.leeway(rule) for fault in faults)

    def shortfalls(self, design: Design) -> Mapping[str, Exact]:
        return self.aims.shortfalls(self.pack, design, self.assess(design))

    def measure(self, vessel: Vessel, name: str) -> Exact:
        """A stat, or else how many of a part."""
        if name in self.aims.stats:
            return number(vessel.assessment.stats, name)
        part = self.vessel.catalogue[name]
        return Fraction(vessel.ship.design.get(name, part.base if isinstance(part, Level) else 0))

    def _standing_breaches(self) -> tuple[Violation, ...]:
        return self.vessel.assessment.violations if self.in_service else ()
