"""Destroyed parts that have not been replaced."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from keelbook.domain.parts import Catalogue, Order, Part, Pieces, Several, part_name
from keelbook.domain.parts.design import COUNTED, ONE, body, format_pieces, minus, numeral, plus


class Wreck(NamedTuple):
    key: str
    pieces: Pieces
    superseded: bool = False
    """Something has taken its place, but in an untracked event, whose sheet still listed it."""

    def order(self, part: Part) -> Order:
        """The order that would replace the wreck."""
        in_its_mount = isinstance(part, Several) and body(self.pieces) is None
        number = int(self.key.partition("#")[2]) if in_its_mount else None
        return Order(part.name, part.loose(self.pieces), number)


Wrecks = tuple[Wreck, ...]


def with_loss(wrecks: Wrecks, key: str, lost: Pieces, *, apart: bool = False) -> Wrecks:
    """Add a wreck. A mount's includes the weapons that it lost before, unless kept `apart`."""
    if body(lost) is None or not apart:
        for place, wreck in enumerate(wrecks):
            if wreck.key == key and body(wreck.pieces) is None and not wreck.superseded:
                return (*wrecks[:place], Wreck(key, plus(wreck.pieces, lost)), *wrecks[place + 1 :])
    return (*wrecks, Wreck(key, lost))


def put_back(wrecks: Wrecks, key: str, fitted: Pieces) -> tuple[Wrecks, Pieces]:
    """The wrecks left once the same part is fitted again, and how much of it replaced them."""
    left, spare = list(wrecks), fitted
    like = (w for w in wrecks if part_name(w.key) == part_name(key) and _alike(w.pieces, fitted))
    for wreck in sorted(like, key=lambda wreck: wreck.key != key):
        unmade, place = minus(wreck.pieces, spare), left.index(wreck)
        spare = minus(spare, wreck.pieces)
        left[place : place + 1] = [wreck._replace(pieces=unmade)] if unmade else []
        if body(fitted) or not spare:
            break
    return tuple(left), minus(fitted, spare)


def after_fitting(wrecks: Wrecks, catalogue: Catalogue, key: str, fitted: Pieces) -> Wrecks:
    """Mark what an unlike part makes needless: a drive for a drive, a turret for a turret."""
    part = catalogue[key]
    room = ONE if body(fitted) else sum(fitted.values(), Decimal())
    left: list[Wreck] = []
    for wreck in wrecks:
        if wreck.superseded or not room or not _gives_way(wreck, catalogue, part, key, fitted):
            left.append(wreck)
            continue
        taken = dict(wreck.pieces) if body(fitted) else dict(_first(wreck.pieces, room))
        room -= ONE if body(fitted) else sum(taken.values())
        left.append(Wreck(wreck.key, taken, superseded=True))
        if rest := minus(wreck.pieces, taken):
            left.append(Wreck(wreck.key, rest))
    return tuple(left)


def after_removal(wrecks: Wrecks, key: str) -> Wrecks:
    """A mount that has gone needs no weapons put back in it."""
    return tuple(
        wreck._replace(superseded=True) if wreck.key == key and not body(wreck.pieces) else wreck
        for wreck in wrecks
    )


def after_return_to(wrecks: Wrecks, key: str, value: str) -> Wrecks:
    """An option lost whole is back once the ship has it, even if that took plating off."""
    back = (key, {value: ONE})
    return tuple(
        wreck._replace(superseded=True) if (part_name(wreck.key), wreck.pieces) == back else wreck
        for wreck in wrecks
    )


def outstanding(wrecks: Wrecks) -> Wrecks:
    return tuple(wreck for wreck in wrecks if not wreck.superseded)


def listed(wrecks: Wrecks, catalogue: Catalogue) -> Iterator[str]:
    """The wrecks as a sheet lists them. A count is how many were lost, so has no plus sign."""
    for wreck in wrecks:
        name = part_name(wreck.key)
        if COUNTED in wreck.pieces:
            yield f"{name}={numeral(wreck.pieces[COUNTED])}"
        elif body(wreck.pieces):
            yield f"{name}={catalogue[name].loose(wreck.pieces)}"
        else:
            for kind, units in wreck.pieces.items():
                few = [{kind: ONE}] * int(units) if units <= 3 else [{kind: units}]
                yield from (f"{name}={format_pieces(each)}" for each in few)


def _alike(lost: Pieces, fitted: Pieces) -> bool:
    return lost == fitted if body(lost) or body(fitted) else bool(lost.keys() & fitted.keys())


def _gives_way(wreck: Wreck, catalogue: Catalogue, part: Part, key: str, fitted: Pieces) -> bool:
    lost = catalogue.get(wreck.key)
    if lost and lost.name == part.name and body(wreck.pieces) and COUNTED in fitted:
        # 1.0.0 lost as one whole what is now counted in steps.
        return True
    if lost is None or bool(body(wreck.pieces)) != bool(body(fitted)):
        return False
    if isinstance(part, Several) and not body(fitted):
        return wreck.key == key
    # Any weapon takes a hardpoint, but a galley is no answer to the loss of a shrine.
    one_job = not isinstance(part, Several) or part.role == "weapon"
    return (lost.name == part.name and one_job) or (
        bool(part.family) and lost.family == part.family
    )


def _first(pieces: Pieces, units: Decimal) -> Iterable[tuple[str, Decimal]]:
    for kind, count in pieces.items():
        if taken := min(count, units):
            units -= taken
            yield kind, taken
