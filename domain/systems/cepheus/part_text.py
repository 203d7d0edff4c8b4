"""Parts as text: parsing their values, and describing a pack's rows for the catalogue.

The sheet's labels are in captions.toml.
"""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, parse_number, plain
from keelbook.domain.errors import BadValue, NotFound
from keelbook.domain.packs import Rows
from keelbook.domain.parts import Change, Choice, Design, Order
from keelbook.domain.systems.cepheus.engineering import ENGINES
from keelbook.domain.systems.cepheus.figures import CatalogueRow, CepheusDrive, CepheusFigures
from keelbook.domain.systems.cepheus.vessel import Row
from keelbook.domain.systems.cepheus.wording import ALIASES, capital, spoken, tons
from keelbook.domain.values.names import pick, snake, words


class Kind(Choice):
    """What another part is made of, as in `armour=crystaliron:8`."""

    def remove(self, design: Design, order: Order) -> list[Change]:
        if order.value is None:
            return super().remove(design, order)
        # Naming the kind only says which is meant: taking off some armour leaves the rest as it is.
        aboard = design.get(self.name, self.default)
        if self.option(order.value) != aboard:
            raise NotFound(f"The {self.name} aboard is {aboard}, not {self.option(order.value)}.")
        return []


def drive_tables(figures: CepheusFigures, engine: str) -> list[Rows[CepheusDrive]]:
    small = [] if engine == "jump_drive" else [figures.small_craft.drives]
    return [*small, figures.drives]


def drive_letters(figures: CepheusFigures, engine: str) -> tuple[str, ...]:
    return tuple(letter for table in drive_tables(figures, engine) for letter in table)


def spare_ratings(figures: CepheusFigures) -> dict[str, tuple[str, ...]]:
    """Each system that can have a spare, and the ratings that it comes in."""
    return {
        **{engine: drive_letters(figures, engine) for engine in ENGINES},
        "computer": tuple(figures.computers.models),
        "electronics": tuple(figures.electronics),
        "bridge": (),
    }


def read_spare(figures: CepheusFigures, text: str) -> str:
    ratings = spare_ratings(figures)
    name, *rating = re.split(r"[:=,/]", text, maxsplit=1)
    aliases = {alias: system for system in ratings for alias in ALIASES.get(system, ())}
    system = pick(aliases.get(snake(name), name), ratings, "system for a spare")
    if bool(rating) != bool(ratings[system]):
        raise BadValue(
            f"A spare {words(system)} {'needs a' if ratings[system] else 'has no'} rating.",
            f"Write it as spare={':'.join([system, *ratings[system][-1:]])}.",
        )
    return ":".join([system, *(pick(word, ratings[system], words(system)) for word in rating)])


def without_tons(text: str) -> str:
    """`200` from `200t`, `200 tons` or `200-ton`."""
    return re.sub(r"(?i)(?<=\d)[\s-]*d?t(?:ons?)?$", "", text)


def read_craft_tons(part: str, text: str) -> str:
    what = f"The tons of the craft for a {words(part)}"
    if (size := parse_number(without_tons(text), what)) <= 0:
        raise BadValue(f"{what} must be above 0.", f"Write {part}=10.")
    return plain(size)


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


def about(row: CatalogueRow) -> str:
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


def size(row: CatalogueRow) -> str:
    given = row.given
    if "per_ton" in given:
        return f"{grouped(given['per_ton'])} to the ton"
    terms = [tons(given["tons"])] if "tons" in given else []
    if "hull_tons_percent" in given:
        terms.append(f"{grouped(given['hull_tons_percent'])}% of the hull")
    return " + ".join(terms)


def cost(row: CatalogueRow) -> str:
    given = row.given
    terms = [credits(given["cost"])] if "cost" in given else []
    if "cost_per_ton" in given:
        terms.append(f"{credits(given['cost_per_ton'])} a ton")
    return " + ".join(terms)


def span(values: Sequence[Fraction], shown: Callable[[Fraction], str]) -> str:
    return " to ".join(dict.fromkeys((shown(min(values)), shown(max(values)))))


def _traits(row: CatalogueRow) -> str:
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
