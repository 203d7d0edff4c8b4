"""A pack as a commented file of house rules, which loads back to the very same pack."""

import textwrap
from collections.abc import Iterator
from typing import Any

import tomli_w

from keelbook.domain.packs.overlay import UNTITLED, chosen
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.table import is_figure, leaves
from keelbook.domain.values.documents import Document
from keelbook.domain.values.origins import ORIGINS

_WIDTH = 100
_LONGEST_ROW = 130
_PREFACE = """\
# Keelbook house rules for {system}: {scope}.
#
# 1. Type your own figures over these. Money may be text, such as "Cr1,500,000" or "MCr1.5".
#    {kept}
# 2. A figure that you change is marked house. To mark one copied from a rule text as stated,
#    list it, or its whole table, in `stated` below: stated = ["{example}"]
#    List only what you have checked: every figure of that table in this file is then stated.
# 3. Use the file:  keelbook new SHIP --system {system} --rules FILE ...
#                   keelbook rules adopt SHIP FILE --quote
#
# The comment on a line is its present origin: stated (in the rule text), derived (follows from it)
# or house (supplied by Keelbook or your table). Editing a comment changes nothing.
"""
_WHOLE_GAME = "This file is the whole game: a hull or a part that you delete is gone."
_OWN_PART = """
# To add a part of your own, copy these lines without the #. Its size is in tons or slots.
# [parts.smelter]
# about = "Turns ore into ingots."
# size = 4
# cost = "Cr90,000"
"""


def export_rules(pack: Pack, *, house_only: bool = False) -> str:
    """With `house_only`, just the house figures and whatever house rules have already changed."""
    overrides = pack.meta.get("overrides", {})

    def wanted(path: str, _: object) -> bool:
        needed = not house_only or path.partition(".")[0] in pack.example
        listed = is_figure(path) and (needed or pack.origin(path) == "house")
        return listed or path in overrides

    figures = chosen(pack.data, wanted)
    gaps = (path for path, _ in leaves(figures) if pack.origin(path) == "house")
    preface = _PREFACE.format(
        system=pack.system,
        scope="the figures that its text does not give" if house_only else "every figure",
        kept=_WHOLE_GAME
        if pack.example
        else "A line that you leave alone or delete keeps Keelbook's figure.",
        example=next(gaps, "retrofit.credits"),
    )
    header = {
        "system": pack.system,
        "title": pack.meta["title"] if overrides else UNTITLED,
        "stated": [path for path, origin in overrides.items() if origin == "stated"],
    }
    lines = [
        *(["#", *_comment(pack.notice)] if pack.notice else []),
        "",
        tomli_w.dumps({"pack": header}).rstrip(),
        *_tables(pack, figures, pack.data, ""),
    ]
    return preface + "\n".join(lines) + "\n" + _OWN_PART


def _tables(pack: Pack, tables: Document, whole: Document, prefix: str) -> Iterator[str]:
    for key, table in tables.items():
        path = prefix + key
        rows = {name: row for name, row in table.items() if isinstance(row, dict)}
        inline = all(_fits_a_line(pack, f"{path}.{name}", row) for name, row in rows.items())
        own = {name: value for name, value in table.items() if inline or name not in rows}
        about = pack.said("about", path) or whole[key].get("about", "")
        told = _comment(f"{about} You may add entries." if pack.is_open(path) else about)
        if own or told:
            yield from ("", *told, f"[{'.'.join(map(_key, path.split('.')))}]")
        for name, value in own.items():
            yield f"{_key(name)} = {_value(value)}  # {_origins(pack, f'{path}.{name}', value)}"
        if not inline:
            yield from _tables(pack, rows, whole[key], f"{path}.")


def _fits_a_line(pack: Pack, path: str, row: Document) -> bool:
    flat = not any(isinstance(value, dict) for value in row.values())
    return flat and not pack.said("about", path) and len(_value(row)) <= _LONGEST_ROW


def _origins(pack: Pack, path: str, value: Any) -> str:
    if not isinstance(value, dict):
        return pack.origin(path)
    by_origin = {
        origin: [key for key in value if pack.origin(f"{path}.{key}") == origin]
        for origin in ORIGINS
    }
    usual = max(by_origin, key=lambda origin: len(by_origin[origin]))
    others = (f"{o}: {', '.join(keys)}" for o, keys in by_origin.items() if keys and o != usual)
    return "; ".join([usual, *others])


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text.strip(), _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: Any) -> str:
    """On one line, with long numbers grouped. The library would write neither."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, int) and abs(value) >= 10_000:
        return f"{value:_}"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").rstrip()
