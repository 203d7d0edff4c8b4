"""A turret with its weapons: how it is typed, stored, rearmed and stripped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.parts import Mounted, Pieces
from keelbook.domain.parts.design import HELD, ONE, body, is_body
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.cepheus.figures import CepheusFigures
from keelbook.domain.systems.cepheus.wording import listed, many, spoken
from keelbook.domain.values.names import pick, snake

MOST_WEAPONS = 24
"""Far more than a turret holds, so that a wild count is refused at once."""

POP_UP = "pop_up"
HOUSING = "pop_up_housing"
"""What makes a turret pop up, as a thing apart from the turret."""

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
        """A pop-up housing comes off its turret, but a fixed mounting goes whole."""
        if banned & ({self.mount, self.option} - {POP_UP}):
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
    mount = mounts[0] if mounts else smallest_mount(figures, len(weapons))
    return Turret(mount, "".join(options)).armed(weapons)


def smallest_mount(figures: CepheusFigures, weapons: int) -> str:
    """The smallest that holds so many weapons, or the largest if none does."""
    room = {name: row.weapons for name, row in figures.turrets.items()}
    return min(room, key=lambda name: (room[name] < weapons, abs(room[name] - weapons)))


def _words(figures: CepheusFigures, text: str, *others: str) -> list[str]:
    known = [*figures.turrets, *figures.turret_options, *figures.turret_weapons, *others]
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


@dataclass(frozen=True, kw_only=True, eq=False)
class Turrets(Mounted):
    """The mount is the body. It holds its weapons, and a pop-up housing if it has one."""

    figures: CepheusFigures

    def pieces(self, value: str | None) -> Pieces:
        if value is None:
            return {}
        turret = Turret.stored(value)
        if turret.option == POP_UP:
            return {turret.mount: ONE, **_held([HOUSING, *turret.weapons])}
        return {str(turret.armed(())): ONE, **_held(turret.weapons)}

    def assembled(self, pieces: Pieces) -> str | None:
        if (mount := body(pieces)) is None:
            return None
        turret = Turret.stored(mount).armed(_weapons_in(pieces))
        return str(replace(turret, option=POP_UP) if HELD + HOUSING in pieces else turret)

    def weapons(self, text: str) -> Pieces:
        named = _words(self.figures, text, HOUSING)
        loose = all(word == HOUSING or word in self.figures.turret_weapons for word in named)
        return _held(named) if loose else {}

    def room(self, mount: Pieces, kind: str) -> Decimal:
        turret = Turret.stored(str(self.assembled(mount)))
        if kind == HELD + HOUSING:
            return Decimal(0 if turret.option else 1)
        return Decimal(self.figures.turrets[turret.mount].weapons - len(turret.weapons))


def _held(names: Iterable[str]) -> Pieces:
    return {HELD + name: Decimal(count) for name, count in Counter(names).items()}


def _weapons_in(pieces: Pieces) -> Iterator[str]:
    for kind, count in pieces.items():
        if not is_body(kind) and kind != HELD + HOUSING:
            yield from [kind.removeprefix(HELD)] * int(count)
