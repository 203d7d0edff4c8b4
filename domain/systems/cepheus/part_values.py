"""Reading the values of parts that are more than a number or a plain choice."""

import re

from keelbook.domain.amounts import parse_number, plain
from keelbook.domain.errors import BadValue, NotFound
from keelbook.domain.packs import Rows
from keelbook.domain.parts import Change, Choice, Design, Order
from keelbook.domain.systems.cepheus.engineering import ENGINES
from keelbook.domain.systems.cepheus.figures import CepheusFigures, Drive
from keelbook.domain.values.names import pick, words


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


def drive_tables(figures: CepheusFigures, engine: str) -> list[Rows[Drive]]:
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
    system = pick(name, ratings, "system for a spare")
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
