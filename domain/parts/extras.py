"""Parts that no rule text lists: one-off parts, a table's own parts, and carried craft."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Self

from keelbook.domain.amounts import credits, grouped, parse_credits, parse_number, plain
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.packs import Origin, Pack
from keelbook.domain.parts.design import Change, Design, Order, instances
from keelbook.domain.parts.kinds import Count, Part, Several, repeats
from keelbook.domain.values.names import clean_name, label_key, snake, words

CUSTOM = "custom"


@dataclass(frozen=True)
class Extra:
    """A custom or house part aboard. Its size is in the system's own unit of space."""

    key: str
    label: str
    size: Fraction
    cost: int
    arithmetic: str
    origin: Origin


def extras(pack: Pack, design: Design) -> Iterator[Extra]:
    for name, row in pack.common.parts.items():
        if name in design:
            count, cost = int(design[name]), row.cost
            size, arithmetic = row.size * count, f"{count} x {credits(cost)}"
            yield Extra(
                name, words(name).capitalize(), size, cost * count, arithmetic, row.origin()
            )
    for key, value in instances(design, CUSTOM).items():
        name, size_text, cost_text = value.rsplit(":", 2)
        yield Extra(key, name, Fraction(size_text), int(cost_text), "as agreed", "house")


def extra_parts(pack: Pack, unit: str) -> Iterator[Part]:
    for name, row in pack.common.parts.items():
        yield Count(
            name=name,
            about=row.about,
            group="Your own",
            size=f"{grouped(row.size)} {unit}" if unit else "",
            cost=credits(row.cost),
            origin=row.origin(),
        )
    yield custom_part(unit)


def custom_part(unit: str) -> Part:
    return _Custom(
        name=CUSTOM,
        about="A one-off part with its own size and price.",
        group="Your own",
        size=f"SIZE {unit}" if unit else "",
        cost="COST",
        read=_read_custom,
        pattern="NAME:SIZE:COST",
        example="smelter:4:Cr90,000",
    )


def _read_custom(text: str) -> str:
    fields = text.rsplit(":", 2)
    if len(fields) != 3:
        raise BadValue(f"Write a custom part as NAME:SIZE:COST, not {quoted(text)}.")
    name = clean_name(fields[0], "custom part's name")
    # Fitted again from a file or a store, a 4x4 rover must not become four rovers.
    name = re.sub(r"^([0-9]+ ?)[xX*]", "\\1\u00d7", name) if repeats(name)[1] != name else name
    size = parse_number(fields[1], f"The size of {name}")
    return f"{name}:{plain(size)}:{parse_credits(fields[2], f'The cost of {name}', signed=True)}"


class _Named(Several):
    """`NAME:SIZE:COST`, which its name alone is enough to remove."""

    def matches(self, value: str, text: str) -> bool:
        name = value.rsplit(":", 2)[0]
        return snake(label_key(text)) in (snake(label_key(name)), snake(label_key(value)))


class _Custom(_Named):
    def fit(self, design: Design, order: Order) -> list[Change]:
        return super().fit(design, _one_name(order))

    def remove(self, design: Design, order: Order) -> list[Change]:
        return super().remove(design, _one_name(order))


def _one_name(order: Order) -> Order:
    """`4x4 rover` is a name. `4x rover` is four of them, and `2x4x4 rover` two."""
    count = r"(?:[0-9]+(?:[xX*]| [xX*] )\s*)"
    found = re.match(rf"({count}?[0-9]+)[xX](?=[0-9])", order.value or "")
    # Files put `1x` before any name.
    if not (order.value and found) or found[1] == "1":
        return order
    return replace(order, value=f"{found[1]}\u00d7{order.value[found.end() :]}")


def newly_ordered(order: Order) -> Order:
    """Refuse a new custom part with a negative figure. An old ship or its file may have one."""
    fields = (order.value or "").rsplit(":", 2)
    if order.part == CUSTOM and len(fields) == 3:
        name, *figures = _read_custom(order.value or "").rsplit(":", 2)
        for what, figure in zip(("size", "cost"), figures, strict=True):
            if Fraction(figure) < 0:
                raise BadValue(
                    f"The {what} of a custom part cannot be negative.", "Give 0 or more.", part=name
                )
    return order


_CRAFT = re.compile(r"(.+):([^:]+):([^:@]+)(?:@([0-9]{1,12}))?")


def unpinned(value: str) -> str:
    """A part's value, without the event's number if it is that of a carried craft."""
    match = _CRAFT.fullmatch(value)
    return value[: match.end(3)] if match else value


@dataclass(frozen=True)
class CraftRef:
    """A carried craft as it was when taken aboard, so that its later refits reprice nothing."""

    name: str
    size: Fraction
    price: int
    event: int | None = None
    ship: int | None = None
    """Its id, if it is a ship of the book in service: that very craft, and no copy of it."""
    owner: str | None = None

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, value: str) -> Self:
        match = _CRAFT.fullmatch(value)
        if not match:
            raise BadValue(
                f"Name a ship or template, or write NAME:SIZE:PRICE, not {quoted(value)}."
            )
        size = parse_number(match[2], "A carried craft's size")
        if size <= 0:
            raise BadValue("A carried craft's size must be above 0.")
        price = parse_credits(match[3], "A carried craft's price")
        name = clean_name(match[1], "carried craft's name")
        return cls(name, size, price, int(match[4]) if match[4] else None)

    def __str__(self) -> str:
        pin = f"@{self.event}" if self.event else ""
        return f"{self.name}:{plain(self.size)}:{self.price}{pin}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Craft(_Named):
    """Carried craft. The user names one; its size and price are looked up as it is fitted."""

    read: Callable[[str], str] = lambda text: str(CraftRef.parse(text))
    pattern: str = "SHIP_OR_TEMPLATE"
