"""What a part's value is made of, by kind and count."""

import re
from decimal import Decimal

Pieces = dict[str, Decimal]
"""A drive is `{"B": 1}`, ten staterooms `{"": 10}`, and an armed turret
`{"triple": 1, "+pulse_laser": 2}`. The first kind is the body, which holds those with a plus."""

COUNTED = ""
HELD = "+"
ONE = Decimal(1)


def is_body(kind: str) -> bool:
    """One whole thing, as against counted units or what a mount holds."""
    return kind != COUNTED and not kind.startswith(HELD)


def body(pieces: Pieces) -> str | None:
    return next(filter(is_body, pieces), None)


def plus(first: Pieces, second: Pieces) -> Pieces:
    kinds = sorted({**first, **second}, key=lambda kind: not is_body(kind))
    return {kind: first.get(kind, Decimal()) + second.get(kind, Decimal()) for kind in kinds}


def minus(first: Pieces, second: Pieces) -> Pieces:
    left = {kind: count - second.get(kind, 0) for kind, count in first.items()}
    return {kind: count for kind, count in left.items() if count > 0}


def staying(before: Pieces, after: Pieces) -> Pieces:
    """What a change leaves in place. Another body takes its contents with it."""
    return minus(before, minus(before, after)) if body(before) == body(after) else {}


def numeral(count: Decimal) -> str:
    return f"{count.normalize():f}"


def spelt(pieces: Pieces) -> str:
    """Pieces without a body, as the value that adds them: `+2`, `+laser+laser`, `+12xlaser`."""
    if COUNTED in pieces:
        return f"+{numeral(pieces[COUNTED])}"
    return "".join(
        kind * int(count) if count <= 3 else f"{HELD}{numeral(count)}x{kind[1:]}"
        for kind, count in pieces.items()
    )


def unspelt(value: str) -> Pieces:
    if re.fullmatch(r"\+[0-9.]+", value):
        return {COUNTED: Decimal(value)}
    pieces: Pieces = {}
    for times, name in re.findall(r"\+(?:([0-9]+)x)?([^+]+)", value):
        pieces = plus(pieces, {HELD + name: Decimal(times or 1)})
    return pieces
