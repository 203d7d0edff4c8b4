"""The kinds of part that a catalogue is made of, and how each is fitted and removed."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, grouped, parse_number, plain
from keelbook.domain.errors import BadValue, Command, NotFound, Refusal, quoted
from keelbook.domain.packs import Origin
from keelbook.domain.parts.design import (
    COUNTED,
    HELD,
    ONE,
    Change,
    Design,
    Order,
    Pieces,
    body,
    format_pieces,
    instances,
    numeral,
    parse_pieces,
    part_name,
)
from keelbook.domain.values.formatting import said_change, spoken
from keelbook.domain.values.names import label_key, pick, snake, words

Role = Literal["hull", "drive", "armour", "weapon", "fitting", "record"]
"""Names the event that fits a part. A record is paperwork, which a retrofit does not price."""

Nature = Literal["fitted", "supplies", "paper"]
"""Supplies are bought at list price with no yard time. Paper is no thing aboard at all."""

LOST = "none"
"""The value of a choice that has a default, once the thing itself is destroyed."""
DESTROYED = "destroyed"
"""How `LOST` is typed, since an order for none means no better than the standard."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Part(ABC):
    name: str
    about: str = ""
    group: str = "Fittings"
    size: str = ""
    cost: str = ""
    origin: Origin = "house"
    aliases: tuple[str, ...] = ()
    role: Role = "fitting"
    required: bool = False
    """`new` needs it, and it cannot be removed."""
    fixed: bool = False
    """It cannot change once the ship is in service."""
    storable: bool = True
    """Taken out, it is a thing that can be kept, sold or fitted elsewhere."""
    renews: tuple[str, ...] = ()
    """Other parts that must be bought anew when this one changes."""
    family: str = ""
    """Parts of one family do the same job, so a new one makes good the loss of another."""
    nature: Nature = "fitted"
    major: bool = False
    """It costs more on graded terms. This and `nature` are set from the pack's `[classes]`."""

    @property
    @abstractmethod
    def syntax(self) -> str: ...

    @property
    def base_value(self) -> str | None:
        """What the part reads as when a design lacks it."""
        return None

    @abstractmethod
    def fit(self, design: Design, order: Order) -> list[Change]: ...

    @abstractmethod
    def remove(self, design: Design, order: Order) -> list[Change]: ...

    def destroy(self, design: Design, order: Order) -> list[Change]:
        return self.remove(design, order)

    def pieces(self, value: str | None) -> Pieces:
        """What is aboard when the design has this value."""
        value = self.base_value if value is None else value
        return {} if value in (None, "no", LOST) else {str(value): ONE}

    def assembled(self, pieces: Pieces) -> str | None:
        """The design's value when these are aboard."""
        value = body(pieces)
        return None if value == self.base_value else value

    def loose(self, pieces: Pieces) -> str:
        """The value that would fit these again."""
        return (
            format_pieces(pieces)
            if body(pieces) is None
            else self.assembled(pieces) or str(body(pieces))
        )

    def loose_pieces(self, value: str) -> Pieces:
        return parse_pieces(value) if value.startswith(HELD) else self.pieces(value)

    def kept(self, change: Change) -> str | None:
        """The value once the old part is out and before the new one goes in."""
        return change.before if self.required else None

    def _set(self, design: Design, value: str | None, *, relative: bool = False) -> list[Change]:
        before, after = design.get(self.name), None if value == self.base_value else value
        change = Change(self.name, before, after, self.base_value, relative)
        return [] if before == after else [change]

    def _absent(self) -> NotFound:
        return NotFound(
            f"There is no {spoken(self.name)} aboard to remove.", Command("show"), " lists what is."
        )


