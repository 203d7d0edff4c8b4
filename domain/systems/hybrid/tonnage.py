"""The budget of tons: what takes space, and the hold that is left."""

from fractions import Fraction

from keelbook.domain.amounts import Exact, plain, round_up
from keelbook.domain.packs import Origin
from keelbook.domain.parts import Design, extras
from keelbook.domain.systems.hybrid.wording import tons_text
from keelbook.domain.worksheet import Worksheet

TONS = "tons"


def typeable(tons: Exact) -> str:
    """Tons to suggest in a command: rounded up to the hundredths that parts accept."""
    return plain(round_up(tons, Fraction(1, 100)))


def occupy(
    sheet: Worksheet,
    part: str,
    label: str,
    tons: Exact,
    cost: Exact,
    *,
    rule: str,
    arithmetic: str,
    origin: Origin = "stated",
) -> None:
    """Bill something and take its tons from the hull."""
    sheet.charge(
        part, f"{label} ({tons_text(tons)})", cost, rule=rule, arithmetic=arithmetic, origin=origin
    )
    sheet.use(TONS, tons)


def fill_with_cargo(sheet: Worksheet, design: Design, hull_tons: int) -> Exact:
    """Add the table's own parts, and return the tons that remain for cargo."""
    for extra in extras(sheet.pack, design):
        sheet.charge_extra(extra)
        sheet.use(TONS, extra.size)
    sheet.limit(TONS, hull_tons)
    left = hull_tons - sheet.used(TONS)
    if left < 0:
        sheet.violate(
            "tonnage",
            f"parts take {tons_text(sheet.used(TONS))} of a {hull_tons:,}-ton hull:"
            f" remove {tons_text(-left)}, or build a larger hull",
            excess=-left,
        )
    sheet.stat("cargo_tons", max(left, 0))
    return max(left, 0)
