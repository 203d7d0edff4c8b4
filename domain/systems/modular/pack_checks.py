"""What a file of house rules must get right beyond its shape: mostly names of other rows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from keelbook.domain import limits
from keelbook.domain.errors import BadPack, BadValue, Refusal, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Order
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.systems.modular.catalogue import EMPTY, parts, spelt_out
from keelbook.domain.systems.modular.figures import ModularFigures, ModuleRow
from keelbook.domain.values.names import pick


def check_pack(pack: Pack) -> None:
    figures = pack.read(ModularFigures)
    fitted = (("modules", figures.modules), ("mounts", figures.mounts))
    for table, names in (*fitted, ("weapons", figures.weapons)):
        for name in names:
            if name in (CUSTOM, EMPTY) or not re.fullmatch(r"[^\W\d]\w*", name):
                raise BadPack(f"{table}.{name}: that name is taken or is not a word.", "Rename it.")
    for table, rows in fitted:
        for name, row in rows.items():
            with _key(f"{table}.{name}.type"):
                pick(row.type, figures.rates, "type")
    for name, row in figures.mounts.items():
        if row.weapons > limits.INSTANCES:
            raise BadPack(
                f"mounts.{name}.weapons: is past the limit of {limits.INSTANCES:,}.", "Use fewer."
            )
    _check_roll(pack, figures)


def _check_roll(pack: Pack, figures: ModularFigures) -> None:
    roll, catalogue = figures.roll, Catalogue(pack.system, parts(pack))

    def check_orders(path: str, texts: Iterable[str]) -> None:
        with _key(path):
            for text in texts:
                order = spelt_out(pack, Order.parse(text))
                part = catalogue[order.part]
                if part.role in ("hull", "record"):
                    raise BadValue(f"{quoted(text)} is not a module.")
                part.fit({}, order)

    for table, faces, rows in (
        ("frame", roll.frame, figures.frames),
        ("role", roll.role, figures.roles),
    ):
        for face, name in faces.items():
            with _key(f"roll.{table}.{face}"):
                pick(name, rows, table)
    check_orders("roll.essentials", roll.essentials)
    with _key("roll.plants"):
        outputs = [_module(figures, name).generates for name in roll.plants]
        if not outputs or not all(outputs):
            raise BadValue("needs one or more modules, each of which generates power.")
    for face, quirk in figures.quirks.items():
        check_orders(f"quirks.{face}.modules", quirk.modules)
    for name, role in figures.roles.items():
        check_orders(f"roles.{name}.modules", role.modules)
        check_orders(f"roles.{name}.jump_drive", [role.jump_drive])
        with _key(f"roles.{name}.spare"):
            _module(figures, role.spare)
        with _key(f"roles.{name}.quarters"):
            quarters = _module(figures, role.quarters)
            if not quarters.beds:
                raise BadValue("needs a module that has staterooms or bunks.")


def _module(figures: ModularFigures, name: str) -> ModuleRow:
    return figures.modules[pick(name, figures.modules, "module")]


@contextmanager
def _key(path: str) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise error.within(path, BadPack) from None
