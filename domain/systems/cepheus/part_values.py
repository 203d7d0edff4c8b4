"""Reading the values of parts that are more than a number or a plain choice."""

import re
from dataclasses import dataclass

from keelbook.domain.amounts import parse_number, plain
from keelbook.domain.errors import BadValue, NotFound
from keelbook.domain.names import pick, words
from keelbook.domain.packs import Pack, Table
from keelbook.domain.parts import Change, Choice, Design, Order
from keelbook.domain.systems.cepheus.engineering import COLUMNS


@dataclass(frozen=True, kw_only=True)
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


def drive_tables(pack: Pack, engine: str) -> list[Table]:
    small = [] if engine == "jump_drive" else [pack["small_craft"]["drives"]]
    return [*small, pack["drives"]]


def drive_letters(pack: Pack, engine: str) -> tuple[str, ...]:
    return tuple(letter for table in drive_tables(pack, engine) for letter in table)


def spare_ratings(pack: Pack) -> dict[str, tuple[str, ...]]:
    """Each system that can have a spare, and the ratings that it comes in."""
    return {
        **{engine: drive_letters(pack, engine) for engine in COLUMNS},
        "computer": tuple(pack["computers"]["models"]),
        "electronics": tuple(pack["electronics"]),
        "bridge": (),
    }


def read_spare(pack: Pack, text: str) -> str:
    ratings = spare_ratings(pack)
    name, *rating = re.split(r"[:=,/]", text, maxsplit=1)
    system = pick(name, ratings, "system for a spare")
    if bool(rating) != bool(ratings[system]):
        raise BadValue(f"Write it as spare={':'.join([system, *ratings[system][-1:]])}.")
    return ":".join([system, *(pick(word, ratings[system], words(system)) for word in rating)])


def without_tons(text: str) -> str:
    """`200` from `200t`, `200 tons` or `200-ton`."""
    return re.sub(r"(?i)(?<=\d)[\s-]*d?t(?:ons?)?$", "", text)


def read_craft_tons(part: str, text: str) -> str:
    what = f"The tons of the craft for a {words(part)}"
    if (size := parse_number(without_tons(text), what)) <= 0:
        raise BadValue(f"{what} must be above 0, as in {part}=10.")
    return plain(size)
