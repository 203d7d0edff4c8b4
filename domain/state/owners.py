"""An owner's identity, apart from their name.

A stored event knows an owner by an id, which is the name under which they entered the book. Events
are read with names and written with ids, so a new name reaches every entry, whatever its date.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeVar

from keelbook.domain.events import Event
from keelbook.domain.events.money import HandDismissed, HandHired, PaymentMade
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.values.names import label_key

E = TypeVar("E", bound=Event)

_OWNER_FIELDS = ("owner", "ship_owner", "keeper", "payer", "to", "buyer", "seller", "lender")
_MARK = "\n"
"""It parts a name from a number, in the id of the second owner to bear it. No name holds one."""


class OwnerNames:
    def __init__(self, renamings: Iterable[OwnerRenamed]) -> None:
        self._renamed: dict[tuple[str, str], tuple[str, str]] = {}
        for renaming in renamings:
            for owner in renaming.ids:
                self._renamed.pop(_key(owner), None)
                self._renamed[_key(owner)] = owner, renaming.new

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OwnerNames) and self._renamed == other._renamed

    def ids(self, name: str) -> list[str]:
        """Owners who were joined share a name. The last id is for an owner who is new under it."""
        key = label_key(name)
        bearers = [owner for owner, called in self._renamed.values() if label_key(called) == key]
        fresh = (name if number == 1 else f"{name}{_MARK}{number}" for number in count(1))
        return [*bearers, next(owner for owner in fresh if _key(owner) not in self._renamed)]

    def with_ids(self, event: E) -> E:
        return _mapped(event, lambda name: self.ids(name)[0]) if self._renamed else event

    def with_names(self, event: E) -> E:
        return _mapped(event, self.name)

    def name(self, owner: str) -> str:
        renamed = self._renamed and self._renamed.get(_key(owner))
        return renamed[1] if renamed else owner.partition(_MARK)[0]


def _key(owner: str) -> tuple[str, str]:
    name, _, number = owner.partition(_MARK)
    return label_key(name), number


def _mapped(event: E, convert: Callable[[str], str]) -> E:
    fields, changes = vars(event), dict[str, object]()
    first_version = isinstance(event, OwnerRenamed) and not event.ids
    # A hand may be an owner too, and their wages must follow a new name.
    hands = ("name",) if isinstance(event, HandHired | HandDismissed) else ()
    for name in ("old", "new") if first_version else (*_OWNER_FIELDS, *hands):
        if (owner := fields.get(name)) and convert(owner) != owner:
            changes[name] = convert(owner)
    if stakes := fields.get("stakes"):
        changes["stakes"] = tuple((convert(holder), shares) for holder, shares in stakes)
    if purses := fields.get("purses"):
        changes["purses"] = tuple(map(convert, purses))
    if isinstance(event, PaymentMade) and event.shares:
        changes["shares"] = tuple(
            each.replace(name=convert(each.name)) if each.name and each.kind != "bill" else each
            for each in event.shares
        )
    return event.replace(**changes) if changes else event
