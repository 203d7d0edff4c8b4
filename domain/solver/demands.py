"""What may be asked of a design, and what the shipwright may aim at in one system."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design


class Aims(ABC):
    stats: tuple[str, ...]
    """The stats that it can aim at. Any part may be demanded too."""
    yes_or_no: tuple[str, ...] = ()
    """Those of them that a ship has or lacks."""
    aliases: ClassVar[Mapping[str, str]] = {}
    headline: tuple[str, ...]
    """The stats that sum up an answer."""
    kept: tuple[str, ...]
    """The stats that a retrofit may not lower."""
    kept_if_free: tuple[str, ...] = ()
    """The stats that a retrofit holds up where that costs nothing."""
    on_request: tuple[str, ...] = ()
    """Parts besides paperwork that can make a ship cheaper, but are never chosen unasked."""

    @abstractmethod
    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        """How far a legal ship is from one that works, by need: 0 where the need is met.

        A need that is named after a stat must be met in full once that stat is demanded.
        """


@dataclass(frozen=True)
class Span:
    """The values from `low` to `high`, both included. `None` is no bound."""

    low: Exact | None = None
    high: Exact | None = None

    def __contains__(self, value: Exact) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    def __and__(self, other: "Span") -> "Span":
        lows = [low for low in (self.low, other.low) if low is not None]
        highs = [high for high in (self.high, other.high) if high is not None]
        return Span(max(lows, default=None), min(highs, default=None))

    @property
    def least(self) -> Exact:
        """The fewest that will do, of something that cannot be negative."""
        return max(self.low or 0, 0)

    def nearest(self, value: Exact) -> Exact:
        value = value if self.high is None else min(value, self.high)
        return value if self.low is None else max(value, self.low)


@dataclass(frozen=True)
class Amount:
    """So much of a stat, or so many of a part: `jump=2`, `stateroom<=6`."""

    text: str
    name: str
    span: Span


@dataclass(frozen=True)
class Pick:
    """One option of a choice, or none of them: `builder=kharos`, `computer=none`."""

    text: str
    name: str
    option: str | None


@dataclass(frozen=True)
class PartDemand:
    """Numbered parts of one description: `turret=2xtriple`."""

    text: str
    name: str
    value: str
    count: int

    def is_met_by(self, stored: str) -> bool:
        """An armed triple turret is still a triple turret."""
        return stored == self.value or stored.startswith(f"{self.value}:")


Demand = Amount | Pick | PartDemand


def number(stats: Mapping[str, Exact | str], name: str) -> Exact:
    """A stat as a number. A sheet leaves out those of which the ship has none."""
    value = stats.get(name, 0)
    return Fraction(value == "yes") if isinstance(value, str) else value
