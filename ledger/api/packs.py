"""The pack that a new ship is built to."""

from copy import copy
from pathlib import Path

from keelbook.domain.packs import Pack
from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.system import System
from keelbook.ledger.api.inputs import File
from keelbook.ledger.files.text import read_text
from keelbook.projections.tables.history import History


def pack_for(system: System, rules: File | None) -> Pack:
    """The pack that a file of house rules gives, or with none the system's own.

    Only then is it `system.pack` itself, which `or_the_books` takes to mean that none was named.
    """
    if rules is None:
        return system.pack
    return copy(house_pack(system, read_text(Path(rules)), str(rules)))


def or_the_books(history: History, system: System, pack: Pack) -> Pack:
    """The book's rules for new ships, if `pack` is there only because no rules were named."""
    return (history.rules_in_use(system.name) or pack) if pack is system.pack else pack
