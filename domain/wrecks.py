"""The tally of destroyed parts that have not been put back."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction

from keelbook.domain.amounts import plain
from keelbook.domain.events.service import LoosePart

Wrecks = Mapping[str, str]


def singly(part: LoosePart) -> list[LoosePart]:
    """`turret=+laser+laser` is two things that came out of one part."""
    if not re.fullmatch(r"(\+\w+){2,}", part.value):
        return [part]
    return [part.model_copy(update={"value": f"+{name}"}) for name in part.value.split("+")[1:]]


def entry(part: LoosePart) -> tuple[str, Fraction]:
    """Counted parts are tallied together under `part=+`; others one by one under `part=value`."""
    if re.fullmatch(r"\+[0-9.]+", part.value):
        return f"{part.part}=+", Fraction(part.value)
    return f"{part.part}={part.value}", Fraction(1)


def tallied(wrecks: Wrecks, parts: Iterable[LoosePart], sign: int) -> Wrecks:
    tally = dict(wrecks)
    for name, amount in (entry(each) for part in parts for each in singly(part)):
        tally[name] = plain(Fraction(tally.get(name, 0)) + sign * amount)
    return {name: amount for name, amount in tally.items() if amount != "0"}


def orders(wrecks: Wrecks) -> list[str]:
    """The orders that would put everything back."""
    return [
        order
        for name, amount in wrecks.items()
        for order in ([name + amount] if name.endswith("=+") else [name] * int(amount))
    ]


def listed(wrecks: Wrecks) -> list[str]:
    """As a sheet tells them: a count is how many were lost, so it has no plus sign."""
    return [re.sub(r"=\+(?=[0-9.]+$)", "=", order) for order in orders(wrecks)]
