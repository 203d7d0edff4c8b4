"""Who wrote the tables: this release, with the plugins that the book uses as they then were."""

from keelbook.domain.rules import registry
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger.release import TABLES
from keelbook.projections.tables.lookup import Tables


def edition(tables: Tables) -> str:
    """The tables are built again when this differs. With built-in systems alone it is `TABLES`."""
    used = tables.rows("SELECT DISTINCT system FROM packs ORDER BY system")
    states = (f"{name}: {registry.state(name)}" for (name,) in used if name not in SYSTEM_NAMES)
    return "\n".join([TABLES, *states])


def of_this_release(stored: object) -> bool:
    return str(stored).partition("\n")[0] == TABLES


def is_current(stored: object, tables: Tables) -> bool:
    # Another release's tables may have another shape, so they are not read.
    return of_this_release(stored) and stored == edition(tables)
