"""A pack's rows as the catalogue shows them. The sheet's labels are in captions.toml."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, plain
from keelbook.domain.packs import Rows
from keelbook.domain.systems.cepheus.figures import Item
from keelbook.domain.systems.cepheus.vessel import Row
from keelbook.domain.systems.cepheus.wording import capital, spoken, tons
from keelbook.domain.values.names import words

_SIZE_AND_COST = {
    "cost",
    "cost_per_hull_ton",
    "cost_per_level",
    "cost_per_ton",
    "hull_tons_percent",
    "per_ton",
    "surcharge_percent",
    "tons",
}


def about(row: Item) -> str:
    """The row's description, then the figures that have no column of their own."""
    traits = _traits(row)
    return (
        f"{row.about} {capital(traits)}.".strip() if traits else row.about or "Bought by the unit."
    )


def options(lead: str, table: Rows[Row]) -> str:
    """A sentence, then each row with its size, price and traits."""
    shown = (
        f"{name} ({', '.join(filter(None, (size(row), cost(row), _traits(row))))})"
        for name, row in table.items()
    )
    return f"{lead} Options: {'; '.join(shown)}."


def size(row: Item) -> str:
    given = row.given
    if "per_ton" in given:
        return f"{grouped(given['per_ton'])} to the ton"
    terms = [tons(given["tons"])] if "tons" in given else []
    if "hull_tons_percent" in given:
        terms.append(f"{grouped(given['hull_tons_percent'])}% of the hull")
    return " + ".join(terms)


def cost(row: Item) -> str:
    given = row.given
    terms = [credits(given["cost"])] if "cost" in given else []
    if "cost_per_ton" in given:
        terms.append(f"{credits(given['cost_per_ton'])} a ton")
    return " + ".join(terms)


def span(values: Sequence[Fraction], shown: Callable[[Fraction], str]) -> str:
    return " to ".join(dict.fromkeys((shown(min(values)), shown(max(values)))))


def _traits(row: Item) -> str:
    given = row.given.items()
    return ", ".join(
        _trait(key, value)
        for key, value in given
        if key not in _SIZE_AND_COST and value is not False
    )


def _trait(key: str, value: object) -> str:
    name = " ".join(word.upper() if word in ("tl", "dm") else word for word in words(key).split())
    if isinstance(value, tuple):
        return f"{name} {'/'.join(spoken(str(each)) for each in value)}"
    return (
        name
        if value is True
        else f"{name} {plain(value) if isinstance(value, Fraction) else value}"
    )
