"""What `verify` reports, and its check of the chain."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, Self

from keelbook.domain.errors import BadValue, Command, quoted
from keelbook.ledger.storage import Storage
from keelbook.ledger.storage.chain import GENESIS, BrokenChain, Track, checked

SHORTEST_HASH = 12
RESTORE = "Restore the book from a backup, which `restore` can put in its place."


@dataclass(frozen=True)
class Fault:
    kind: Literal["event", "head", "file", "table", "trigger"]
    event: int | None
    """The number of the event at fault, if the fault is in one event."""
    message: str


@dataclass(frozen=True)
class ChargeDifference:
    """A charge that this release works out differently. What was stored stands."""

    event: int
    ship: str
    type: str
    credits: int
    """As stored, before any agreed price."""
    credits_today: int | None
    """`None` if this release would refuse the work."""
    points: int | None
    points_today: int | None
    release: str = ""
    """The release that made the charge."""


@dataclass(frozen=True)
class PackDifference:
    """A ship whose stored pack gives another price or sheet than this release's built-in pack."""

    ship: str
    system: str
    price: int
    built_in_price: int | None
    """`None` if the built-in pack cannot price the ship."""


@dataclass(frozen=True)
class Verification:
    ok: bool
    events: int
    """How many events have a good hash: all of them, or those before the first break."""
    head: str
    """The hash of the last of those."""
    fault: Fault | None = None
    """The first of `faults`."""
    faults: tuple[Fault, ...] = ()
    noted_event: int | None = None
    """The event that has the hash asked about."""
    chain_only: bool = True
    """Nothing but the chain was checked, by request or because it is broken."""
    charges: int = 0
    """How many stored charges were worked out again."""
    charge_differences: tuple[ChargeDifference, ...] = ()
    pack_differences: tuple[PackDifference, ...] = ()
    remarks: tuple[str, ...] = ()

    def finding(self, faults: Iterable[Fault]) -> Self:
        found = (*self.faults, *faults)
        return replace(self, ok=not found, fault=next(iter(found), None), faults=found)


def noted_hash(typed: str) -> str:
    digits = "".join(typed.split()).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_HASH},64}}", digits):
        raise BadValue(
            f"{quoted(typed)} is not a head hash.",
            "Give the 64 digits that ",
            Command("verify"),
            f" printed, or at least the first {SHORTEST_HASH}.",
        )
    return digits


def verify_chain(storage: Storage, noted: str | None, track: Track) -> Verification:
    last, noted_event, faults = None, None, []
    try:
        for last in checked(track(storage.log.read(), storage.head()[0])):
            if noted and last.hash.startswith(noted):
                noted_event = last.number
    except BrokenChain as broken:
        faults.append(event_fault(broken))
    else:
        if noted and noted_event is None:
            cause = "events have been cut off or rewritten, or it was noted from another book"
            faults.append(Fault("head", None, f"No event has the hash {noted}: {cause}."))
    if stray := storage.stray_row():
        faults.append(_stray_fault(*stray))
    faults.sort(key=lambda fault: (fault.event is None, fault.event))
    number, digest = (last.number, last.hash) if last else (0, GENESIS)
    return Verification(True, number, digest, noted_event=noted_event).finding(faults)


def event_fault(broken: BrokenChain) -> Fault:
    return Fault("event", broken.number, f"Event {broken.number} {broken.fault}. {RESTORE}")


def _stray_fault(stream: object, number: object) -> Fault:
    event = number if isinstance(number, int) else None
    row = f"Event {quoted(number) if event is None else event} of stream {quoted(stream)}"
    return Fault("event", event, f"{row} is in the log but outside the chain. {RESTORE}")
