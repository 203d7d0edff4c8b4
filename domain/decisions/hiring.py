"""Taking hands on, and paying them off."""

from keelbook.domain.accounts.upkeep import posts
from keelbook.domain.amounts import nearest
from keelbook.domain.errors import Command, NotFound, Refusal, did_you_mean, quoted
from keelbook.domain.events.money import HandDismissed, HandHired
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import filled, place_for
from keelbook.domain.values.names import snake, words


def hire(vessel: Vessel, name: str, post: str, salary: int | None) -> HandHired:
    """The salary is by default the rule's wage for the place that they take."""
    vessel.must_be("yard", "in service", "retired", to="hire for")
    if hand := vessel.ship.hand(name):
        raise Refusal(
            f"{hand.name} has been {vessel.ship.name}'s {words(hand.post)} since {hand.since}.",
            "To change their post or salary, ",
            Command("dismiss"),
            " them and hire them again.",
        )
    post, required = snake(post), posts(vessel)
    if salary is None:
        place = place_for(post, required, filled(required, vessel.ship.crew))
        salary = nearest(vessel.system.wage(vessel.pack, place.name if place else post))
    return HandHired(name=name, post=post, price=salary)


def dismiss(vessel: Vessel, name: str) -> HandDismissed:
    if hand := vessel.ship.hand(name):
        return HandDismissed(name=hand.name)
    names = [hand.name for hand in vessel.ship.crew]
    roster = f"The crew: {', '.join(names)}." if names else "Nobody is hired."
    cause = f"{quoted(name)} is not in {vessel.ship.name}'s crew."
    raise NotFound(cause, did_you_mean(name, names) or roster)
