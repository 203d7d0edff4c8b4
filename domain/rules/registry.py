"""The register of rule systems: the folders of `systems`, and then the installed plugins."""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from keelbook.domain.rules import plugins
from keelbook.domain.values.names import pick, snake

if TYPE_CHECKING:
    from keelbook.domain.system import System

BUILT_IN = "keelbook.domain.systems"
SYSTEM_NAMES = ("points", "cepheus", "modular", "bands", "hybrid", "freeform")
"""Each is a folder whose package offers `SYSTEM`."""


def installed_systems() -> list[str]:
    """The plugins too, working or not. Finding those is slow."""
    return list(dict.fromkeys([*SYSTEM_NAMES, *plugins.names()]))


@lru_cache
def get_system(name: str) -> "System":
    """Import one system, and only that one."""
    known = snake(name)
    if known not in SYSTEM_NAMES:
        return plugins.load(pick(name, installed_systems(), "system")).system
    system: System = import_module(f"{BUILT_IN}.{known}").SYSTEM
    return system


def stored_system(name: str) -> "System":
    """The system that a book names. If it is unknown, that is no slip but a missing plugin."""
    return get_system(name) if name in SYSTEM_NAMES else plugins.load(name).system
