"""A system's figures as a book stores them, and the figures added since a pack was stored.

`added.toml` here has the figures added to common.toml, and one beside a system's pack has that
system's. In those files the key `"*"` stands for each row of its table.
"""

import hashlib
import tomllib
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import cached_property, reduce
from pathlib import Path
from typing import Any, TypeVar

import tomli_w

from keelbook.domain.packs.common import CommonFigures
from keelbook.domain.packs.figures import Figures
from keelbook.domain.packs.table import Matcher, Table, joined, leaves, merged
from keelbook.domain.values.documents import Document
from keelbook.domain.values.origins import ORIGINS, Origin

F = TypeVar("F", bound=Figures)


def read_toml(file: Path) -> Document:
    return tomllib.loads(file.read_text(encoding="utf-8"), parse_float=Decimal)


def _names(pattern: str, path: str) -> bool:
    return pattern.count(".") == path.count(".") and fnmatchcase(path, pattern)


class Pack:
    """A system's figures. The `[pack]` table describes the others: see docs/plugins.md."""

    def __init__(self, document: Document) -> None:
        self.meta: Document = document["pack"]
        self.data: Document = {key: value for key, value in document.items() if key != "pack"}
        self.system: str = self.meta["system"]
        self.notice: str = self.meta.get("notice", "")
        """The credit that goes with its figures wherever they are copied."""
        self.example: tuple[str, ...] = tuple(self.meta.get("example", ()))
        """The tables in which the system's own rows are only an example."""
        self.origins: dict[str, Origin] = dict(self.meta.get("overrides", {}))
        self.root = Table(self, self.data, "")
        self.common = self.read(CommonFigures)

    @staticmethod
    def parse(text: str) -> "Pack":
        pack = Pack(tomllib.loads(text, parse_float=Decimal))
        pack.text = text
        return pack

    @classmethod
    def built_in(cls, file: Path) -> "Pack":
        """A system's own pack, laid over the figures that every system shares."""
        common, own = read_toml(Path(__file__).with_name("common.toml")), read_toml(file)
        # Merged twice, so that the system's own tables come first.
        return cls(merged(own, joined(common, own)))

    @cached_property
    def text(self) -> str:
        """The whole pack as a book stores it."""
        return tomli_w.dumps({"pack": self.meta, **self.data})

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @cached_property
    def _claims(self) -> list[tuple[Origin, Matcher]]:
        claimed = (origin for origin in reversed(ORIGINS) if self.meta.get(origin))
        return [(origin, Matcher(self.meta[origin])) for origin in claimed]

    def origin(self, path: str) -> Origin:
        """The weakest origin claimed for a figure. An unclaimed figure is a house figure."""
        if path not in self.origins:
            claimed = (origin for origin, pattern in self._claims if pattern.match(path))
            self.origins[path] = next(claimed, "house")
        return self.origins[path]

    def said(self, kind: str, path: str) -> Any:
        """What a table of `[pack]`, such as `[pack.about]`, has for a path, if anything."""
        entries = self.meta.get(kind, {}).items()
        return next((value for pattern, value in entries if _names(pattern, path)), None)

    def is_open(self, path: str) -> bool:
        """Whether house rules may add rows to a table."""
        return any(_names(pattern, path) for pattern in self.meta["open"])

    def read(self, model: type[F]) -> F:
        """The figures, with no record of reads. To price or assess, use `Worksheet.read`."""
        return model(self.root)

    def __getitem__(self, key: str) -> Table:
        return self.root[key]


EACH_ROW = "*"


def added_figures(folder: Path) -> Document:
    files = (Path(__file__).with_name("added.toml"), folder / "added.toml")
    return reduce(joined, (read_toml(file) for file in files if file.exists()))


def completed(stored: Pack, added: Document) -> Pack:
    """The same pack, with the same text and hash, and the figures that it lacked."""
    header = added["pack"]
    claims = Pack({"pack": {**header, "system": stored.system}})
    described = {key: value for key, value in header.items() if key not in ORIGINS}
    data = _under(stored.data, {key: table for key, table in added.items() if key != "pack"})
    meta = merged(stored.meta, joined({"pack": described}, {"pack": stored.meta})["pack"])
    pack = Pack({"pack": meta, **data})
    pack.text = stored.text
    # The stored pack may claim a whole table as stated, which says nothing of a later figure.
    known = dict(leaves(stored.data))
    pack.origins |= {path: claims.origin(path) for path, _ in leaves(data) if path not in known}
    return pack


def _under(stored: Document, added: Document) -> Document:
    table = dict(stored)
    for key, figure in added.items():
        if key != EACH_ROW:
            is_table = isinstance(figure, dict)
            table[key] = (
                _under(stored.get(key, {}), figure) if is_table else stored.get(key, figure)
            )
    if EACH_ROW in added:
        table |= {
            k: _under(row, added[EACH_ROW]) for k, row in table.items() if isinstance(row, dict)
        }
    return table