@dataclass(frozen=True, kw_only=True, eq=False)
class Level(Part):
    """A measure, such as speed or tons of fuel. A bare `remove` takes it back to its base."""

    base: Exact = 0
    minimum: Exact | None = None
    maximum: Exact = limits.QUANTITY
    step: Exact = 1
    """What a bare `fit` adds."""
    decimals: int = 0
    replaced: bool = False
    """A new level is a new part, bought whole, not an addition to the old one."""
    why: str = ""
    """The reason for the range, told to whoever leaves it."""

    @property
    def syntax(self) -> str:
        return f"{self.name}=N"

    @property
    def base_value(self) -> str | None:
        return None if self.required else plain(self.base)

    @property
    def lowest(self) -> Exact:
        return self.base if self.minimum is None else self.minimum

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.value is None:
            if self.required:
                raise BadValue(f"{self.name} needs a value: {self.syntax}.")
            return self._move(design, self.step)
        amount = parse_number(order.value, self.name)
        if order.value.startswith("+"):
            return self._move(design, amount)
        if amount < 0 <= self.lowest:
            raise BadValue(
                f"{self.name} cannot be {plain(amount)}.",
                f"To take some away, remove {self.name}={plain(-amount)}.",
            )
        return self._set(design, self._checked(amount))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if order.value is not None:
            return self._move(design, -abs(parse_number(order.value, self.name)))
        if self.name not in design:
            raise self._absent()
        return self._set(design, None)

    def pieces(self, value: str | None) -> Pieces:
        if self.replaced or self.required:
            return {} if value is None else {value: ONE}
        count = Decimal(value or plain(self.base)) - self._nothing
        return {COUNTED: count} if count else {}

    def assembled(self, pieces: Pieces) -> str | None:
        if self.replaced or self.required:
            return body(pieces)
        level = numeral(pieces.get(COUNTED, Decimal()) + self._nothing)
        return None if level == self.base_value else level

    @property
    def _nothing(self) -> Decimal:
        """The level with no units aboard. A rating such as Handling starts below 0."""
        return Decimal(plain(min(self.lowest, 0)))

    def kept(self, change: Change) -> str | None:
        if self.replaced or change.was is None or change.now is None:
            return super().kept(change)
        return change.before if Decimal(change.was) < Decimal(change.now) else change.after

    def _move(self, design: Design, by: Exact) -> list[Change]:
        level = Fraction(design.get(self.name, self.base)) + by
        if by < 0 and self.name not in design and level < self.lowest:
            raise self._absent()
        return self._set(design, self._checked(level), relative=not self.required)

    def _checked(self, level: Fraction) -> str:
        if (level * 10**self.decimals).denominator != 1:
            unit = f"steps of {plain(Fraction(1, 10**self.decimals))}"
            raise BadValue(f"{self.name} goes in {unit}, so it cannot be {plain(level)}.")
        if not self.lowest <= level <= self.maximum:
            top = "up" if self.maximum == limits.QUANTITY > level else f"to {grouped(self.maximum)}"
            span = f"it runs from {grouped(self.lowest)} {top}"
            cause = f"{self.name} cannot be {grouped(level)}: {span}."
            raise BadValue(cause, self.why, asked=level, least=self.lowest, most=self.maximum)
        return plain(level)


class Count(Level):
    """Like units, such as staterooms. A bare `remove` takes one."""

    @property
    def syntax(self) -> str:
        return f"{self.name}[=N]"

    def remove(self, design: Design, order: Order) -> list[Change]:
        if order.value is not None and snake(order.value) == "all":
            return super().remove(design, Order(self.name))
        return super().remove(design, Order(self.name, order.value or "1"))


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Part):
    """One of several options, such as a drive letter."""

    options: tuple[str, ...]
    default: str | None = None
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Other names for options."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What each option stands for, where it is only a number."""
    essential: bool = False
    """A ship cannot do without one, and the options run from worst to best."""
    why: str = ""

    @property
    def syntax(self) -> str:
        options = self.options
        shown = options if len(options) <= 6 else (*options[:2], "...", options[-1])
        return f"{self.name}={'|'.join(shown)}"

    @property
    def base_value(self) -> str | None:
        return self.default

    def fit(self, design: Design, order: Order) -> list[Change]:
        if order.value is None:
            raise BadValue(f"{self.name} needs a value: {self.syntax}.")
        if snake(order.value) == "none" and "none" not in self.options and not self.required:
            return self._set(design, None)
        return self._set(design, self.option(order.value))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if self.name not in design:
            raise self._absent()
        if order.value is not None and self.option(order.value) != design[self.name]:
            aboard = spoken(design[self.name])
            raise NotFound(f"The {spoken(self.name)} aboard is {aboard}, not {order.value}.")
        return self._set(design, None)

    def destroy(self, design: Design, order: Order) -> list[Change]:
        aboard = design.get(self.name, self.default)
        if aboard in (None, "no", LOST):
            raise self._absent()
        # The standard one can be destroyed too, and none takes the place of a better one.
        self.remove({self.name: str(aboard)}, order)
        return self._set(design, self._emptied)

    def assembled(self, pieces: Pieces) -> str | None:
        return super().assembled(pieces or ({self._emptied: ONE} if self._emptied else {}))

    def loose(self, pieces: Pieces) -> str:
        return body(pieces) or format_pieces(pieces)

    @property
    def _emptied(self) -> str | None:
        return LOST if self.default else None

    def option(self, text: str) -> str:
        if all(option.isdigit() for option in self.options) and re.match(r"\d", text):
            text = plain(parse_number(text, self.name))
        if snake(text) in self.spellings:
            return self.spellings[snake(text)]
        try:
            return pick(text, self.options, words(self.name))
        except BadValue as error:
            raise BadValue(error.cause, *error.remedy, f" {self.why}") from None


