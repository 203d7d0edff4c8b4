"""What a schema cannot see in house rules: keys that are numbers, and tables that must agree."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from keelbook.domain.errors import BadPack, did_you_mean
from keelbook.domain.names import snake
from keelbook.domain.packs import Pack
from keelbook.domain.packs.paths import leaves
from keelbook.domain.systems.cepheus.design_file.layout import COUNTED, members


def check(pack: Pack) -> None:
    small = pack["small_craft"]
    for path, _ in leaves(pack.data):
        if ":" in path and not path.startswith("restricted."):
            raise BadPack(f"{path}: a name cannot hold a colon.", "Rename it.")
    _sizes("hulls", pack["hulls"])
    _sizes("small_craft.hulls", small["hulls"])
    _sizes("bridge.bands", (size for size in pack["bridge"]["bands"] if size != "0"))
    _distinct("hulls", "a ship and a small craft", pack["hulls"], small["hulls"])
    _distinct("drives", "a ship and a small craft", pack["drives"], small["drives"])
    turret_words = (pack[table] for table in ("turrets", "turret_options", "turret_weapons"))
    _distinct("turrets", "two of mount, option and weapon", *turret_words)
    _among("hyperspace_portal_tons", pack["hyperspace_portal_tons"], pack["drives"])
    _among("small_craft.energy_weapons", small["energy_weapons"], small["drives"])
    _among("small_craft.armour_caps", small["armour_caps"], pack["armour"]["types"])
    _among("small_craft.forbidden_bays", small.texts("forbidden_bays"), pack["bays"])
    performance = {f"performance.{name}": table for name, table in pack["performance"].rows()}
    for path, table in (performance | {"small_craft.performance": small["performance"]}).items():
        letters = [letter for letter in table if letter != "hull_tons"]
        _among(path, letters, pack["drives"] if path in performance else small["drives"])
        for letter in letters:
            if len(table.numbers(letter)) != (columns := len(table.numbers("hull_tons"))):
                raise BadPack(f"{path}.{letter}: needs {columns} ratings, one for each hull_tons.")
    for section in COUNTED:
        if section != "hangars" and "custom" in pack[section]:
            raise BadPack(f"{section}.custom: that name is taken.", "Choose another.")
    for name in members(pack, "hangars"):
        for figures in (("tons", "hull_tons_percent"), ("cost", "cost_per_ton")):
            if not any(figure in pack["hangars"][name] for figure in figures):
                raise BadPack(f"hangars.{name}: a new entry needs {' or '.join(figures)}.")


def _sizes(path: str, keys: Iterable[str]) -> None:
    for key in keys:
        if not re.fullmatch(r"[1-9][0-9]{0,8}", key):
            raise BadPack(f"{path}.{key}: the key must be a hull's tons in digits, such as 150.")


def _distinct(path: str, uses: str, *tables: Iterable[str]) -> None:
    for key, times in Counter(snake(key) for table in tables for key in table).items():
        if times > 1:
            raise BadPack(f"{path}.{key}: one name cannot stand for {uses}.", "Choose another.")


def _among(path: str, keys: Iterable[str], known: Iterable[str]) -> None:
    names: Collection[str] = list(known)
    for key in keys:
        if key not in names:
            hint = did_you_mean(key, names) or f" Choose from {', '.join(names)}."
            raise BadPack(f"{path}.{key}: the pack has no such entry.", hint)
