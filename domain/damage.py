"""What hits do to a ship, where its system says more than damaged or destroyed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Protocol

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Standing
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.parts.design import COUNTED
from keelbook.domain.parts.lots import Things, choose, damaged, structural, units_of, with_hits
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.formatting import listed
from keelbook.domain.values.harm import Harm
from keelbook.domain.worksheet import Worksheet


@dataclass(frozen=True)
class Track:
    """How many hits each unit under a key can take."""

    steps: int = 1
    destroys: bool = False
    """The last of them takes the unit off the ship."""
    then: str | None = None
    """The points that later hits cost."""
    vital: bool = False
    """With none of these points left, the ship is lost."""

    @property
    def in_points(self) -> bool:
        return self.steps == 1

    @property
    def most_aboard(self) -> int:
        return self.steps - self.destroys


@dataclass(frozen=True)
class Shot:
    damage: int
    """As rolled, before armour."""
    weapon: str = ""


@dataclass(frozen=True)
class Rate:
    """What it takes to mend one hit on something that has no yard price of its own."""

    credits: Exact
    days: int = 0
    whole: bool = False
    """Its units are one thing, as a tank's tons are, so a hit on all of them is one hit."""


class Target(Protocol):
    """A ship under fire. It changes as each hit lands."""

    @property
    def pack(self) -> Pack: ...

    @property
    def design(self) -> Design: ...

    @property
    def standing(self) -> Standing: ...

    @property
    def lost(self) -> bool: ...

    def things(self, key: str) -> Things: ...

    def strike(self, key: str, things: Things) -> None: ...

    def take_points(self, key: str, points: int) -> None: ...

    def suffer(self, harm: Harm) -> None: ...


class DamageRules:
    """By default a part is damaged, however often it is hit, until it is repaired or destroyed."""

    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        """The tracks that lose a point with each hit, and their size when undamaged."""
        return {}

    def track(self, pack: Pack, design: Design, key: str) -> Track | None:
        return Track() if key in self.points(pack, design) else None

    def key_for(self, pack: Pack, design: Design, name: str) -> str:
        """The key meant by a name that only the combat rules use."""
        return name

    def sure_harm(self, pack: Pack, design: Design, key: str, hits: int) -> Harm | None:
        """What the hit that makes `hits` on a key does to its load, where that takes no dice."""
        return None

    def fire(self, target: Target, shot: Shot, dice: Dice) -> Iterator[str]:
        """Apply a damage roll, and describe what it does."""
        raise Refusal(
            f"{target.pack.system} has no table of hit locations.", "Name the parts that were hit."
        )

    def cargo_lost(self, key: str, hits: int, dice: Dice) -> int:
        """The percentage of the cargo that a part's hit number `hits` loses, if it is rolled."""
        return 0

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        return None

    def repair_share(self, sheet: Worksheet, design: Design, key: str, hits: int) -> Exact:
        """The share of a part's yard price that a repair costs."""
        return sheet.common.repair.credits


def points_lost(standing: Standing, key: str, whole: int) -> int:
    return _lost(standing.things.get(key, ()), whole)


def _lost(things: Things, whole: int) -> int:
    """Each hit is a point, also on a hull that was hit before its rules gave it a track."""
    return min(int(sum(thing.units * thing.hits for thing in things)), whole)


def note_losses(sheet: Worksheet, points: Mapping[str, int]) -> None:
    """Add a note of the points that damage has taken."""
    losses = [
        f"{lost:,} of {whole:,} {key.removesuffix('_points')} point{'s' * (whole != 1)}"
        for key, whole in points.items()
        if (lost := points_lost(sheet.standing, key, whole))
    ]
    if losses:
        sheet.remark(f"Damage has taken {listed(losses)}.")


def unfitted(ship: int, key: str, known: Things, whole: int) -> Things:
    """The units of structure, such as the hull. A refit or house rules may change them."""
    if units_of(known) == whole:
        return known
    lost = max(int(units_of(damaged(known))), _lost(known, whole))
    if not (units := max(whole, lost)):
        return ()
    hit, sound = choose(structural(ship, key, units), {COUNTED: Decimal(lost)})
    return sound + with_hits(hit, 1)
