"""The hash chain: each event's SHA-256 covers its content and the hash before it."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from typing import Any, NamedTuple, Self

from keelbook.domain import limits
from keelbook.domain.errors import BadBook

GENESIS = ""
RECORD_BYTES = 2 * limits.FILE_BYTES
"""The most that one event may take: room for the largest file of house rules, escaped."""

_OPENING, _MIDDLE = b'{"hash":"', b'","content":'
_HASH_SPAN = slice(len(_OPENING), len(_OPENING) + 64)
_CONTENT_SPAN = slice(_HASH_SPAN.stop + len(_MIDDLE), -1)

Track = Callable[[Iterable[Any], int], Iterable[Any]]
"""Wraps the events of a long job, given how many there are (0 if unknown), to show progress."""


def no_progress(events: Iterable[Any], _total: int) -> Iterable[Any]:
    return events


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
        return cls.claiming(_digest(previous, number, topic, content), number, topic, content)

    @classmethod
    def claiming(cls, digest: str, number: int, topic: str, content: bytes) -> Self:
        """A record with a hash that has yet to be checked."""
        return cls(number, topic, _state(digest, content))

    @property
    def hash(self) -> str:
        return self.state[_HASH_SPAN].decode("latin-1")

    @property
    def content(self) -> bytes:
        return self.state[_CONTENT_SPAN]


def checked(records: Iterable[Record], after: int = 0, previous: str = GENESIS) -> Iterator[Record]:
    """Pass the records on, and raise at the first that does not follow from those before."""
    for expected, record in enumerate(records, start=after + 1):
        number, topic, state = record
        if number > expected:
            raise BrokenChain(expected, "is missing")
        if number < expected:
            raise BrokenChain(number, "appears twice")
        content = state[_CONTENT_SPAN]
        previous = _digest(previous, number, topic, content)
        if state != _state(previous, content):
            raise BrokenChain(number, "does not match its hash")
        yield record


def _digest(previous: str, number: int, topic: str, content: bytes) -> str:
    return sha256(f"{previous}\n{number}\n{topic}\n".encode() + content).hexdigest()


def _state(digest: str, content: bytes) -> bytes:
    return b"".join((_OPENING, digest.encode(), _MIDDLE, content, b"}"))
