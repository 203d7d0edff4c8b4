"""The owners that a book names, and their cash."""

from keelbook.domain.values.names import label_key
from keelbook.projections.tables.lookup import Tables


def owner_names(tables: Tables) -> dict[str, str]:
    """Everyone with a ship, store, stake or purse, by the form in which names are compared."""
    return dict(tables.rows("SELECT key, owner FROM owners WHERE key != '' ORDER BY since DESC"))


def spelt(tables: Tables, name: str) -> str:
    """As the book first had it."""
    sql = "SELECT owner FROM owners WHERE key = ? ORDER BY since LIMIT 1"
    return str(tables.value(sql, label_key(name)) or name)


def cash(tables: Tables, owner: str) -> int:
    rows = tables.rows("SELECT cash FROM owners WHERE key = ?", label_key(owner))
    return sum(int(amount) for (amount,) in rows)
