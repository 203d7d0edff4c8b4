"""The kinds of part and of typed value that only this system has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, grouped, parse_credits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.packs.figures import Rows
from keelbook.domain.parts import BuiltIn, Change, Design, Level, Order, Several
from keelbook.domain.systems.points.figures import PointsFigures
from keelbook.domain.systems.points.hull import LIFTED_BY, SYSTEM_SPELLINGS
from keelbook.domain.values.names import clean_name, label_key, pick, snake

T = TypeVar("T")

SEALED = "sealed"
CORE_SYSTEMS = (*LIFTED_BY, "sensors", "ai_core", "life_support")
BUILDER_SPELLINGS = {"crown": "crown_meridian", "fringe": "independent", "none": "independent"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Credits(Level):
    """A sum of money, typed in any of the ways that money is."""

    maximum: Exact = limits.CREDITS

    @property
    def syntax(self) -> str:
        return f"{self.name}=CREDITS"

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.value is None:
            raise BadValue(f"{self.name} needs a sum.", f"Write {self.syntax}, such as Cr20,000.")
        amount = parse_credits(order.value, self.name)
        if order.value.startswith("+"):
            return self._move(design, amount)
        return self._set(design, self._checked(Fraction(amount)))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if order.value is None:
            return super().remove(design, order)
        return self._move(design, -parse_credits(order.value, self.name))


class Grade(BuiltIn):
    """A core system that every hull is built with."""


class ByField(Several):
    """`FIRST:SECOND`, which either half is enough to remove."""

    def matches(self, value: str, text: str) -> bool:
        halves = (snake(label_key(half)) for half in value.split(":"))
        if snake(label_key(text)) in halves:
            return True
        return ":" in text and super().matches(value, text)


def listing(
    rows: Rows[T], figure: Callable[[T], Exact], shown: Callable[[Any], str] = grouped
) -> str:
    """One column of a table, as the catalogue shows it."""
    return ", ".join(f"{name} {shown(figure(row))}" for name, row in rows.items())


def read_mount(figures: PointsFigures, text: str) -> str:
    size, colon, state = text.partition(":")
    size = pick(size, figures.mounts, "mount size")
    return f"{size}:{pick(state, [SEALED], 'state of a mount')}" if colon else size


def read_weapon(figures: PointsFigures, text: str) -> str:
    size, colon, name = text.partition(":")
    size = pick(size, figures.mounts, "weapon size")
    return f"{size}:{clean_name(name, 'name of the weapon')}" if colon else size


def read_fitting(text: str) -> str:
    name, colon, cost = text.rpartition(":")
    if not colon:
        raise BadValue(
            f"The fitting {quoted(text)} has no cost.", "Write NAME:COST, such as galley:Cr8,000."
        )
    name = clean_name(name, "name of the fitting")
    return f"{name}:{parse_credits(cost, f'The cost of {name}')}"


def foreign_systems(figures: PointsFigures) -> tuple[str, ...]:
    return (*CORE_SYSTEMS, *figures.optional_systems)


def read_foreign_system(figures: PointsFigures, text: str) -> str:
    system, colon, builder = text.partition(":")
    if not colon:
        raise BadValue(
            f"{quoted(text)} names no builder.", "Write SYSTEM:BUILDER, such as engine:kharos."
        )
    system = pick(SYSTEM_SPELLINGS.get(snake(system), system), foreign_systems(figures), "system")
    builder = pick(BUILDER_SPELLINGS.get(snake(builder), builder), figures.builders, "builder")
    return f"{system}:{builder}"


def spell_out(figures: PointsFigures, order: Order) -> Sequence[Order]:
    """`deflection=2/1`, `heavy_mount=2`, `military_sensors`, and either form of fittings."""
    name, value = order.part, order.value
    if order.number is not None or name in figures.parts or name in figures.modules:
        return [order]
    if name == "deflection":
        fore, slash, aft = (value or "").partition("/")
        if not slash:
            return [Order("deflection_fore", value), Order("deflection_aft", value)]
        return [Order("deflection_fore", fore.strip()), Order("deflection_aft", aft.strip())]
    if (sized := re.fullmatch(r"(\w+)_(mount|weapon)s?", name)) and sized[1] in figures.mounts:
        if not (times := re.fullmatch(r"\+?([1-9][0-9]{0,8})", value or "1")):
            raise BadValue(f"{name} takes how many to add or remove, not {quoted(value)}.")
        return [Order(sized[2], f"{times[1]}x{sized[1]}")]
    if name == "military_sensors" and snake(value or "yes") in ("yes", "true"):
        return [Order("sensors", "military")]
    if name == "fittings" and ":" in (value or ""):
        return [Order("fitting", value)]
    return [order]
