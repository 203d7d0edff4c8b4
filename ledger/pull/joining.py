"""Two copies that have both moved on: append the other's commands, unless order matters.

The join is tried in both directions, so that either copy comes to the same verdict.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from keelbook.domain.errors import Command
from keelbook.domain.events.book import Correction
from keelbook.domain.events.money import PaymentMade
from keelbook.domain.events.service import BranchMerged
from keelbook.domain.state.timeline import BOOK
from keelbook.ledger.pull import comparing, repeats
from keelbook.ledger.pull.copies import Copy, Misfit, Numbers, Written

Announce = Callable[[int, Sequence[tuple[int, str]]], None]
"""Writes the `CommandsPulled` event, given the number of pulled events and the twins."""


class Joined(NamedTuple):
    events: int = 0
    twins: int = 0
    """How many of their events were left out because we had written the same ones."""
    pairs: Sequence[tuple[int, int]] = ()
    """Entries that were typed in both, by their numbers here: ours, and theirs."""


class _Side(NamedTuple):
    copy: Copy
    commands: Sequence[Written]
    """The commands that the other copy lacks."""
    ships: Collection[int]
    """The ships whose events may end up in a different order in each copy."""


def join(ours: Copy, theirs: Copy, excused: Collection[str], announce: Announce) -> Joined:
    """Enter the commands that only `theirs` has, or raise `Misfit` and enter none."""
    known = ours.numbers_of(theirs)
    twins = repeats.twins(ours, theirs, known)
    known |= twins
    own, new = ours.apart_from(known.values()), theirs.apart_from(known)
    repeats.must_share_no_row(ours, theirs, own, new, known)
    pairs = list(repeats.pairs(ours, theirs, known))
    names = [(here, name) for there, here in twins.items() for name in theirs.identities[there]]

    def attempt(own: Sequence[Written], new: Sequence[Written]) -> Joined:
        if not (new or twins):
            return Joined()
        ships = _in_both(ours, theirs, own, new, known, twins)
        count = sum(map(len, new))
        with ours.writer.savepoint(), theirs.writer.savepoint(keep=False):
            announce(count, names)
            sides = _Side(ours, own, ships.values()), _Side(theirs, new, ships)
            here = _exchange(*sides, known, excused)
            for ship, twin in ships.items():
                _same_state(*sides, twin, ship)
                _same_agreements(*sides, twin, ship)
            _same_agreements(*sides, None, None)
            _same_book(*sides)
        return Joined(count, len(twins), [(a[-1].number, here[b[-1].number]) for a, b in pairs])

    try:
        return attempt(own, new)
    except Misfit:
        # What either side has taken back need not fit.
        standing = ours.standing(own), theirs.standing(new)
        if standing == (own, new):
            raise
    return attempt(*standing)


def _in_both(
    ours: Copy,
    theirs: Copy,
    own: Sequence[Written],
    new: Sequence[Written],
    known: Numbers,
    twins: Numbers,
) -> dict[int, int]:
    """The ships on which order may matter, by their number there and here."""
    here = {event.ship for command in own for event in command}
    there = {event.ship for command in new for event in command}
    # A twin stands at another place in each copy, and a correction may uncover an old difference.
    always = {
        event.ship
        for command in theirs.commands
        for event in command
        if event.number in twins or (isinstance(event, Correction) and event.number not in known)
    }
    # A merge reads a plan, which may be another ship's.
    always |= _merged_into(new)
    numbers_there = {here: there for there, here in known.items()}
    always |= {s if s <= ours.shared else numbers_there.get(s) for s in _merged_into(own)}
    numbers = {s: s if s <= ours.shared else known.get(s) for s in there | always if s}
    return {s: twin for s, twin in numbers.items() if twin and (twin in here or s in always)}


def _merged_into(commands: Sequence[Written]) -> set[int]:
    return {e.ship for each in commands for e in each if isinstance(e, BranchMerged) and e.ship}


def _exchange(ours: _Side, theirs: _Side, known: Numbers, excused: Collection[str]) -> Numbers:
    """Write each copy's commands into the other, and check that no command's result changes."""
    sides, shared = (ours, theirs), ours.copy.shared
    at_home = [comparing.results(each.copy.history, each.ships, shared) for each in sides]
    names = [each.copy.history.owner_names() for each in sides]
    here = ours.copy.take(theirs.commands, known, excused)
    there = theirs.copy.take(ours.commands, {b: a for a, b in known.items()}, excused)
    for host, abroad in ((ours, here), (theirs, there)):
        joined = comparing.results(host.copy.history, host.ships, shared)
        later_names = host.copy.history.owner_names()
        for side, other, results, called in zip(sides, sides[::-1], at_home, names, strict=True):
            numbers = {} if side is host else abroad
            commands = {event.number: command for command in side.commands for event in command}
            payments = [e for each in other.commands for e in each if isinstance(e, PaymentMade)]
            for (branch, event), result in results.items():
                later = joined.get((numbers.get(branch, branch), numbers.get(event, event)))
                if later is None or event not in commands:
                    continue
                if not result.is_like(later, called, later_names):
                    raise Misfit(commands[event], "one would change the result of the other")
                if later.overpaid > result.overpaid:
                    ship = (here if side is theirs else there).get(branch, branch)
                    paid = (e for e in payments if e.ship == ship and other.copy.stands([e]))
                    if rivals := [payment.number for payment in paid]:
                        raise Misfit(commands[event], "one bill would be paid twice", rivals)
    return here


def _same_state(ours: _Side, theirs: _Side, here: int, there: int) -> None:
    if comparing.state(ours.copy.history, here) != comparing.state(theirs.copy.history, there):
        suspects = [
            command
            for side, ship in ((ours, here), (theirs, there))
            for command in side.commands
            if any(event.ship == ship for event in command)
        ]
        if suspects:
            raise Misfit(suspects[-1], "the ship would depend on which of them came first")


def _same_agreements(ours: _Side, theirs: _Side, here: int | None, there: int | None) -> None:
    """Stakes or a bill that both set on one day would be left as each copy last heard of them."""
    mine = comparing.agreements(ours.copy.history, here)
    other = comparing.agreements(theirs.copy.history, there)
    for kind in (kind for kind in mine if mine[kind] != other.get(kind)):
        # A difference that an earlier release left is not these commands' doing.
        suspects = [
            command
            for side, ship in ((ours, here), (theirs, there))
            for command in side.commands
            if any(isinstance(e, (kind, Correction)) and e.ship == ship for e in command)
        ]
        if suspects:
            raise Misfit(suspects[-1], "what was agreed would depend on which of them came first")


def _same_book(ours: _Side, theirs: _Side) -> None:
    """Compare the entries and settings of no ship. Ignore what these commands did not cause."""
    here, there = ours.copy.history, theirs.copy.history
    commands = [*ours.commands, *theirs.commands]
    corrections = [
        command
        for command in commands
        if any(isinstance(e, Correction) and e.branch == BOOK.id for e in command)
    ]
    why = "the book would depend on which of them came first"
    if corrections and comparing.state(here, None) != comparing.state(there, None):
        raise Misfit(corrections[-1], why)
    both = zip(comparing.SETTINGS, comparing.settings(here), comparing.settings(there), strict=True)
    for kind, one, other in both:
        suspects = [*corrections, *(c for c in commands if any(isinstance(e, kind) for e in c))]
        if suspects and one != other:
            raise Misfit(suspects[-1], why)
    spellings = there.tables.owner_names()
    for key, name in here.tables.owner_names().items():
        if (spelt := spellings.get(key, name)) != name:
            for command in (each for each in commands if repr(spelt) in repr(each)):
                remedy = (f"Call {name} {spelt} here, with ", Command("rename_owner"), ".")
                raise Misfit(command, f"one owner would be both {name} and {spelt}", (), remedy)
