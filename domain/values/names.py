"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, did_you_mean, quoted

_SPELLINGS = (
    (re.compile(r"armor(?!y|ies)"), "armour"),
    (re.compile(r"armoury"), "armory"),
    (re.compile(r"man(?:euver|oeuver|euvre)"), "manoeuvre"),
)
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


@lru_cache(maxsize=4096)
def snake(text: str) -> str:
    """The form in which part names, options and pack keys are compared."""
    word = re.sub(r"[\s\-_]+", "_", text.strip().casefold())
    for spelling, standard in _SPELLINGS:
        word = spelling.sub(standard, word)
    return word


def pick(text: str, options: Iterable[str], what: str) -> str:
    """The option that `text` spells, in the option's own spelling."""
    known = {snake(option): option for option in options}
    if (found := known.get(snake(text))) is not None:
        return found
    names = list(known.values())
    listing = ", ".join(names if len(names) <= 40 else [*names[:40], "..."])
    hint = did_you_mean(text, names) or f" Choose from {listing}."
    raise BadValue(f"{quoted(text)} is not a known {what}.", hint)


def words(name: str) -> str:
    return name.replace("_", " ")


@lru_cache(maxsize=4096)
def label_key(name: str) -> str:
    """The form in which ship, owner, branch and tag names are compared."""
    plain = unicodedata.normalize("NFKC", name).replace("\u2019", "'")
    return " ".join(plain.casefold().split())


def clean_name(text: str, what: str) -> str:
    """A name fit to store: one line, trimmed, not empty."""
    name = " ".join(clean_text(text, what, limits.NAME_LENGTH).split())
    if not name:
        raise BadValue(f"The {what} is empty.", "Give one.")
    return name


def clean_text(text: str, what: str, limit: int = limits.NOTE_LENGTH) -> str:
    """Free text fit to store. Control characters could drive a terminal, so they are refused."""
    if len(text) > limit:
        raise BadValue(
            f"The {what} has {len(text):,} characters.",
            f"Shorten it to {limit:,}.",
            length=len(text),
            limit=limit,
        )
    text = text.replace("\r\n", "\n")
    if control := re.search(_CONTROL, text):
        raise BadValue(f"The {what} holds the control character {control[0]!a}.", "Take it out.")
    return unicodedata.normalize("NFC", text).strip()
