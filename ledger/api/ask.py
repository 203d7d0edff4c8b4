"""`Book`: questions about ships and their past."""

from dataclasses import dataclass

from keelbook.domain.decisions.ownership import findings, paperwork
from keelbook.domain.errors import Option, Refusal
from keelbook.domain.state.timeline import NOW
from keelbook.domain.system import Combatant, Engagement
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.session import Session
from keelbook.ledger.engine.sheets import sheet_of
from keelbook.projections.reports.blame import Provenance, blame
from keelbook.projections.reports.comparison import Compared, Comparison, side_by_side
from keelbook.projections.reports.merge_cost import merge_cost
from keelbook.projections.reports.title import Holding, title
from keelbook.projections.reports.trace import Trace, Tracer
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class Inspection:
    ship: str
    owner: str | None
    tier: str | None
    clean: bool
    findings: tuple[str, ...]
    paperwork: tuple[str, ...] = ()
    """The papers that it would ask to see, which the owner's tier does not bring."""


class AskCommands(Session):
    def diff(
        self, ship: str, other: str | None = None, *others: str, at: At = None, other_at: At = None
    ) -> Comparison:
        """Compare `ship` at `at` with `other` at `other_at`, and with any `others` then.

        With no `other`, a past moment is compared with the same ship, and a branch with main.
        """
        with self._looking(ship, at) as (history, first, moment):
            tables = history.tables
            second = tables.branch(other) if other else first
            if other is None and at is None and other_at is None:
                if first.is_main:
                    raise Refusal(
                        "There is nothing to compare it with.",
                        "Give another ship, a branch or ",
                        Option("at"),
                        ".",
                    )
                first = tables.branch_by_id(first.ship)
            rest = (second, *map(tables.branch, others))
            sides = [(first, moment), *((b, tables.moment(other_at, b.ship)) for b in rest)]
            return side_by_side(
                [
                    Compared(
                        history.vessel(branch, then),
                        sheet_of(tables, branch, then),
                        merge_cost(history, branch) if then == NOW else None,
                    )
                    for branch, then in sides
                ]
            )

    def blame(self, ship: str, *, at: At = None, gone: bool = False) -> list[Provenance]:
        """Where each part aboard came from. `gone` adds the parts that have left."""
        with self._looking(ship, at) as (history, branch, moment):
            return blame(history, branch, moment, gone=gone)

    def trace(self, item_or_ship: str, part: str | None = None, *, at: At = None) -> Trace:
        """One thing's life: that of a store item (`57-1`), a thing (`T18-3`) or a ship's part."""
        if part is None:
            with self._reading() as tables:
                if tables.for_players:
                    cause = "The players' view knows no item by its number."
                    raise Refusal(cause, "Name a ship and one of its parts.")
                return Tracer(History(tables), tables.moment(at)).numbered(item_or_ship)
        with self._looking(item_or_ship, at) as (history, branch, moment):
            return Tracer(history, moment, branch).aboard(history.vessel(branch, moment), part)

    def title(self, ship: str, *, at: At = None) -> list[Holding]:
        """The chain of owners, with the stripping record of each transfer."""
        with self._looking(ship, at) as (history, branch, moment):
            return title(history, branch, moment)

    def inspect(self, ship: str, *, at: At = None) -> Inspection:
        """What a port inspection would find: parts above the owner's tier, and broken rules."""
        with self._looking(ship, at) as (history, branch, moment):
            vessel = history.vessel(branch, moment)
            found = tuple(findings(vessel))
            owner, tier, papers = vessel.ship.owner, vessel.ship.tier, tuple(paperwork(vessel))
            return Inspection(branch.ref, owner, tier, not found, found, papers)

    def engage(self, ship: str, other: str, *, at: At = None) -> Engagement:
        """Each side's ratings and hits a turn, in a system that has them."""
        with self._looking(ship, at) as (history, first, moment):
            second = history.tables.branch(other)
            ours, theirs = history.vessel(first, moment), history.vessel(second, moment)
            if first == second or ours.system is not theirs.system:
                raise Refusal("An engagement needs two different ships of one system.")
            return ours.system.engage(
                Combatant(first.ref, ours.pack, ours.ship.design),
                Combatant(second.ref, theirs.pack, theirs.ship.design),
            )
