"""Misspelt keys that pass for new entries, in tables where house rules may add one."""

import re

from keelbook.domain.errors import BadPack
from keelbook.domain.values.documents import Document


def check_slips(known: Document, table: Document, prefix: str = "") -> None:
    """Refuse a new entry whose name is one slip from an old one's, unless it has an `about`."""
    describable = any(isinstance(row, dict) and "about" in row for row in known.values())
    for key, entry in table.items():
        is_row = isinstance(entry, dict)
        if key in known:
            if is_row:
                check_slips(known[key], entry, f"{prefix}{key}.")
            continue
        # Rows that take no description have too many figures to be written whole by mistake.
        doubtful = describable and not entry.get("about") if is_row else True
        if doubtful and (meant := [name for name in known if _one_slip_apart(key, name)]):
            way = "give it an about" if is_row else "choose a name less like that one"
            raise BadPack(
                f"{prefix}{key}: no such key.", f"Did you mean {meant[0]}? If it is new, {way}."
            )


def _one_slip_apart(typed: str, name: str) -> bool:
    """One letter added, dropped, changed or swapped. Codes and numbered series are never slips."""
    if len(name) < 5 or re.sub(r"\d", "", typed) == re.sub(r"\d", "", name):
        return False
    return bool(_shortenings(typed) & _shortenings(name))


def _shortenings(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
