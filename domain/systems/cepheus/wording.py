"""How parts, tons and lists are put into words."""

from keelbook.domain import speech
from keelbook.domain.amounts import Exact
from keelbook.domain.speech import capital, listed, many

__all__ = ["capital", "listed", "many", "spoken", "tons", "unit"]


def spoken(key: str) -> str:
    """On a bill and in a ship's description, a computer's options go by their own names."""
    return key if key in ("bis", "fib") else speech.spoken(key)


def unit(key: str) -> str:
    return "barracks place" if key == "barracks" else speech.unit(key)


def tons(amount: Exact) -> str:
    return many(amount, "ton")
