"""Reading a file of house rules into a pack that is known to work."""

import re
from collections.abc import Sequence
from typing import Any

from keelbook.domain import limits
from keelbook.domain.errors import BadPack, Command, Refusal, did_you_mean, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.packs.overlay import as_file, is_own_game, lay_over, with_file
from keelbook.domain.packs.reading import check_typos
from keelbook.domain.packs.table import leaves, merged
from keelbook.domain.parts import Order, restrictions
from keelbook.domain.rules.registry import get_system
from keelbook.domain.system import System
from keelbook.domain.values.documents import Document, parse_toml
from keelbook.domain.values.names import clean_text, snake


def house_pack(system: System, text: str, source: str = "The house rules") -> Pack:
    """The system's own pack with `text` laid over it. `source` names the file in errors."""
    try:
        rules = parse_toml(text, source)
    except Refusal as error:
        raise BadPack(error.cause + _faulty_line(text, error.cause), *error.remedy) from None
    if system.pack.example and not rules.keys() - {"pack"}:
        raise BadPack(
            f"{source} holds no game, so the example game would stand in for it.",
            "Write your hulls and parts in it, and name it once with ",
            Command("use_rules", system.name, "FILE"),
            ".",
        )
    return house_pack_from(system, rules, source)


def house_pack_from(
    system: System, document: Document, source: str = "The house rules", base: Pack | None = None
) -> Pack:
    """The system's own pack, or `base`, with a parsed table of house rules laid over it."""
    try:
        pack = lay_over(base, document) if base else with_file(system.pack, document)
        system.check_pack(pack)
        _check_tiers(pack)
        _check_funding(pack)
        _check_part_names(system, pack)
        _check_classes(system, pack)
        restrictions.check(pack, system.catalogue(pack, {}))
        # A game's names owe nothing to those of the example that it replaces.
        replaced = () if base or not is_own_game(system.pack, pack) else pack.example
        check_typos((base or system.pack).data | {t: {} for t in replaced}, pack.data)
    except Refusal as error:
        raise error.within(source, BadPack) from None
    return pack


def with_settings(system: System, base: Pack, settings: Sequence[str]) -> Pack:
    """House rules without a file: each is `KEY=VALUE`, and a list is written as in TOML."""
    document: Document = {}
    figures = {snake(path): value for path, value in leaves(base.data)}
    for setting in settings:
        key, _, text = (part.strip() for part in clean_text(setting, "setting").partition("="))
        if "." not in key or not text:
            raise BadPack(
                f"Cannot read the setting {quoted(setting)}.",
                "Write KEY=VALUE, such as retrofit.terms=graded.",
            )
        if isinstance(figures.get(snake(whole := key.rpartition(".")[0])), list):
            raise BadPack(f"{whole}: is a list, which is one figure.", "Set the whole of it.")
        value: Any = parse_toml(f"value = {text}", key)["value"] if text[0] in "[{\"'" else text
        for name in reversed(key.split(".", limits.NESTING)):
            value = {name: value}
        document = merged(document, value)
    if "overrides" in base.meta:
        document = merged({"pack": {"title": base.meta["title"]}}, document)
    return house_pack_from(system, document, "The setting", base)


def changed_figures(pack: Pack) -> Document:
    """The house rules that give `pack` from the built-in one: empty for that one itself."""
    return as_file(get_system(pack.system).pack, pack)


def _faulty_line(text: str, message: str) -> str:
    """TOML's own errors give a line's number, but neither its key nor the usual cause."""
    place = re.search(r"at line (\d+)", message)
    if not place and "at end of document" not in message:
        return ""
    line = (text.split("\n")[int(place[1]) - 1] if place else text.rpartition("\n")[2]).strip()
    unquoted = re.search(r"(?i)=\s*([km]?cr|[\d.]+(,\d|\s*[a-z%]))", line)
    hint = ' Put an amount with commas or a unit in quotes: "Cr1,500".' if unquoted else ""
    return f" The line is {quoted(line)}.{hint}"


def _check_tiers(pack: Pack) -> None:
    tiers, restricted = pack.common.ownership.tiers, pack.common.restricted
    if not tiers or "" in tiers or len(set(tiers)) < len(tiers):
        raise BadPack("ownership.tiers: needs at least one tier, each with a name of its own.")
    if "ownership.tiers" not in pack.meta.get("overrides", ()):
        return
    for tier in restricted.values():
        if tier not in tiers:
            entries = ", ".join(entry for entry in restricted if restricted[entry] == tier)
            raise BadPack(
                f"ownership.tiers: lacks {quoted(tier)}.",
                f"Put it back, or give each of these another tier under [restricted]: {entries}.",
            )


def _check_funding(pack: Pack) -> None:
    for model, terms in pack.common.funding.items():
        off = terms.down_percent / 20 * terms.months_off_per_fifth_down
        if 0 < terms.months < off + 1 and off:
            raise BadPack(
                f"funding.{model}.months: down_percent and months_off_per_fifth_down leave no"
                " month to pay.",
                "Lower either.",
            )


def _check_part_names(system: System, pack: Pack) -> None:
    """A new part must answer to its name, and take no other part's."""
    names = [part.name for part in system.catalogue(pack, {})]
    for name in pack.common.parts:
        if ":" in name or names.count(name) > 1:
            raise BadPack(f"parts.{name}: that name is taken or holds a colon.", "Choose another.")
        if not _answers_to(system, pack, name):
            raise BadPack(f"parts.{name}: that name is read as another part.", "Choose another.")
    if twice := [name for name in names if names.count(name) > 1]:
        raise BadPack(f"{twice[0]}: two parts have that name.", "Rename the new one.")


def _answers_to(system: System, pack: Pack, name: str) -> bool:
    try:
        return list(system.expand(pack, Order(name))) == [Order(name)]
    except Refusal:
        return False


def _check_classes(system: System, pack: Pack) -> None:
    parts, classes = {part.name: part for part in system.catalogue(pack, {})}, pack.common.classes
    for name in (*classes.supplies, *classes.paper, *classes.major):
        if name not in parts:
            raise BadPack(f"classes: there is no part {quoted(name)}.", did_you_mean(name, parts))
