"""A part by any name that a player has for it, and the events that concern it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from keelbook.domain.decisions import naming
from keelbook.domain.errors import Refusal
from keelbook.domain.events import Event, money, service
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.service import HandlesThings
from keelbook.domain.parts import Change, Order, Part, Several, part_name
from keelbook.domain.parts.design import HELD, minus, staying
from keelbook.domain.pricing import lines_for
from keelbook.domain.state.timeline import Branch
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import NUMBERS, spoken
from keelbook.domain.values.names import snake
from keelbook.projections.sheet_building import said_of
from keelbook.projections.summaries import parts_touched
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class PartQuery:
    vessel: Vessel
    typed: str
    names: tuple[str, ...]
    """What its keys are called. With none, it is any part that has the words."""
    number: int | None = None
    words: frozenset[str] = frozenset()
    """What tells it from others of that name: a weapon in a turret, or a part's own name."""

    @classmethod
    def aboard(cls, history: History, branch: Branch, text: str) -> Self:
        """Refuses a name that neither the rules nor the ship's past know."""
        vessel, typed = history.vessel(branch), Order.parse(text)
        for key, value in vessel.ship.design.items():
            part = vessel.catalogue.get(key)
            if snake(said_of(part, key, value)) == typed.part and not vessel.catalogue.get(text):
                return cls(vessel, text, (part_name(key),), typed.number, _telling(part, value))
        try:
            order = naming.named(vessel, text)
            if part := vessel.catalogue.get(order.part):
                if mount := _once_mounted_in(history, branch, vessel, part):
                    return cls(vessel, text, (mount, part.name), None, _words(part.name))
                # A hull is fitted by one name, and hit by another.
                names = (part.name, order.part)
                return cls(vessel, text, names, order.number, _telling(part, order.value or ""))
            structure = vessel.system.structure(vessel.pack, vessel.ship.design)
            billed = (line.part for line in vessel.assessment.lines)
            if order.part in (*vessel.ship.things, *structure, *billed):
                return cls(vessel, text, (order.part,))
        except Refusal:
            pass  # It is no order, but may still be what a part is called.
        query = cls(vessel, text, (), None, _words(typed.part))
        if query.words and any(map(query.keys_in, history.events(branch))):
            return query
        billed_as = naming.named(vessel, text).part
        if lines_for(billed_as, vessel.assessment.lines):
            return cls(vessel, text, (billed_as,))
        return cls(vessel, text, (vessel.catalogue[typed.part].name,))

    def keys_in(self, event: Event) -> set[str]:
        """The keys under which an event did something to it."""
        if not self.words:
            return set(filter(self._is_under, parts_touched(event)))
        return {key for key, value in self._handled(event) if self.is_in(key, value)}

    def is_in(self, key: str, value: str) -> bool:
        return self._is_under(key) and self.words <= _words(
            f"{part_name(key)} {spoken(part_name(key))} {value}"
        )

    def is_billed_as(self, label: str) -> bool:
        """For a weapon with a line of its own, and for what nobody fits, such as a bridge."""
        if not self.words and any(map(self.vessel.catalogue.get, self.names)):
            return False
        return (self.words or _words(" ".join(self.names))) <= _words(label)

    def _is_under(self, key: str) -> bool:
        numbered = self.number is None or key.endswith(f"#{self.number}")
        return numbered and (not self.names or part_name(key) in self.names)

    def _handled(self, event: Event) -> Iterator[tuple[str, str]]:
        for change in event.changes if isinstance(event, Alteration) else ():
            yield change.part, self._moved(change)
        runs = event.things if isinstance(event, HandlesThings) else ()
        runs += event.mended_things if isinstance(event, service.RepairMade) else ()
        if isinstance(event, service.SparesStored):
            yield from ((spare.part, spare.value) for spare in event.stored)
        elif isinstance(event, money.PartSold):
            yield event.part.partition("=")[0], event.value or event.part
        elif isinstance(event, service.PartsDamaged | service.RepairMade):
            # The first release did not say which things were hit.
            for key in parts_touched(event):
                kinds = " ".join(run.kind for run in runs if run.key == key)
                yield key, kinds or self.vessel.ship.design.get(key, "")

    def _moved(self, change: Change) -> str:
        """What came or went: arming a turret does nothing to the weapons already in it."""
        part = self.vessel.catalogue.get(change.part)
        was, now = (part.pieces(value) if part else {} for value in (change.before, change.after))
        if not isinstance(part, Several) or not (left := staying(was, now)):
            return f"{change.was or ''} {change.now or ''}"
        return " ".join([*minus(was, left), *minus(now, left)])


def _once_mounted_in(history: History, branch: Branch, vessel: Vessel, part: Part) -> str | None:
    """A part that is not aboard, such as a bay, may share its name with a mount's former weapon."""
    if isinstance(part, Several) or part.name in vessel.ship.design:
        return None
    for event in history.events(branch):
        for change in event.changes if isinstance(event, Alteration) else ():
            mount = vessel.catalogue.get(change.part)
            if mount and HELD + part.name in mount.pieces(change.before):
                return mount.name
    return None


def _telling(part: Part | None, value: str) -> frozenset[str]:
    return _words(value) if isinstance(part, Several) else frozenset()


def _words(text: str) -> frozenset[str]:
    """Without counts such as `2x` and `two`, and in the singular."""
    found = re.findall(r"[^\W_]+", re.sub(r"(?<![^\W_])[0-9]+x", "", snake(text)))
    return frozenset(word.removesuffix("s") for word in found if word not in NUMBERS[1:])
