"""A numbered part's pattern as slots, so that its value can be chosen piece by piece.

`MOUNT[+OPTION]:WEAPON,...` has three: a mount, an option that may be left out, and weapons.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from keelbook.domain.parts.kinds import Several

Filling = list[list[str]]
"""What stands in each slot."""

_SLOT = re.compile(r"(\[?)([:+,/]?)([a-z_]*)([A-Z][A-Z_]*|)(,?\.\.\.|)\]?")


@dataclass(frozen=True)
class Slot:
    name: str
    lead: str = ""
    """What is written before it."""
    words: tuple[str, ...] = ()
    """What may stand there. With none, it is typed."""
    optional: bool = False
    joint: str = ""
    """What is written between its words, if it takes several."""

    @property
    def is_number(self) -> bool:
        return not self.words and self.name.endswith(("size", "cost", "count", "tons", "tl"))

    @property
    def expression(self) -> str:
        word = "|".join(map(re.escape, self.words)) or ("[^:]+" if self.is_number else ".+")
        more = f"(?:{re.escape(self.joint)}(?:{word}))*" if self.joint else ""
        absent = "?" if self.optional or (self.words and self.lead) else ""
        return f"(?:{re.escape(self.lead)}((?:{word}){more})){absent}"


def slots_of(part: Several) -> list[Slot]:
    found = [match for match in _SLOT.finditer(part.pattern) if match[3] or match[4]]
    if not found or "".join(match[0] for match in found) != part.pattern:
        return [Slot(part.name)]
    slots = []
    for bracket, mark, fixed, name, dots in (match.groups() for match in found):
        joint = dots.removesuffix("...") or (mark if dots else "")
        words = tuple(part.vocabulary.get(name, ())) if name else (fixed,)
        lead = mark + fixed if name else mark
        slots.append(Slot(fixed or name.lower(), lead, words, bool(bracket or dots), joint))
    return slots


def filling_of(slots: Sequence[Slot], value: str) -> Filling | None:
    """A stored value in its slots, or `None` if it does not follow the pattern."""
    if len(slots) == 1 and not slots[0].joint:
        return [[value]]
    if not (match := re.fullmatch("".join(slot.expression for slot in slots), value)):
        return None
    return [
        [] if text is None else text.split(slot.joint) if slot.joint else [text]
        for slot, text in zip(slots, match.groups(), strict=True)
    ]


def value_of(slots: Sequence[Slot], filling: Filling) -> str:
    return "".join(
        slot.lead + slot.joint.join(filter(None, words))
        for slot, words in zip(slots, filling, strict=True)
        if any(words)
    )
