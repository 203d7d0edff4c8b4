"""The tally of destroyed parts that have not been put back."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from keelbook.domain.amounts import plain
from keelbook.domain.events.service import LoosePart

Wrecks = Mapping[str, str]


def entry(part: LoosePart) -> tuple[str, Fraction]:
    """Counted parts are tallied together under `part=+`; others one by one under `part=value`."""
    if part.value.startswith("+") and ":" not in part.value:
        return f"{part.part}=+", Fraction(part.value)
    return f"{part.part}={part.value}", Fraction(1)


def tallied(wrecks: Wrecks, parts: Iterable[LoosePart], sign: int) -> Wrecks:
    tally = dict(wrecks)
    for name, amount in map(entry, parts):
        tally[name] = plain(Fraction(tally.get(name, 0)) + sign * amount)
    return {name: amount for name, amount in tally.items() if amount != "0"}


def orders(wrecks: Wrecks) -> list[str]:
    """The orders that would put everything back."""
    return [
        order
        for name, amount in wrecks.items()
        for order in ([name + amount] if name.endswith("=+") else [name] * int(amount))
    ]
