"""`Book`: the payroll."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from keelbook.domain.accounts.upkeep import posts
from keelbook.domain.decisions import hiring
from keelbook.domain.errors import did_you_mean
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.money import HandHired
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import filled, place_for
from keelbook.domain.values.names import clean_name, words
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.reports.accounts import Service, roster

_PAYROLL = "The payroll changes"


class CrewCommands(UnitOfWork):
    def hire(
        self,
        ship: str,
        name: str,
        *,
        post: str,
        salary: Credits | None = None,
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Take a hand on. Their monthly `salary` replaces the rule's wage, and defaults to it."""
        terms = clean_name(name, "name"), clean_name(post, "post")
        agreed = inputs.money(salary, "The salary")

        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            work.only_on_main(_PAYROLL)
            event = hiring.hire(work.vessel, *terms, agreed)
            return act(work, lambda _: [event]).remarking(*_on_hiring(work.vessel, event, agreed))

        return self._write(command)

    def dismiss(self, ship: str, name: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Take a hand off the payroll."""

        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main(_PAYROLL)
            return [hiring.dismiss(work.vessel, clean_name(name, "name"))]

        return self._act(ship, stamped, decide)

    def crew(self, ship: str, *, at: At = None, gone: bool = False) -> list[Service]:
        """The roster, with posts, salaries and dates. `gone` adds those who have left."""
        with self._looking(ship, at) as (history, branch, moment):
            everyone = roster(history.story(branch, moment))
        return [each for each in everyone if gone or each.until is None]


def _on_hiring(vessel: Vessel, hired: HandHired, agreed: int | None) -> Iterator[str]:
    required = posts(vessel)
    if required and not place_for(hired.post, required, filled(required, vessel.ship.crew)):
        others = [words(post.name) for post in required]
        hint = "" if words(hired.post) in others else did_you_mean(words(hired.post), others)
        yield f"The rules leave no place for a {words(hired.post)}, so this is an extra hand.{hint}"
    if agreed is None and not hired.price:
        yield f"The rules give no wage, so {hired.name} is unpaid. A salary can be agreed."
