"""The hash chain: each event's SHA-256 covers its content and the hash before it."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from keelbook.domain.errors import BadBook

GENESIS = ""
_OPENING, _MIDDLE = b'{"hash":"', b'","content":'
HASH_SPAN = slice(len(_OPENING), len(_OPENING) + 64)
_CONTENT_SPAN = slice(HASH_SPAN.stop + len(_MIDDLE), -1)


class BrokenChain(BadBook):
    def __init__(self, number: int, fault: str) -> None:
        self.number, self.fault = number, fault
        super().__init__(
            f"Event {number} {fault}, so the book has been altered. Restore it from a backup."
        )


class Record(NamedTuple):
    """An event as stored. `state` is JSON whose layout is fixed, so it is cut up, not parsed."""

    number: int
    topic: str
    state: bytes

    @classmethod
    def sealed(cls, previous: str, number: int, topic: str, content: bytes) -> Self:
        head = f"{previous}\n{number}\n{topic}\n".encode()
        digest = hashlib.sha256(head + content).hexdigest().encode()
        return cls(number, topic, b"".join((_OPENING, digest, _MIDDLE, content, b"}")))

    @property
    def hash(self) -> str:
        return self.state[HASH_SPAN].decode("latin-1")

    @property
    def content(self) -> bytes:
        return self.state[_CONTENT_SPAN]


def canonical(content: object) -> bytes:
    return json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def checked(records: Iterable[Record], after: int = 0, previous: str = GENESIS) -> Iterator[Record]:
    """Pass the records on, and raise at the first that does not follow from those before."""
    for expected, record in enumerate(records, start=after + 1):
        if record.number != expected:
            raise BrokenChain(expected, "is missing")
        if record != Record.sealed(previous, expected, record.topic, record.content):
            raise BrokenChain(expected, "does not match its hash")
        previous = record.hash
        yield record
