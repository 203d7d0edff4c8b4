"""How parts, tons and lists are put into words."""

from keelbook.domain.amounts import Exact
from keelbook.domain.values import formatting
from keelbook.domain.values.formatting import capital, listed, many

__all__ = ["capital", "listed", "many", "spoken", "tons", "unit"]


def spoken(key: str) -> str:
    """On a bill and in a ship's description, a computer's options go by their own names."""
    return key if key in ("bis", "fib") else formatting.spoken(key)


def unit(key: str) -> str:
    return "barracks place" if key == "barracks" else formatting.unit(key)


def tons(amount: Exact) -> str:
    return many(amount, "ton")
