"""Explaining why a pull was refused, with a remedy that has been tried on both copies."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from keelbook.domain.errors import Clash, Command, Option, Refusal, Remedy
from keelbook.domain.events import Event
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import BranchCreated, CommandReverted, Correction
from keelbook.domain.events.service import OwnershipTransferred
from keelbook.domain.events.yard import ShipLaidDown
from keelbook.ledger.engine.writer import Stamp, Writer
from keelbook.ledger.pull.copies import Copy, Misfit, Written, corrected, entries
from keelbook.ledger.pull.joining import join
from keelbook.projections.reports.log import correction_summary
from keelbook.projections.summaries import parts_touched, summary

Step = tuple[Copy, int]
"""An event to revert, and the copy to do it in."""

_MOST_RIVALS = 4
_TRIED_FOR_EACH_CLASH = 8
_MOST_CLASHES = 8


def refusal(
    ours: Copy, theirs: Copy, excused: Collection[str], misfit: Misfit, origin: str
) -> Clash:
    search = _Search(ours, theirs, excused)
    home, away = search.sides(misfit)
    rival = next(iter(search.rivals(misfit)), None)
    named = {home: _telling(misfit.command), away: rival and _telling(rival)}
    places = {ours: "here", theirs: f"in {origin}"}
    steps = [] if misfit.remedy else search.way_out(misfit)
    remedy = (*misfit.remedy, " Then pull again.") if misfit.remedy else _worded(steps, places)
    told = (
        f"{place}, event {event.number} ({event.date}): {_told(copy, event)}"
        for copy, place in places.items()
        if (event := named[copy])
    )
    mine, other = named[ours], named[theirs]
    return Clash(
        "Both copies have changed the same thing:",
        *remedy,
        details=[*told, f"together, {misfit.why}"],
        ours=mine and mine.number,
        theirs=other and other.number,
        revert_here=[number for copy, number in steps if copy is ours],
        revert_there=[number for copy, number in steps if copy is theirs],
    )


class _Search:
    """A search for the entries to revert so that the two copies can be joined."""

    def __init__(self, ours: Copy, theirs: Copy, excused: Collection[str]) -> None:
        self._ours, self._theirs, self._excused = ours, theirs, excused
        known = ours.numbers_of(theirs)
        self._numbers = {theirs: known, ours: {here: there for there, here in known.items()}}

    def sides(self, misfit: Misfit) -> tuple[Copy, Copy]:
        """Return the copy that the misfit's command came from, and then the other copy."""
        ours, theirs = self._ours, self._theirs
        return (theirs, ours) if misfit.command in theirs.commands else (ours, theirs)

    def rivals(self, misfit: Misfit) -> list[Written]:
        """The other copy's own commands, with the likeliest to clash with it first."""
        away, event = self.sides(misfit)[1], _telling(misfit.command)

        def likelihood(command: Written) -> tuple[int, ...]:
            named = any(each.number in misfit.rivals for each in command)
            live = away.stands(command) or not entries(command)
            return named, live, *_likeness(_telling(command), event), command[0].number

        own = away.apart_from(self._numbers[away])
        return sorted(own, key=likelihood, reverse=True)

    def way_out(self, misfit: Misfit) -> list[Step]:
        """Return the reverts that let the pull succeed, or an empty list if none were found."""
        steps: list[Step] = []
        for _ in range(_MOST_CLASHES):
            further = None
            fresh = (more for more in self._candidates(misfit) if not set(more) <= set(steps))
            for more in islice(fresh, _TRIED_FOR_EACH_CLASH):
                tried = list(dict.fromkeys([*steps, *more]))
                try:
                    self._try(tried)
                except Misfit as next_one:
                    # The same command may clash with several of the other's.
                    moved_on = next_one.command != misfit.command
                    if further is None or (moved_on and further[1].command == misfit.command):
                        further = tried, next_one
                except Refusal:
                    continue
                else:
                    return self._fewest(tried)
            if further is None:
                break
            steps, misfit = further
        return []

    def _fewest(self, steps: list[Step]) -> list[Step]:
        """Drop each step that the pull succeeds without."""
        for step in steps[:-1]:
            fewer = [each for each in steps if each != step]
            with suppress(Misfit, Refusal):
                self._try(fewer)
                steps = fewer
        return steps

    def _candidates(self, misfit: Misfit) -> Iterator[list[Step]]:
        home, away = self.sides(misfit)
        rivals = [(away, each) for each in islice(self.rivals(misfit), _MOST_RIVALS)]
        pair = sorted([(home, misfit.command), *rivals[:1]], key=lambda s: s[0] is not self._ours)
        suspects = [(copy, c) for copy, c in (*pair, *rivals[1:]) if _revertible(copy, c)]
        yield from ([(copy, _telling(command).number)] for copy, command in suspects)
        yield from self._corrected_in_both()
        # Then try each suspect together with its ship's later entries, which may depend on it.
        for copy, command in suspects[:2]:
            yield [
                (copy, _telling(each).number)
                for each in reversed(copy.apart_from(self._numbers[copy]))
                if each[0].number >= command[0].number
                and each[-1].ship == command[-1].ship
                and _revertible(copy, each)
            ]

    def _corrected_in_both(self) -> Iterator[list[Step]]:
        """For each entry that both copies corrected, suggest reverting it wherever it counts."""
        ours, theirs = self._ours, self._theirs
        here, there = (
            {n for each in copy.apart_from(self._numbers[copy]) for n in corrected(each[0])}
            for copy in (ours, theirs)
        )
        for number in sorted(here):
            twin = number if number <= ours.shared else self._numbers[ours].get(number)
            if twin in there:
                both = ((ours, number), (theirs, twin))
                yield [(copy, n) for copy, n in both if copy.history.counts_anywhere(n)]

    def _try(self, steps: Sequence[Step]) -> None:
        ours, theirs, shared = self._ours.writer, self._theirs.writer, self._ours.shared
        with ours.savepoint(keep=False), theirs.savepoint(keep=False):
            for copy, number in steps:
                _revert(copy.writer, number)
            join(Copy(ours, shared), Copy(theirs, shared), self._excused, lambda *_: None)


