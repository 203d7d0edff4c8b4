"""Phrases for what follows from the parts: cargo, crew, passengers, price and time."""

from collections.abc import Iterator

from keelbook.domain.systems.cepheus.usd.grammar import (
    MONEY,
    TONS,
    Discounted,
    Fact,
    Figure,
    Match,
    N,
    Phrase,
    figure,
    money,
    number,
)

_POSTS = (
    r"(?:pilot|navigator|astrogator|engineer|gunner|steward|medic|marine|scientist|officer|captain"
    r"|operator|mechanic|troop|crew|staff|administrative|technician|doctor|purser|master|support)s?"
)
_POST = rf"(?:{N} )?(?:(?!and )[a-z']{{1,20}} ){{0,2}}{_POSTS}"
_CLASS = r"(?:additional|more|high|middle|low|emergency low)"
_PASSENGERS = rf"(?:up to )?{N} (?:{_CLASS} ){{0,2}}passengers?"


def phrases() -> Iterator[Phrase]:
    yield Phrase(
        rf"cargo (?:capacity|space|hold)(?: is| of|:)? (?P<short>-)?(?P<tons>{N}) {TONS}", _cargo
    )
    yield Phrase(
        rf"({N})~{TONS} (?:of |for )?cargo(?: capacity| space| hold| bay)?"
        r"|(no) cargo(?: capacity| space| hold)?",
        figure("cargo_tons"),
    )
    yield Phrase(
        rf"crew of ({N})(?:(?::|,| \() ?(?:nobody|{_POST}(?:(?:,? and|,) {_POST}){{0,40}})\)?)?",
        figure("crew"),
    )
    yield Phrase(
        rf"(?:can (?:carry|take|accommodate) )?{_PASSENGERS}(?: or {_PASSENGERS})?"
        r"(?: at (?:double|single) occupancy)?(?: as prisoners)?"
        r"(?: in the (?:[a-z]{1,20} ){0,2}(?:cells|cabin|berths))?"
    )
    yield Phrase(r"(?:cannot|can't|can not) carry (?:any )?(?:additional )?passengers")
    yield Phrase(
        rf"(?:costs?|price)(?: is| of|:)? ({MONEY})|priced at ({MONEY})",
        lambda m: [Figure("price", money(m[1] or m[2]))],
    )
    yield Phrase(
        r"(?:including|after|with) (?:all |the )?(?:fees and )?(?:standard design )?discounts?"
        r"(?: and fees)?",
        lambda _: [Discounted()],
    )
    yield Phrase(
        rf"({N}) weeks? to (?:build|construct|complete)"
        rf"|(?:construction|build)(?: time)? (?:is|takes|of) ({N}) weeks?",
        figure("weeks"),
    )
    yield Phrase(
        rf"(?:processes|processing|refines|refining) ({N}) {TONS}(?: of (?:unrefined )?fuel)?"
        r"(?: into refined fuel)? (?:per|a|each) day",
        figure("refines_tons_per_day"),
    )
    yield Phrase(r"(?:all )?included in (?:the|its) (?:ship's )?(?:cost|price)")
    yield Phrase(r"no special features|not including (?:the )?module(?: costs?)?")
    yield Phrase(rf"if weapons are installed, [a-z ]{{1,40}} {N} gunners?")
    yield Phrase(r"\([a-z\d ]{1,60} with gunners\)")
    yield Phrase(r"(?:rests on house figures|breaks these rules): (?:[^.]|\.(?=\S)){1,4000}")


def _cargo(match: Match) -> list[Fact]:
    return [Figure("cargo_tons", number(match["tons"]) * (-1 if match["short"] else 1))]
