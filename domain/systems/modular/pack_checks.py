"""What a file of house rules must get right beyond its shape: mostly names of other rows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from keelbook.domain import limits
from keelbook.domain.errors import BadPack, BadValue, Refusal, quoted
from keelbook.domain.names import pick
from keelbook.domain.packs import Pack, Table
from keelbook.domain.parts import Catalogue, Order
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.systems.modular.catalogue import parts, spelt_out
from keelbook.domain.systems.modular.mounts import EMPTY


def check_pack(pack: Pack) -> None:
    for table in ("modules", "mounts", "weapons"):
        for name in pack[table]:
            if name in (CUSTOM, EMPTY) or not re.fullmatch(r"[^\W\d]\w*", name):
                raise BadPack(f"{table}.{name}: that name is taken or is not a word.", "Rename it.")
    for table in ("modules", "mounts"):
        for name, row in pack[table].rows():
            with _key(f"{table}.{name}.type"):
                pick(row.text("type"), pack["rates"], "type")
    for name, row in pack["mounts"].rows():
        if row.whole("weapons") > limits.INSTANCES:
            raise BadPack(f"mounts.{name}.weapons: is past the limit of {limits.INSTANCES:,}.")
    _check_roll(pack)


def _check_roll(pack: Pack) -> None:
    roll, catalogue = pack["roll"], Catalogue(pack.system, parts(pack))

    def check_orders(path: str, texts: Iterable[str]) -> None:
        with _key(path):
            for text in texts:
                order = spelt_out(pack, Order.parse(text))
                part = catalogue[order.part]
                if part.role in ("hull", "record"):
                    raise BadValue(f"{quoted(text)} is not a module.")
                part.fit({}, order)

    for table, rows in (("frame", "frames"), ("role", "roles")):
        for face in roll[table]:
            with _key(f"roll.{table}.{face}"):
                pick(roll[table].text(face), pack[rows], table)
    check_orders("roll.essentials", roll.texts("essentials"))
    with _key("roll.plants"):
        outputs = [_module(pack, name).number("generates", 0) for name in roll.texts("plants")]
        if not outputs or not all(outputs):
            raise BadValue("needs one or more modules, each of which generates power.")
    for face, quirk in pack["quirks"].rows():
        check_orders(f"quirks.{face}.modules", quirk.texts("modules"))
    for name, role in pack["roles"].rows():
        check_orders(f"roles.{name}.modules", role.texts("modules"))
        check_orders(f"roles.{name}.jump_drive", [role.text("jump_drive")])
        with _key(f"roles.{name}.spare"):
            _module(pack, role.text("spare"))
        with _key(f"roles.{name}.quarters"):
            quarters = _module(pack, role.text("quarters"))
            if not quarters.number("staterooms", 0) + quarters.number("bunks", 0):
                raise BadValue("needs a module that has staterooms or bunks.")


def _module(pack: Pack, name: str) -> Table:
    return pack["modules"][pick(name, pack["modules"], "module")]


@contextmanager
def _key(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise error.within(path, BadPack) from None
