"""One table of a pack, untyped. Rules read it through `figures`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Protocol

from keelbook.domain.documents import Document
from keelbook.domain.errors import BadPack
from keelbook.domain.packs.origins import Origin, weakest
from keelbook.domain.packs.paths import is_figure, leaves


class Source(Protocol):
    system: str

    def origin(self, path: str) -> Origin: ...


class Table:
    """Given a list of reads, it notes there each figure that it hands out."""

    def __init__(self, pack: Source, data: Document, prefix: str, reads: list[str] | None) -> None:
        self._pack, self._data, self._prefix, self._reads = pack, data, prefix, reads
        self._tables: dict[str | int, Table] = {}

    def __getitem__(self, key: str | int) -> "Table":
        if key not in self._tables:
            prefix = f"{self._prefix}{key}."
            self._tables[key] = Table(self._pack, self._get(key), prefix, self._reads)
        return self._tables[key]

    def __contains__(self, key: object) -> bool:
        return str(key) in self._data

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def read(self, key: str | int, default: object = None) -> Any:
        if default is not None and str(key) not in self._data:
            return default
        if self._reads is not None:
            self._reads.append(f"{self._prefix}{key}")
        return self._get(key)

    def caption(self, key: str | int = "about") -> str:
        """Descriptive text. No result rests on it, so it is not noted as a figure."""
        return str(self._data.get(str(key), ""))

    def origin(self, *keys: str | int) -> Origin:
        """The weakest origin among the named figures, or among all of this table's."""
        named = set(map(str, keys)) or set(self._data)
        chosen = {key: value for key, value in self._data.items() if key in named}
        paths = (path for path, _ in leaves(chosen, self._prefix) if is_figure(path))
        return weakest(map(self._pack.origin, paths))

    def _get(self, key: str | int) -> Any:
        try:
            return self._data[str(key)]
        except KeyError:
            path = f"{self._prefix}{key}"
            raise BadPack(
                f"The {self._pack.system} pack has no {path}, which this design needs.",
                "Add it in a file of house rules, or take the part out.",
                key=path,
            ) from None

    # A `System` written for 1.0.0 reads its figures with these.

    def rows(self) -> Iterator[tuple[str, "Table"]]:
        return ((key, self[key]) for key, value in self._data.items() if isinstance(value, dict))

    def number(self, key: str | int, default: int | None = None) -> Fraction:
        return Fraction(self.read(key, default))

    def whole(self, key: str | int, default: int | None = None) -> int:
        return int(self.read(key, default))

    def flag(self, key: str) -> bool:
        return bool(self.read(key, False))

    def text(self, key: str | int, default: str | None = None) -> str:
        return str(self.read(key, default))

    def texts(self, key: str | int) -> tuple[str, ...]:
        return tuple(map(str, self.read(key, ())))

    def numbers(self, key: str | int) -> tuple[Fraction, ...]:
        return tuple(map(Fraction, self.read(key, ())))