def _revertible(copy: Copy, command: Written) -> bool:
    founding = any(isinstance(event, ShipLaidDown | BranchCreated) for event in command)
    return not founding and copy.stands(command)


def _revert(writer: Writer, number: int) -> None:
    """Revert the command that wrote event `number`, as `Book.revert` would."""
    history, reverts = writer.history, []
    span = writer.tables.command_span(number)
    for branch in history.branches_of(number):
        ends = tuple(each for each in span if history.placement(branch.id, each))
        if not ends or branch.ship in ends:
            raise Refusal("It cannot be reverted.")
        place = {"ship": branch.ship or None, "branch": branch.id}
        reverts.append(CommandReverted(target=ends[0], ends=ends).replace(**place))
    writer.begin_act()
    writer.record(reverts, Stamp(history.event(number).date, "", ""))


def _worded(steps: Sequence[Step], places: dict[Copy, str]) -> Remedy:
    if not steps:
        return (
            "Keep one of the two: put it in the other's place with ",
            Command("restore", "FILE", Option("replace", True)),
            ", and enter the other's work again.",
        )
    events = ", then ".join(f"event {number} {places[copy]}" for copy, number in steps)
    return (
        f"Take back {events}, with ",
        Command("revert", "EVENT"),
        ", and pull again. Afterwards, enter again whatever is still wanted.",
    )


def _told(copy: Copy, event: Event) -> str:
    named = copy.history.owner_names().with_names(event)
    return (
        correction_summary(copy.history, named) if isinstance(named, Correction) else summary(named)
    )


def _telling(command: Written) -> Event:
    return command[0] if isinstance(command[0], ShipLaidDown) else command[-1]


def _likeness(one: Event, other: Event) -> tuple[bool, ...]:
    """How likely it is that `one` is what `other` clashes with."""
    parts = {*parts_touched(one)} & {*parts_touched(other)}
    weighty = isinstance(one, Alteration | OwnershipTransferred | Correction)
    return (
        bool({*corrected(one)} & {*corrected(other)}),
        summary(one) == summary(other),
        one.ship == other.ship,
        bool(parts),
        one.type == other.type,
        weighty,
    )
