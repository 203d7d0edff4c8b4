"""The one way between an event and its stored bytes. See docs/format.md."""

import json
from collections.abc import Callable
from functools import lru_cache

from keelbook.domain.errors import BadBook
from keelbook.domain.events import EVENT_TYPES, Event
from keelbook.domain.values.documents import Document, canonical

Upcast = Callable[[Document], None]
REMEMBERED = 4_096


def encode(event: Event) -> bytes:
    return canonical(as_document(event))


def unsorted_json(event: Event) -> str:
    """As `encode` but for the order of the keys. It is quicker, where nothing is hashed."""
    return event.model_dump_json(exclude_defaults=True)


def as_document(event: Event) -> Document:
    return event.model_dump(mode="json", exclude_defaults=True)


# A command, or an audit of one ship, meets the same events several times. They never change.
@lru_cache(maxsize=REMEMBERED)
def decode(topic: str, content: bytes | str) -> Event:
    """The event in its type's present version, whichever one was stored."""
    if kind := EVENT_TYPES.get(topic):
        return kind.model_validate_json(content)
    name, _, version = topic.partition("/")
    kind = _BY_NAME.get(name)
    if kind is None or version not in map(str, range(1, kind.version)):
        raise BadBook(
            f"The book holds a {topic!a} event, which only a newer release can read.",
            "Upgrade Keelbook.",
        )
    fields = json.loads(content)
    for older in range(int(version), kind.version):
        for upcast in _UPCASTS.get(f"{name}/{older}", ()):
            upcast(fields)
    return kind(**fields)


def _mark_agreed_price(fields: Document) -> None:
    for line in fields.get("lines", ()):
        if line.get("rule") == "The referee's word stands":
            line["agreed"] = True


def _mark_agreed_origin(fields: Document) -> None:
    for line in fields.get("lines", ()):
        if line.get("agreed"):
            line["origin"] = "agreed"


def _mark_untracked(fields: Document) -> None:
    fields["untracked"] = True


def _mark_every_hit(fields: Document) -> None:
    fields["every_hit"] = True


_UPCASTS: dict[str, tuple[Upcast, ...]] = {
    "ShipCommissioned/1": (_mark_agreed_price,),
    "RetrofitApplied/1": (_mark_agreed_price, _mark_untracked),
    "BranchMerged/1": (_mark_agreed_price, _mark_untracked),
    "RepairMade/1": (_mark_agreed_price, _mark_untracked),
    "ShipCommissioned/2": (_mark_agreed_origin,),
    "RetrofitApplied/2": (_mark_agreed_origin,),
    "BranchMerged/2": (_mark_agreed_origin,),
    "RepairMade/2": (_mark_agreed_origin, _mark_every_hit),
    "PartsDamaged/1": (_mark_untracked,),
    "PartsDestroyed/1": (_mark_untracked,),
    "ComponentsStripped/1": (_mark_untracked,),
    "PartSold/1": (_mark_untracked,),
}
"""What takes each version to the next. One whose new fields' defaults are right needs nothing."""

_BY_NAME = {kind.__name__: kind for kind in EVENT_TYPES.values()}
