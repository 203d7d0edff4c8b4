"""The designer's rows for numbered parts, such as a mount with its weapons: a control a slot."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count

from keelbook.cli.web.draft import Draft, Offer
from keelbook.cli.web.fields import Form
from keelbook.cli.web.orders import SentRow, first_filling, slot_label
from keelbook.domain.parts import Craft, Mounted, Several
from keelbook.domain.parts.design import HELD
from keelbook.domain.parts.slots import Filling, Slot, filling_of, slots_of, value_of
from keelbook.domain.values.formatting import capital, said, spoken
from keelbook.ledger import Refusal

_MOST_PLACES = 12


@dataclass(frozen=True)
class Control:
    """A list if it has `offers`, a box to tick if it `ticks` a word, and else a typed field."""

    name: str
    label: str
    value: str
    offers: Sequence[Offer] = ()
    ticks: Offer | None = None
    counts: bool = False


@dataclass(frozen=True)
class Builder:
    name: str
    part: Several
    keys: Sequence[str]
    held: str
    times: str
    title: str
    gives: str
    controls: Sequence[Control]
    changed: bool


def aboard_row(draft: Draft, form: Form, part: Several, keys: list[str], held: str) -> Builder:
    """A form that comes back keeps its edits, unless the parts have changed beneath them."""
    sent = SentRow(form, keys[0], part)
    same = (sent.keys, sent.held) == (keys, held)
    altered = same and sent.is_altered
    times = form.get(f"times:{sent.name}", "").strip() if same else str(len(keys))
    filling = sent.filling if altered else filling_of(slots_of(part), held)
    value = sent.value if altered else held
    row = _row(draft, sent, None if isinstance(part, Craft) else filling, value, times)
    return replace(row, keys=keys, held=held, changed=altered or times != str(len(keys)))


def new_rows(
    draft: Draft, sent: Sequence[SentRow], part: Several, crafts: Sequence[Offer]
) -> Iterator[Builder]:
    """Those that the form has begun, and a fresh one if it has used them all."""
    rows = [row for row in sent if row.part.name == part.name and "+" in row.name]
    for row in rows:
        yield replace(
            _row(draft, row, row.filling, row.value, _times(row), crafts),
            changed=_times(row) not in ("", "0"),
        )
    if all(_times(row) not in ("", "0") for row in rows):
        names = (f"{part.name}+{number}" for number in count(1))
        name = next(name for name in names if all(row.name != name for row in rows))
        filling = first_filling(part)
        value = value_of(slots_of(part), filling)
        yield _row(draft, SentRow(Form(), name, part), filling, value, "", crafts)


def _times(row: SentRow) -> str:
    return row.form.get(f"times:{row.name}", "").strip() or ("1" if row.is_altered else "")


def _row(
    draft: Draft,
    sent: SentRow,
    filling: Filling | None,
    value: str,
    times: str,
    crafts: Sequence[Offer] = (),
) -> Builder:
    part, stored = sent.part, _stored(sent.part, value)
    others = draft.without_one(part.name, stored or "")
    if filling is None:
        controls = []
    elif isinstance(part, Craft):
        chosen = "".join(filling[0])
        controls = [
            Control(f"slot:{sent.name}:0:0", "Craft", chosen, [Offer("", "Choose"), *crafts])
        ]
    else:
        controls = list(_Building(others, sent.name, part, filling).controls())
    shown = stored and (times or "#" in sent.name)
    title = capital(said(f"{part.name}#1", stored or "") if shown else spoken(part.name))
    gives = others.effect(part.name, f"1x {stored}") if stored else None
    return Builder(sent.name, part, (), "", times, title, str(gives or ""), controls, changed=False)


def _stored(part: Several, value: str) -> str | None:
    with suppress(Refusal):
        return part.read(value) if value else None
    return None


@dataclass(frozen=True)
class _Building:
    """One part's value, on a ship that has everything but that part."""

    others: Draft
    row: str
    part: Several
    filling: Filling

    def controls(self) -> Iterator[Control]:
        for index, slot in enumerate(slots_of(self.part)):
            name, label = f"slot:{self.row}:{index}", slot_label(self.part, slot)
            words = self.filling[index]
            if not slot.words:
                yield Control(f"{name}:0", label, "".join(words), counts=slot.name == "count")
            elif slot.optional and not self._holds(slot) and (slot.joint or not slot.words[1:]):
                for place, word in enumerate(slot.words):
                    rest = [each for each in words if each != word]
                    offer = self._offer(index, word, [*rest, word], rest)
                    yield Control(f"{name}:{place}", label, word * (word in words), ticks=offer)
            else:
                places = self._places(slot, words)
                padded = [*words, *[""] * places][:places]
                for place, word in enumerate(padded):
                    numbered = f"{label} {place + 1}" if places > 1 else label
                    offers = list(self._offers(index, slot, padded, place))
                    if any(offer.value for offer in offers):
                        yield Control(f"{name}:{place}", numbered, word, offers)

    def _holds(self, slot: Slot) -> bool:
        return bool(slot.joint) and isinstance(self.part, Mounted)

    def _places(self, slot: Slot, words: list[str]) -> int:
        """A list for each weapon that the mount has room for, and for any beyond those."""
        filled = max((place + 1 for place, word in enumerate(words) if word), default=1)
        stored = _stored(self.part, value_of(slots_of(self.part), self.filling))
        if not (slot.joint and stored and isinstance(self.part, Mounted)):
            return filled
        room = self.part.room(self.part.pieces(stored), HELD + slot.words[0])
        return min(max(filled, sum(map(bool, words)) + int(room)), _MOST_PLACES)

    def _offers(self, index: int, slot: Slot, words: list[str], place: int) -> Iterator[Offer]:
        """The first slot tells the whole part's effect, and a later one what it adds."""

        def having(word: str) -> list[str]:
            return [*words[:place], word, *words[place + 1 :]]

        chosen, blank = words[place], having("")
        may_be_blank = index and _stored(self.part, self._value(index, blank))
        if index and (may_be_blank or not chosen):
            usual = filling_of(slots_of(self.part), may_be_blank or "")
            filled_in = usual and usual[index] and not slot.joint
            yield Offer(
                "", "Choose" if not may_be_blank else "The usual" if filled_in else "Nothing"
            )
        for word in dict.fromkeys(filter(None, [*self._words(slot), chosen])):
            offer = self._offer(index, word, having(word), blank if may_be_blank else None)
            # What a later slot may hold can depend on the first.
            if offer.effect or not index or word == chosen:
                yield offer

    def _words(self, slot: Slot) -> Iterator[str]:
        """Where one word fills a whole mount, each lesser load is offered after it."""
        for word in slot.words:
            yield word
            if len(self.filling) == 1 and isinstance(self.part, Mounted):
                full = self.part.pieces(word)
                for fewer in range(1, min(int(full.get(HELD + word, 0)), _MOST_PLACES)):
                    yield self.part.assembled(full | {HELD + word: Decimal(fewer)}) or word

    def _offer(self, index: int, word: str, words: list[str], beside: list[str] | None) -> Offer:
        name = self.part.name
        after = self.others.fitted(name, f"1x {self._value(index, words)}")
        before = (
            None if beside is None else self.others.fitted(name, f"1x {self._value(index, beside)}")
        )
        whole = len(self.filling) == 1 and isinstance(self.part, Mounted)
        label = said(f"{name}#1", word).rpartition(", ")[2] if whole else spoken(word)
        effect = (before or self.others).effect_of(after, name) if after else None
        return Offer(word, capital(label) if label.islower() else label, effect)

    def _value(self, index: int, words: list[str]) -> str:
        filling = [*self.filling[:index], words, *self.filling[index + 1 :]]
        return value_of(slots_of(self.part), filling)
