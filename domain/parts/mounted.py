"""A numbered part that holds others, such as a turret and its weapons."""

from abc import abstractmethod
from decimal import Decimal

from keelbook.domain.errors import Command, NotFound
from keelbook.domain.parts.design import (
    HELD,
    Change,
    Design,
    Order,
    Pieces,
    instances,
    minus,
    numeral,
    plus,
    staying,
)
from keelbook.domain.parts.kinds import Several
from keelbook.domain.values.formatting import spoken


class Mounted(Several):
    """`+WEAPON` arms or disarms a mount that stays, so only the weapon is bought or stored.

    A subclass gives `pieces` and `assembled`, with the mount as the body.
    """

    @abstractmethod
    def weapons(self, text: str) -> Pieces:
        """What a value that starts with a plus names, or nothing if it is a whole mount."""

    @abstractmethod
    def room(self, mount: Pieces, kind: str) -> Decimal:
        """How many more of this weapon the mount could take."""

    def fit(self, design: Design, order: Order) -> list[Change]:
        loose = self._named(order)
        return self._rearm(design, order, loose, True) if loose else super().fit(design, order)

    def remove(self, design: Design, order: Order) -> list[Change]:
        loose = self._named(order)
        return self._rearm(design, order, loose, False) if loose else super().remove(design, order)

    def kept(self, change: Change) -> str | None:
        left = staying(self.pieces(change.before), self.pieces(change.after))
        return self.assembled(left) if left else None

    def _named(self, order: Order) -> Pieces:
        return self.weapons(order.value) if order.value and order.value.startswith(HELD) else {}

    def _rearm(self, design: Design, order: Order, loose: Pieces, adding: bool) -> list[Change]:
        aboard = instances(design, self.name)
        keys = list(aboard) if order.number is None else [self._numbered(aboard, order.number)]
        mounts = {key: self.pieces(aboard[key]) for key in keys}
        for kind, asked in loose.items():
            left = asked
            for key in keys if adding else reversed(keys):
                most = self.room(mounts[key], kind) if adding else mounts[key].get(kind, Decimal())
                if (moved := min(left, most)) > 0:
                    mounts[key] = (plus if adding else minus)(mounts[key], {kind: moved})
                    left -= moved
            if left:
                raise self._short(spoken(kind[1:]), asked, asked - left, adding)
        after = {key: self.assembled(pieces) for key, pieces in mounts.items()}
        return [Change(key, aboard[key], after[key]) for key in keys if aboard[key] != after[key]]

    def _short(self, weapon: str, asked: Decimal, found: Decimal, adding: bool) -> NotFound:
        mount = spoken(self.name)
        only = f"only {numeral(found)} of the {numeral(asked)}" if found else "no"
        if adding:
            room = f"room in a {mount} for {only}" if found else f"no room in a {mount} for a"
            cause = f"There is {room} {weapon}."
            return NotFound(cause, f"Fit a {mount} with it.", asked=asked, found=found)
        cause = f"There is {only} {weapon} to take out."
        return NotFound(cause, Command("show"), " lists what is aboard.", asked=asked, found=found)
