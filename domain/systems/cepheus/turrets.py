"""A turret with its weapons: how it is typed, stored, rearmed and stripped."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from keelbook.domain.errors import BadValue, Command, NotFound, quoted
from keelbook.domain.names import pick, snake
from keelbook.domain.parts import Change, Design, Order, Several, instances
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.systems.cepheus.wording import listed, many, spoken

MOST_WEAPONS = 24
"""Far more than a turret holds, so that a wild count is refused at once."""

_SPELLINGS = {"popup": "pop_up", "missile": "missile_rack", "sand": "sandcaster"}


@dataclass(frozen=True)
class Turret:
    mount: str
    option: str = ""
    weapons: tuple[str, ...] = ()

    @classmethod
    def stored(cls, value: str) -> Self:
        housing, _, weapons = value.partition(":")
        mount, _, option = housing.partition("+")
        return cls(mount, option, tuple(weapons.split(",")) if weapons else ())

    def __str__(self) -> str:
        housing = f"{self.mount}+{self.option}" if self.option else self.mount
        return f"{housing}:{','.join(self.weapons)}" if self.weapons else housing

    @property
    def noun(self) -> str:
        """`triple turret`, `single fixed mounting`."""
        if self.option == "fixed":
            return f"{spoken(self.mount)} fixed mounting"
        return " ".join(map(spoken, filter(None, (self.mount, self.option, "turret"))))

    @property
    def armament(self) -> str:
        counts = Counter(self.weapons).items()
        return listed(many(count, spoken(name)) for name, count in counts) or "no weapons"

    def armed(self, weapons: Iterable[str]) -> Self:
        return replace(self, weapons=tuple(sorted(weapons)))

    def without(self, banned: frozenset[str]) -> Self | None:
        if self.mount in banned:
            return None
        housing = replace(self, option="") if self.option in banned else self
        return housing.armed(name for name in self.weapons if name not in banned)


def read_turret(figures: CepheusFigures, text: str) -> Turret:
    """Read a mount, an option and weapons in any order. With no mount, the smallest that fits."""
    named = _words(figures, text)
    mounts = [word for word in named if word in figures.turrets]
    options = [word for word in named if word in figures.turret_options]
    weapons = [word for word in named if word in figures.turret_weapons]
    for kind in (mounts, options):
        if len(kind) > 1:
            raise BadValue(f"A turret cannot be both {kind[0]} and {kind[1]}.", "Choose one.")
    sizes = {name: row.weapons for name, row in figures.turrets.items()}
    fitting = min(
        sizes, key=lambda name: (sizes[name] < len(weapons), abs(sizes[name] - len(weapons)))
    )
    return Turret(mounts[0] if mounts else fitting, "".join(options)).armed(weapons)


def _words(figures: CepheusFigures, text: str) -> list[str]:
    known = [*figures.turrets, *figures.turret_options, *figures.turret_weapons]
    named: list[str] = []
    for typed in filter(None, map(str.strip, re.split(r"[:,+/]", text))):
        times, word = (1, typed) if snake(typed) in known else repeats(typed)
        word = snake(word)
        if word not in known:
            word = re.sub(r"_(turret|mount|mounting)$", "", word.removesuffix("s"))
            word = pick(_SPELLINGS.get(word, word), known, "turret, option or weapon")
        if len(named) + times > MOST_WEAPONS:
            raise BadValue(f"{quoted(text)} is too much for one turret.", "Fit several.")
        named += [word] * times
    if not named:
        raise BadValue(
            f"Cannot read the turret {quoted(text)}.", "Write double:pulse_laser,sandcaster."
        )
    return named


@dataclass(frozen=True, kw_only=True)
class Turrets(Several):
    """`+WEAPON` arms or disarms a turret that stays, so only the weapon is bought or stored."""

    figures: CepheusFigures

    def fit(self, design: Design, order: Order) -> list[Change]:
        loose = self._loose_weapons(order)
        return (
            self._rearm(design, order, loose, adding=True) if loose else super().fit(design, order)
        )

    def remove(self, design: Design, order: Order) -> list[Change]:
        if loose := self._loose_weapons(order):
            return self._rearm(design, order, loose, adding=False)
        return super().remove(design, order)

    def kept(self, change: Change) -> str | None:
        if (pair := _same_housing(change)) is None:
            return None
        old, new = pair
        return str(old.armed((Counter(old.weapons) & Counter(new.weapons)).elements()))

    def taken_out(self, change: Change) -> str | None:
        if (pair := _same_housing(change)) is None:
            return change.before
        old, new = pair
        lost = Counter(old.weapons) - Counter(new.weapons)
        return "".join(f"+{name}" for name in lost.elements()) or None

    def _loose_weapons(self, order: Order) -> list[str]:
        if not (order.value or "").startswith("+"):
            return []
        named = _words(self.figures, order.value or "")
        return named if all(word in self.figures.turret_weapons for word in named) else []

    def _rearm(self, design: Design, order: Order, loose: list[str], adding: bool) -> list[Change]:
        aboard = instances(design, self.name)
        keys = list(aboard) if order.number is None else [self._numbered(aboard, order.number)]
        turrets = {key: Turret.stored(aboard[key]) for key in keys}
        for weapon in loose:
            key = self._with_room(turrets, weapon) if adding else self._holding(turrets, weapon)
            held = Counter(turrets[key].weapons)
            held[weapon] += 1 if adding else -1
            turrets[key] = turrets[key].armed(held.elements())
        after = {key: str(turret) for key, turret in turrets.items()}
        return [Change(key, aboard[key], after[key]) for key in keys if aboard[key] != after[key]]

    def _with_room(self, turrets: dict[str, Turret], weapon: str) -> str:
        for key, turret in turrets.items():
            if len(turret.weapons) < self.figures.turrets[turret.mount].weapons:
                return key
        raise NotFound(
            f"There is no room in a turret for a {weapon}.", f"Fit turret=single:{weapon}."
        )

    def _holding(self, turrets: dict[str, Turret], weapon: str) -> str:
        for key in reversed(turrets):
            if weapon in turrets[key].weapons:
                return key
        raise NotFound(f"There is no {weapon} to take out.", Command("show"), " lists the turrets.")


def _same_housing(change: Change) -> tuple[Turret, Turret] | None:
    if change.before is None or change.after is None:
        return None
    old, new = Turret.stored(change.before), Turret.stored(change.after)
    return (old, new) if old.armed(()) == new.armed(()) else None
