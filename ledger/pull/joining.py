"""Two copies that have both moved on: append the other's commands, unless order matters."""

from collections.abc import Callable, Sequence

from keelbook.domain.errors import Clash, Command
from keelbook.domain.events import Event
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import Correction
from keelbook.domain.events.service import OwnershipTransferred
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.ledger.pull.copies import Copy, Misfit, Written
from keelbook.ledger.pull.results import Results, results, state
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.summaries import parts_touched, summary

Announce = Callable[[Sequence[Written]], None]
"""Writes what goes before the pulled commands."""


def join(ours: Copy, theirs: Copy, origin: str, announce: Announce) -> list[Written]:
    """Enter the commands that only `theirs` has, and return them."""
    own, new = ours.lacking_in(theirs), theirs.lacking_in(ours)
    try:
        return _join(ours, theirs, own, new, announce)
    except Misfit:
        # What either side has taken back need not fit.
        own, new = ours.standing(own), theirs.standing(new)
    try:
        return _join(ours, theirs, own, new, announce)
    except Misfit as misfit:
        raise _refusal(misfit, own, new, origin) from None


def _join(
    ours: Copy, theirs: Copy, own: list[Written], new: list[Written], announce: Announce
) -> list[Written]:
    if not new:
        return []
    here, there, shared = ours.writer.history, theirs.writer.history, ours.shared
    same = {identity: number for number, identity in ours.identities.items()}
    twins = {n: same.get(identity) for n, identity in theirs.identities.items()}
    ours_touched = {event.ship for command in own for event in command}
    ships = {
        ship: twin
        for ship in {event.ship for command in new for event in command if event.ship}
        if (twin := twins.get(ship, ship)) and twin in ours_touched
    }
    at_home = results(here, ships.values(), shared), results(there, ships, shared)
    with ours.writer.savepoint(), theirs.writer.savepoint(keep=False):
        announce(new)
        numbers = ours.take(theirs, new)
        joined = results(here, ships.values(), shared)
        _same_results(at_home[0], joined, {}, own)
        _same_results(at_home[1], joined, numbers, new)
        theirs.take(ours, own)
        for ship, twin in ships.items():
            if state(here, [twin]) != state(there, [ship]):
                last = next(each for each in reversed(new) if any(e.ship == ship for e in each))
                raise Misfit(last, Clash("the ship would depend on which of them came first"))
    return new


def _same_results(
    at_home: Results, joined: Results, numbers: dict[int, int], commands: Sequence[Written]
) -> None:
    by_event = {event.number: command for command in commands for event in command}
    for (branch, event), result in at_home.items():
        place = (numbers.get(branch, branch), numbers.get(event, event))
        if event in by_event and joined.get(place, result) != result:
            raise Misfit(by_event[event], Clash("one would change the result of the other"))


def _refusal(misfit: Misfit, own: list[Written], new: list[Written], origin: str) -> Clash:
    event, is_ours = _telling(misfit.command), any(misfit.command is each for each in own)
    rivals = [_telling(command) for command in reversed(new if is_ours else own)]
    rival = max(rivals, key=lambda each: _likeness(each, event), default=event)
    mine, other = (event, rival) if is_ours else (rival, event)
    why = [*misfit.clash.details, misfit.clash][0]
    return Clash(
        "Both copies have changed the same thing:",
        "Take one of them back in its own copy with ",
        Command("revert", "EVENT"),
        ", or rename it, then pull again.",
        details=[
            f"here, event {mine.number} ({mine.date}): {summary(mine)}",
            f"in {origin}, event {other.number} ({other.date}): {summary(other)}",
            f"together, {unnumbered(why if isinstance(why, str) else why.cause)}",
        ],
        ours=mine.number,
        theirs=other.number,
    )


def _telling(command: Written) -> Event:
    return command[0] if isinstance(command[0], ShipLaidDown) else command[-1]


def _likeness(one: Event, other: Event) -> tuple[bool, ...]:
    """How likely it is that `one` is what `other` clashes with."""
    parts = {*parts_touched(one)} & {*parts_touched(other)}
    weighty = isinstance(one, Alteration | OwnershipTransferred | Correction)
    return (
        summary(one) == summary(other),
        one.ship == other.ship,
        bool(parts),
        one.type == other.type,
        weighty,
    )
