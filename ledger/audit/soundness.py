"""Checking that the events make sense. Good hashes do not show it: anyone can compute them."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from pydantic import ValidationError

from keelbook.domain.errors import BadBook, Refusal, quoted
from keelbook.domain.events.book import BookOpened, PackStored, RulesChosen
from keelbook.domain.events.codec import decode
from keelbook.domain.events.yard import PackAdopted, ShipLaidDown
from keelbook.ledger.storage.chain import BrokenChain, Record


class IncoherentEvents(Exception):
    """Events that are each well formed do not add up to ships."""


def sound(records: Iterable[Record]) -> Iterator[Record]:
    """Pass the records on, and raise at the first that is no valid event of a whole command."""
    command = following = 1
    number = 0
    packs: set[str | None] = {None}
    for record in records:
        number = record.number
        try:
            event = decode(record.topic, record.content.decode())
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise BrokenChain(number, f"is no valid {record.topic}, at {quoted(place)}") from None
        except (ValueError, TypeError, AttributeError):
            raise BrokenChain(number, f"is no valid {record.topic}") from None
        if number == following:
            command, following = number, number + max(event.size, 1)
        if (event.number, event.command, event.size) != (number, command, following - command):
            raise BrokenChain(number, "is out of its place")
        if isinstance(event, BookOpened) != (number == 1):
            raise BrokenChain(number, "is out of its place")
        if isinstance(event, PackStored):
            if sha256(event.text.encode()).hexdigest() != event.hash:
                raise BrokenChain(number, "holds a pack that does not match the pack's hash")
            packs.add(event.hash)
        if isinstance(event, ShipLaidDown | PackAdopted | RulesChosen) and event.pack not in packs:
            raise BrokenChain(number, "names a pack that no earlier event holds")
        yield record
    if number + 1 < following:
        raise BrokenChain(number + 1, f"is missing from the command that event {command} begins")


@contextmanager
def expecting_coherence() -> Iterator[None]:
    """Turn errors into `IncoherentEvents`. Forged events can make the projector fail in any way."""
    try:
        yield
    except (BadBook, sqlite3.OperationalError, OSError):
        raise
    except Refusal as error:
        raise IncoherentEvents(error.cause.rstrip(".")) from error
    except Exception as error:
        raise IncoherentEvents(
            "one refers to a ship, branch or figure that no other gives"
        ) from error
