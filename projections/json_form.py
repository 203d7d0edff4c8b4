"""The JSON of anything that `Book` returns."""

import json
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction


def dumps(result: object, indent: int | None = None) -> str:
    return json.dumps(result, default=_plain, indent=indent)


def _plain(value: object) -> object:
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Decimal | Fraction):
        # Only on the way out: a float prints the few decimals that a sheet has exactly.
        return int(value) if value == int(value) else float(value)
    raise TypeError(f"{type(value).__name__} has no JSON form")
