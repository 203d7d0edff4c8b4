"""Which parts an owner's tier may hold, by a pack's `[restricted]` table."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction

from keelbook.domain.errors import BadPack, did_you_mean
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Choice, Design, Level, Several, part_name
from keelbook.domain.values.names import snake

Without = Callable[[str, str, frozenset[str]], str | None]
Lesser = Callable[[str], Iterable[Design]]


def rank(pack: Pack, tier: str) -> int:
    return pack.common.ownership.tiers.index(tier)


def strip(pack: Pack, design: Design, tier: str, without: Without, lesser: Lesser) -> Design:
    table = pack.common.restricted
    barred = [entry for entry, least in table.items() if rank(pack, least) > rank(pack, tier)]

    def lawful(parts: Design) -> bool:
        return all(_allowed(key, value, barred, without) == value for key, value in parts.items())

    allowed = {key: _allowed(key, value, barred, without) for key, value in design.items()}
    left = {key: value for key, value in allowed.items() if value is not None}
    for key in design:
        if key not in left:
            best: Design = next((parts for parts in lesser(key) if lawful(parts)), {})
            left = {**best, **left}
    return left


def _allowed(key: str, value: str, barred: list[str], without: Without) -> str | None:
    name = part_name(key)
    if name in barred:
        return None
    options = {snake(entry.partition(":")[2]) for entry in barred if entry.startswith(f"{name}:")}
    levels = [int(option) for option in options if option.isdigit()]
    if levels and re.fullmatch(r"[\d.]+", value):
        ceiling = min(levels) - 1
        return value if Fraction(value) <= ceiling else str(ceiling) if ceiling > 0 else None
    banned = frozenset(options.intersection(map(snake, re.findall(r"\w+", value))))
    return without(key, value, banned) if banned else value


def check(pack: Pack, catalogue: Catalogue) -> None:
    """Refuse a restriction that could never apply, since it is most likely misspelt."""
    tiers = pack.common.ownership.tiers
    parts = {part.name: part for part in catalogue if not part.required}
    for entry in pack.common.restricted:
        name, _, option = entry.partition(":")
        if name not in parts:
            raise BadPack(f"restricted.{entry}: no part that can go.", did_you_mean(name, parts))
        if pack.common.restricted[entry] not in tiers:
            raise BadPack(f"restricted.{entry}: needs one of {', '.join(tiers)}.")
        match parts[name]:
            case Level():
                known = [option] if option.isdigit() else []
            case Choice(options=options):
                known = list(options)
            case Several(vocabulary=vocabulary):
                known = [word for group in vocabulary.values() for word in group]
        if option and snake(option) not in map(snake, known):
            raise BadPack(f"restricted.{entry}: no such option.", did_you_mean(option, known))
