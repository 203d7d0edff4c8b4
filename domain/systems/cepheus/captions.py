"""A pack's rows as the catalogue shows them."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.names import words
from keelbook.domain.packs import Table
from keelbook.domain.systems.cepheus.wording import capital, spoken, tons

_SIZE_AND_COST = {
    "about",
    "cost",
    "cost_per_hull_ton",
    "cost_per_level",
    "cost_per_ton",
    "hull_tons_percent",
    "per_ton",
    "surcharge_percent",
    "tons",
}


def about(row: Table) -> str:
    """The row's description, then the figures that have no column of their own."""
    traits = _traits(row)
    return (
        f"{row.caption()} {capital(traits)}.".strip()
        if traits
        else row.caption() or "Bought by the unit."
    )


def options(lead: str, table: Table) -> str:
    """A sentence, then each row with its size, price and traits."""
    shown = (
        f"{name} ({', '.join(filter(None, (size(row), cost(row), _traits(row))))})"
        for name, row in table.rows()
    )
    return f"{lead} Options: {'; '.join(shown)}."


def size(row: Table) -> str:
    if "per_ton" in row:
        return f"{grouped(row.number('per_ton'))} to the ton"
    terms = [tons(row.number("tons"))] if "tons" in row else []
    if "hull_tons_percent" in row:
        terms.append(f"{grouped(row.number('hull_tons_percent'))}% of the hull")
    return " + ".join(terms)


def cost(row: Table) -> str:
    terms = [credits(row.number("cost"))] if "cost" in row else []
    if "cost_per_ton" in row:
        terms.append(f"{credits(row.number('cost_per_ton'))} a ton")
    return " + ".join(terms)


def column(tables: Iterable[Table], figure: str) -> list[Fraction]:
    return [row.number(figure) for table in tables for _, row in table.rows() if figure in row]


def span(values: Sequence[Fraction], shown: Callable[[Fraction], str]) -> str:
    return " to ".join(dict.fromkeys((shown(min(values)), shown(max(values)))))


def _traits(row: Table) -> str:
    return ", ".join(filter(None, (_trait(row, key) for key in row if key not in _SIZE_AND_COST)))


def _trait(row: Table, key: str) -> str:
    if key in ("includes", "tl_by_level"):
        value = "/".join(map(spoken, row.texts(key)))
    else:
        value = row.text(key)
    name = " ".join(word.upper() if word in ("tl", "dm") else word for word in words(key).split())
    return {"True": name, "False": ""}.get(value, f"{name} {value}")
