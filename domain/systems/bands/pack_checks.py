"""What a file of house rules must get right beyond its shape: mostly names of other rows."""

import re
from collections.abc import Iterable

from keelbook.domain.errors import BadPack, BadValue
from keelbook.domain.names import clean_name, pick
from keelbook.domain.packs import Pack
from keelbook.domain.parts.extras import CUSTOM


def check_pack(pack: Pack) -> None:
    _check_keys(pack)
    _check_rows(pack)
    _known("standard.tl", pack["standard"].text("tl"), pack["tech_levels"], "tech level")
    _known("standard.damage", pack["standard"].text("damage"), pack["damage"], "damage")
    roll = pack["roll"]
    for table, options, what in (
        ("size", pack["sizes"], "size"),
        ("size", roll["tl"], "row of roll.tl"),
        ("trait", pack["traits"], "trait"),
        ("quality", pack["qualities"], "quality"),
        ("drawback", pack["drawbacks"], "drawback"),
        ("name_column", pack["names"][11], "column of names"),
    ):
        for face in roll[table]:
            _known(f"roll.{table}.{face}", roll[table].text(face), options, what)
    for size, row in roll["tl"].rows():
        _known(f"roll.tl.{size}", size, pack["sizes"], "size")
        for face in row:
            if not row.texts(face):
                raise BadPack(f"roll.tl.{size}.{face}: needs at least one tech level.")
            for level in row.texts(face):
                _known(f"roll.tl.{size}.{face}", level, pack["tech_levels"], "tech level")


def _check_keys(pack: Pack) -> None:
    for table in ("tech_levels", "damage"):
        for key in pack[table]:
            if not re.fullmatch(r"0|[1-9][0-9]{0,2}", key):
                raise BadPack(f"{table}.{key}: a key here is a number below 1,000, such as 16.")
    for table in ("armour", "traits", "qualities", "drawbacks"):
        for key in pack[table]:
            if key == CUSTOM or not re.fullmatch(r"[^\W\d]\w*", key):
                raise BadPack(f"{table}.{key}: that name is taken or is not a word.", "Rename it.")


def _check_rows(pack: Pack) -> None:
    for name, row in pack["sizes"].rows():
        if row.whole("minimum_crew") > row.whole("maximum_crew"):
            raise BadPack(f"sizes.{name}.minimum_crew: is above maximum_crew.", "Give both.")
    steps: dict[int, str] = {}
    for name, row in pack["armour"].rows():
        if (other := steps.setdefault(row.whole("value"), name)) != name:
            raise BadPack(f"armour.{name}.value: {other} has that value too.", "Change one.")
    for face, row in pack["names"].rows():
        for column in row:
            try:
                clean_name(row.text(column), "name")
            except BadValue as error:
                raise error.within(f"names.{face}.{column}", BadPack) from None


def _known(path: str, text: str, options: Iterable[str], what: str) -> None:
    try:
        pick(text, options, what)
    except BadValue as error:
        raise error.within(path, BadPack) from None
