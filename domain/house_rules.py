"""Reading a file of house rules into a pack that is known to work."""

from keelbook.domain import restrictions
from keelbook.domain.documents import Document, parse_toml
from keelbook.domain.errors import BadPack, Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.packs.overlay import changes_from, lay_over
from keelbook.domain.packs.slips import check_slips
from keelbook.domain.parts import Catalogue
from keelbook.domain.parts.extras import CUSTOM
from keelbook.domain.system import System
from keelbook.domain.systems import get_system


def house_pack(system: System, text: str, source: str = "The house rules") -> Pack:
    """The system's own pack with `text` laid over it. `source` names the file in errors."""
    try:
        rules = parse_toml(text, source)
    except Refusal as error:
        raise BadPack(str(error)) from None
    return house_pack_from(system, rules, source)


def house_pack_from(system: System, document: Document, source: str = "The house rules") -> Pack:
    """The system's own pack with a parsed table of house rules laid over it."""
    try:
        pack = lay_over(system.pack, document)
        system.check_pack(pack)
        listed = Catalogue(system.name, system.parts(pack, {}))
        names = [part.name for part in listed]
        for name in pack["parts"]:
            if name == CUSTOM or ":" in name or name in names:
                raise BadPack(f"parts.{name}: that name is taken or holds a colon. Choose another.")
        if twice := [name for name in names if names.count(name) > 1]:
            raise BadPack(f"{twice[0]}: two parts have that name. Rename the new one.")
        restrictions.check(pack, system.catalogue(pack, {}))
        check_slips(system.pack.data, pack.data)
    except Refusal as error:
        raise BadPack(f"{source}: {error}") from None
    return pack


def changed_figures(pack: Pack) -> Document:
    """The house rules that give `pack` from the built-in one: empty for that one itself."""
    return changes_from(get_system(pack.system).pack, pack)
