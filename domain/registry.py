"""The register of rule systems. Each is a folder of `systems` whose package offers `SYSTEM`."""

from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from keelbook.domain.names import pick

if TYPE_CHECKING:
    from keelbook.domain.system import System

BUILT_IN = "keelbook.domain.systems"
SYSTEM_NAMES = ("points", "cepheus", "modular", "bands", "hybrid")


@lru_cache
def get_system(name: str) -> "System":
    """Import one system, and only that one."""
    known = name if name in SYSTEM_NAMES else pick(name, SYSTEM_NAMES, "system")
    system: System = import_module(f"{BUILT_IN}.{known}").SYSTEM
    return system
