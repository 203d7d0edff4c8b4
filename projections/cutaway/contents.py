"""What a cutaway shows, as plain data. It is made from a sheet alone."""

from dataclasses import dataclass, replace
from decimal import Decimal

from keelbook.domain.values.formatting import spoken
from keelbook.projections.sheet import Number, Share, Sheet, Usage

# Stats that tell a ship's size and that no refit changes, with where each outline begins.
_SIZES = {"hull_tons": (100, 1000), "scale": (3, 6), "maximum_crew": (5, 100)}


@dataclass(frozen=True)
class Compartment:
    """One part, or several that are alike."""

    parts: tuple[str, ...]
    """Their design keys. Free space has none."""
    said: str
    kind: str
    size: Number
    damage: str = ""
    """In a player's words, such as `2 of 10 damaged`."""
    damaged: Number = 0
    """How much of it is, from 0 to 1."""
    fitted: bool = True
    """False for what is no part of the design, such as a bridge that comes with the hull."""


@dataclass(frozen=True)
class Cargo:
    name: str
    tons: Number


@dataclass(frozen=True)
class Cutaway:
    ship: str
    budget: str
    """The ship's main budget, such as `tons`. Empty if its game has none."""
    used: Number
    limit: Number
    to_scale: bool
    """False if the system does not say what each part takes. All then have the size 0."""
    outline: str
    """`craft`, `ship` or `capital`, by its size."""
    compartments: tuple[Compartment, ...]
    cargo: tuple[Cargo, ...]
    hold: Number | None
    """The tons that the hold can take, where there is a limit."""
    hull_damage: tuple[str, ...]
    """Damage to what has no compartment, such as the hull itself."""
    destroyed: tuple[str, ...]


def cutaway_of(sheet: Sheet) -> Cutaway:
    budget, usage = next(iter(sheet.budgets.items()), ("", Usage(0, 0)))
    shares = list(sheet.shares)
    named = sum((Decimal(share.size) for share in shares), Decimal())
    to_scale = bool(named or (usage.limit and not usage.used))
    if named and (rest := round(Decimal(usage.used) - named, 2)) > 0:
        shares.append(Share("", "other fittings", "fitting", rest))
    if (free := round(usage.limit - max(Decimal(usage.used), named), 2)) > 0:
        shares.append(Share("", "free", "free", free))
    drawn = {share.part for share in shares}
    return Cutaway(
        ship=sheet.ship,
        budget=spoken(budget),
        used=usage.used,
        limit=usage.limit,
        to_scale=to_scale,
        outline=_outline(sheet),
        compartments=_compartments(shares, sheet),
        cargo=tuple(Cargo(lot.name, lot.tons) for lot in sheet.manifest),
        hold=sheet.hold.limit if sheet.hold else None,
        hull_damage=tuple(str(each) for each in sheet.damage if each.part not in drawn),
        destroyed=sheet.wrecks,
    )


def _outline(sheet: Sheet) -> str:
    for stat, (least_ship, least_capital) in _SIZES.items():
        if not isinstance(size := sheet.stats.get(stat, ""), str):
            return "craft" if size < least_ship else "ship" if size < least_capital else "capital"
    return "ship"


def _compartments(shares: list[Share], sheet: Sheet) -> tuple[Compartment, ...]:
    design = {each.part for each in sheet.parts}
    alike: dict[tuple[str, ...], Compartment] = {}
    for share in shares:
        hits = [each for each in sheet.damage if each.part == share.part]
        words = "; ".join(str(hit) if hit.kind else str(hit).rpartition(": ")[2] for hit in hits)
        key = (share.part.partition("#")[0], share.said, words)
        keys = (share.part,) if share.part else ()
        if first := alike.get(key):
            alike[key] = replace(first, parts=first.parts + keys, size=first.size + share.size)
        else:
            hit = sum((Decimal(each.count) / (each.of or 1) for each in hits), Decimal())
            damaged = min(Decimal(1), round(hit, 4))
            alike[key] = Compartment(
                keys, share.said, share.kind, share.size, words, damaged, share.part in design
            )
    return tuple(alike.values())
