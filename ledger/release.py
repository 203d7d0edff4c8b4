"""The versions that a book and its tables record."""

from keelbook.domain.rules import registry
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.projections.tables.lookup import Tables

RELEASE = "2.0.0"

BEFORE_THE_GATE = ("1.0.0", "1.1.0")
"""These releases let through some entries that would now be refused."""

FORMAT = 2
"""How a book is stored. Raising it needs an entry in `MIGRATIONS`."""

DUMP_FORMAT = 1

PROJECTIONS = f"{RELEASE}/2"
"""Who wrote the projections. They are rebuilt when it differs, so raise it when they change."""


def projection_version(tables: Tables) -> str:
    """The tables are built again when this differs: the release, and the plugins in use."""
    used = tables.systems()
    states = (f"{name}: {registry.state(name)}" for name in used if name not in SYSTEM_NAMES)
    return "\n".join([PROJECTIONS, *states])


def of_this_release(stored: object) -> bool:
    return str(stored).partition("\n")[0] == PROJECTIONS


def is_current(stored: object, tables: Tables) -> bool:
    # Another release's tables may have another shape, so they are not read.
    return of_this_release(stored) and stored == projection_version(tables)
