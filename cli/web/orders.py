"""From the designer's fields to orders.

A field `part:KEY` holds a value, and `was:KEY` the one that it was drawn with, so the orders are
just what the user altered. Numbered parts come in rows of like ones. A row that is aboard is named
by its first key, as `turret#1`, and a new one as `turret+1`:

    keys:ROW, held:ROW   those aboard, and the value that they have
    slot:ROW:I:J         the Jth word in the Ith slot of the value
    times:ROW            how many there are to be
    only:ROW             how many of those aboard take the new value, if not all
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from keelbook.cli.web.fields import Arguments, Form, IncompleteForm, Visit, prefixed
from keelbook.domain import limits
from keelbook.domain.parts import Catalogue, Craft, Order, Several
from keelbook.domain.parts.extras import newly_ordered
from keelbook.domain.parts.slots import Filling, Slot, filling_of, slots_of, value_of
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import capital, spoken
from keelbook.ledger import Refusal

PREFIXES = ("part:", "was:", "keys:", "held:", "slot:", "times:", "only:", "counted")
"""The names of the designer's fields begin with these."""

_ROW = re.compile(r"(?:slot|times):(([^#+:]+)[#+][0-9]{1,6})(?::|$)")


@dataclass
class Orders:
    fits: list[str] = field(default_factory=list)
    removals: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.fits or self.removals)


@dataclass(frozen=True)
class SentRow:
    """A row of like numbered parts, as the form has it."""

    form: Form
    name: str
    part: Several

    @property
    def keys(self) -> list[str]:
        return self.form.get(f"keys:{self.name}", "").split()

    @property
    def held(self) -> str:
        return self.form.get(f"held:{self.name}", "")

    @property
    def filling(self) -> Filling:
        """A box that is not ticked sends nothing, so a word may be missing between two others."""
        slots = slots_of(self.part)
        return [
            [
                self.form.get(f"slot:{self.name}:{index}:{place}", "").strip()
                for place in range(_places(self.form, f"slot:{self.name}:{index}:"))
            ]
            for index in range(len(slots))
        ]

    @property
    def is_altered(self) -> bool:
        slots = slots_of(self.part)
        start = filling_of(slots, self.held) if self.keys else first_filling(self.part)
        chosen = value_of(slots, self.filling)
        return bool(start is not None and chosen and chosen != value_of(slots, start))

    @property
    def value(self) -> str:
        if self.keys and not self.is_altered:
            return self.held
        slots = slots_of(self.part)
        return value_of(
            slots, [_or_nothing(*pair) for pair in zip(slots, self.filling, strict=True)]
        )

    @property
    def times(self) -> int:
        """Choosing anything in a new row asks for one."""
        text = self.form.get(f"times:{self.name}", "").strip()
        if not text:
            return int(not self.keys and self.is_altered)
        if not re.fullmatch("[0-9]{1,9}", text) or int(text) > limits.INSTANCES:
            cause = f"“How many” takes a whole number, from 0 to {limits.INSTANCES:,}."
            raise Refusal(cause, field=self.name)
        return int(text)

    def add_to(self, orders: Orders) -> None:
        keys, times = self.keys, self.times
        orders.removals += keys[times:]
        if self.is_altered:
            only = self.form.get(f"only:{self.name}", times, type=int)
            orders.fits += [f"{key}=1x {self._complete()}" for key in keys[:times][:only]]
        if times > len(keys):
            orders.fits.append(f"{self.part.name}={times - len(keys)}x {self._complete()}")

    def _complete(self) -> str:
        first = slots_of(self.part)[0]
        if not self.keys and not any(self.filling[0]):
            verb = "Choose" if first.words or isinstance(self.part, Craft) else "Fill in"
            raise Refusal(f"{verb} “{slot_label(self.part, first)}”.", field=self.name)
        if not isinstance(self.part, Craft):
            try:
                self.part.read(self.value)
                newly_ordered(Order(self.part.name, self.value))
            except Refusal as refusal:
                # Its remedy would be how to type the value.
                raise Refusal(refusal.cause, field=self.name) from None
        return self.value


def slot_label(part: Several, slot: Slot) -> str:
    return "Craft" if isinstance(part, Craft) else capital(spoken(slot.name))


def first_filling(part: Several) -> Filling:
    """What a new row starts with: the plainest one, or nothing where it needs a name."""
    slots = slots_of(part)
    unnamed = slots[0].words or slots[0].is_number
    filling = filling_of(slots, part.default or part.example) if unnamed else None
    return [
        [] if slot.optional or not filling else filling[index] for index, slot in enumerate(slots)
    ]


def sent_rows(form: Form, catalogue: Catalogue) -> Iterator[SentRow]:
    names = {match[1]: match[2] for name in form if (match := _ROW.match(name))}
    for name, part_name in names.items():
        if isinstance(part := catalogue.get(part_name), Several):
            yield SentRow(form, name, part)


def alterations(form: Form) -> dict[str, str]:
    # A browser sends nothing for a box that is not ticked.
    values = {
        key: (was, form.get(f"part:{key}", "no").strip()) for key, was in prefixed(form, "was:")
    }
    return {key: value for key, (was, value) in values.items() if value != was}


def single_orders(form: Form, vessel: Vessel) -> Orders:
    altered, counted = alterations(form), form.getlist("counted")
    emptied = [key for key, value in altered.items() if not value and key in vessel.ship.design]
    return Orders(
        [f"{key}={value}" for key, value in altered.items() if value],
        # An emptied count loses all its units, where a bare `remove` would take one.
        [f"{key}=all" if key in counted else key for key in emptied],
    )


def sent_orders(visit: Visit) -> Orders:
    if not any(name.startswith(PREFIXES) for name in visit.sent):
        return Orders()
    vessel = vessel_of(visit)
    orders = single_orders(visit.sent, vessel)
    for row in sent_rows(visit.sent, vessel.catalogue):
        row.add_to(orders)
    return orders


def with_orders(visit: Visit, given: Arguments) -> Arguments:
    if not ((orders := sent_orders(visit)) or "from_store" in given):
        raise IncompleteForm("Nothing is altered yet.", "Change a part first.")
    return given | {"parts": orders.fits, "remove": orders.removals}


def vessel_of(visit: Visit) -> Vessel:
    with visit.book.reader.history(visit.ship or "") as (history, branch, _):
        return history.vessel(branch)


def _places(form: Form, prefix: str) -> int:
    places = (name for name, _ in prefixed(form, prefix) if re.fullmatch("[0-9]{1,2}", name))
    return max(map(int, places), default=-1) + 1


def _or_nothing(slot: Slot, words: Sequence[str]) -> list[str]:
    """A size or a cost that is left blank is 0."""
    return ["0"] if slot.is_number and not (slot.optional or any(words)) else list(words)
