"""Figures added since a stored pack was written, laid under it.

`added.toml` here has those of common.toml, and one beside a system's pack has that system's. The
key `"*"` stands for each row of its table.
"""

from functools import reduce
from pathlib import Path

from keelbook.domain.packs.origins import ORIGINS
from keelbook.domain.packs.pack import Pack, read_toml
from keelbook.domain.packs.paths import joined, leaves
from keelbook.domain.values.documents import Document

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
    pack = Pack({**joined({"pack": described}, {"pack": stored.meta}), **data})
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
