"""What a schema cannot see in house rules: keys that are numbers, and tables that must agree."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from keelbook.domain.errors import BadPack, did_you_mean
from keelbook.domain.packs import Pack
from keelbook.domain.packs.table import leaves
from keelbook.domain.systems.cepheus.battle import LOCATIONS
from keelbook.domain.systems.cepheus.design_file import COUNTED
from keelbook.domain.systems.cepheus.figures import Battle, figures_of
from keelbook.domain.values.names import snake

_MOST_ROLLED = 20


def check(pack: Pack) -> None:
    figures = figures_of(pack)
    small = figures.small_craft
    for path, _ in leaves(pack.data):
        if ":" in path and not path.startswith("restricted."):
            raise BadPack(f"{path}: a name cannot hold a colon.", "Rename it.")
    _sizes("hulls", figures.hulls)
    _sizes("small_craft.hulls", small.hulls)
    _sizes("bridge.bands", (size for size in figures.bridge.bands if size != "0"))
    _distinct("hulls", "a ship and a small craft", figures.hulls, small.hulls)
    _distinct("drives", "a ship and a small craft", figures.drives, small.drives)
    turret_words = (figures.turrets, figures.turret_options, figures.turret_weapons)
    _distinct("turrets", "two of mount, option and weapon", *turret_words)
    _among("hyperspace_portal_tons", figures.hyperspace_portal_tons, figures.drives)
    _among("small_craft.energy_weapons", small.energy_weapons, small.drives)
    _among("small_craft.armour_caps", small.armour_caps, figures.armour.types)
    _among("small_craft.forbidden_bays", small.forbidden_bays, figures.bays)
    performance = {f"performance.{name}": table for name, table in figures.performance.items()}
    for path, table in (performance | {"small_craft.performance": small.performance}).items():
        letters = list(table)
        _among(path, letters, figures.drives if path in performance else small.drives)
        for letter in letters:
            if len(table[letter]) != (columns := len(table.hull_tons)):
                raise BadPack(f"{path}.{letter}: needs {columns} ratings, one for each hull_tons.")
    _check_battle(figures.battle)
    for section in COUNTED:
        if "custom" in figures.counted[section]:
            raise BadPack(f"{section}.custom: that name is taken.", "Choose another.")
    for name, hangar in figures.hangars.items():
        for either in (("tons", "hull_tons_percent"), ("cost", "cost_per_ton")):
            if not any(figure in hangar.given for figure in either):
                raise BadPack(f"hangars.{name}: a new entry needs {' or '.join(either)}.")


def _check_battle(battle: Battle) -> None:
    columns = battle.locations.external, battle.locations.internal, battle.locations.small_craft
    for name, column in zip(("external", "internal", "small_craft"), columns, strict=True):
        _for_2d6(f"battle.locations.{name}", column)
        _among(f"battle.locations.{name}", column, LOCATIONS)
    _for_2d6("battle.crew.dice", battle.crew.dice)
    rolled = {f"battle.hits.{top}": hits for top, hits in battle.hits.items()}
    for path, counts in (rolled | {"battle.crew.dice": battle.crew.dice}).items():
        if max([len(counts), *counts]) > _MOST_ROLLED:
            raise BadPack(f"{path}: {_MOST_ROLLED} is the most, of entries and in each.")


def _for_2d6(path: str, column: Collection[object]) -> None:
    if len(column) != len(range(2, 13)):
        raise BadPack(f"{path}: needs 11 entries, one for each roll from 2 to 12.")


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