class BuiltIn(Choice):
    """Every hull comes with a standard one, so a lost one is typed and written as `destroyed`."""

    def fit(self, design: Design, order: Order) -> list[Change]:
        typed = snake(order.value or "")
        if typed == DESTROYED or typed == design.get(self.name) == LOST:
            return self._set(design, LOST)
        return super().fit(design, order)


class Suite(BuiltIn):
    """A built-in part that cannot be removed once lost, which would restore the standard one."""

    def remove(self, design: Design, order: Order) -> list[Change]:
        if design.get(self.name) == LOST:
            raise self._absent()
        return super().remove(design, order)


_YES_OR_NO = {"true": "yes", "on": "yes", "1": "yes", "y": "yes", "+1": "yes"}
_YES_OR_NO |= {"false": "no", "off": "no", "0": "no", "n": "no"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Flag(Choice):
    """There or not. One that a hull has by default is stored as `no` once removed."""

    options: tuple[str, ...] = ("yes", "no")
    default: str | None = "no"
    spellings: Mapping[str, str] = field(default_factory=lambda: _YES_OR_NO)
    why: str = "A ship has one or none."

    @property
    def syntax(self) -> str:
        return self.name

    def fit(self, design: Design, order: Order) -> list[Change]:
        return self._set(design, self.option(order.value or "yes"))

    def remove(self, design: Design, order: Order) -> list[Change]:
        if design.get(self.name, self.default) == "no":
            raise self._absent()
        return self._set(design, "no")

    def kept(self, change: Change) -> str | None:
        return change.before if change.was == "no" else change.after

    @property
    def _emptied(self) -> str | None:
        return "no"


@dataclass(frozen=True, kw_only=True, eq=False)
class Several(Part):
    """Parts that differ from each other and are numbered, such as `turret#2`."""

    read: Callable[[str], str]
    """Checks a typed value and gives its stored spelling."""
    pattern: str
    example: str = ""
    default: str | None = None
    """What a bare `fit` adds."""
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each capitalised word of `pattern`, what may stand there."""

    @property
    def syntax(self) -> str:
        return f"{self.name}={self.pattern}"

    def fit(self, design: Design, order: Order) -> list[Change]:
        times, text = repeats(order.value or self.default or "")
        if not text:
            raise BadValue(f"{self.name} needs a value: {self.syntax}, such as {self.example}.")
        value, aboard = self.read(text), instances(design, self.name)
        if order.number is not None:
            key = self._numbered(aboard, order.number)
            return [] if aboard[key] == value else [Change(key, aboard[key], value)]
        if len(aboard) + times > limits.INSTANCES:
            raise BadValue(f"A ship holds {limits.INSTANCES:,} of {self.name} at most.")
        first = _following(aboard)
        return [Change(f"{self.name}#{first + index}", None, value) for index in range(times)]

    def remove(self, design: Design, order: Order) -> list[Change]:
        aboard = instances(design, self.name)
        if not aboard:
            raise self._absent()
        times, text = repeats(order.value or "")
        if order.number is not None:
            keys = [self._numbered(aboard, order.number)]
        elif snake(text) == "all":
            keys, times = list(aboard), len(aboard)
        elif text:
            keys = [key for key, value in aboard.items() if self.matches(value, text)]
        elif len(set(aboard.values())) > 1:
            raise Refusal(f"Say which {spoken(self.name)}: {_listing(aboard)}.")
        else:
            keys = list(aboard)
        if len(keys) < times:
            raise NotFound(f"There is no {quoted(order.value)} aboard, only {_listing(aboard)}.")
        return [Change(key, aboard[key], None) for key in keys[-times:]]

    def matches(self, value: str, text: str) -> bool:
        return label_key(value) == label_key(self.read(text))

    def _numbered(self, aboard: Design, number: int) -> str:
        key = f"{self.name}#{number}"
        if key not in aboard:
            raise NotFound(f"There is no {spoken(key)}. Aboard: {_listing(aboard) or 'none'}.")
        return key


def repeats(text: str) -> tuple[int, str]:
    """Split `3x triple` into 3 and `triple`."""
    match = re.fullmatch(r"([1-9][0-9]{0,8})(?:[xX*]| [xX*] )\s*(.+)", text)
    return (int(match[1]), match[2]) if match else (1, text)


def next_number(design: Design, name: str) -> int:
    return _following(instances(design, name))


def _following(in_order: dict[str, str]) -> int:
    return int(next(reversed(in_order), "#0").partition("#")[2]) + 1


def unused_key(key: str, taken: Iterable[str]) -> str:
    """Another number for a numbered part."""
    name = part_name(key)
    return f"{name}#{next_number(dict.fromkeys(taken, ''), name)}"


def _listing(aboard: Design) -> str:
    shown = [said_change(key, None, value) for key, value in aboard.items()]
    return "; ".join(shown if len(shown) <= 8 else [*shown[:8], "..."])
