"""Phrases for the ship as a whole: hull, engines, computer, sensors and printed totals."""

import re
from collections.abc import Iterator

from keelbook.domain.amounts import plain
from keelbook.domain.packs import Pack
from keelbook.domain.parts import DESTROYED, Order
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.part_text import drive_letters
from keelbook.domain.systems.cepheus.usd.grammar import (
    MONEY,
    TONS,
    Discounted,
    Fact,
    Figure,
    Match,
    N,
    Names,
    Phrase,
    counted,
    figure,
    money,
    number,
    whole,
)
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import ALIASES
from keelbook.domain.values.names import snake

_SPARE = r"(?:an? )?(?P<spare>(?:spare|back~up|redundant) )?"


def frame_phrases(pack: Pack) -> Iterator[Phrase]:
    for group in (_hull, _engines, _command):
        yield from group(figures_of(pack))


def shapes(figures: CepheusFigures) -> Names:
    return Names.of(figures.configurations, standard=["unstreamlined", "non_streamlined"])


def _hull(figures: CepheusFigures) -> Iterator[Phrase]:
    shape = shapes(figures)
    for pattern in (
        rf"(?:hull|configuration) is (?:of )?(?:an? )?({shape})(?: configuration)?",
        rf"({shape}) (?:hull(?: configuration)?|configuration)",
        rf"is ({shape})",
    ):
        yield Phrase(pattern, lambda m: [Order("configuration", shape[m[1]])])
    kinds = Names.of(
        figures.armour.types, titanium_steel=["titanium"], bonded_superdense=["superdense"]
    )

    def armour(match: Match) -> list[Fact]:
        points = counted("armour", whole(match["points"]))
        if not match["kind"]:
            return [*points, "The paragraph does not say what the armour is: the default stands."]
        return [Order("armour_type", kinds[match["kind"]]), *points]

    kind, points = rf"(?P<kind>{kinds})", rf"(?P<points>{N})"
    yield Phrase(rf"{kind}(?: armou?r)? \((?:armou?r )?{points}(?: points?)?[.,]?\)", armour)
    yield Phrase(rf"{points} points? of (?={kinds}|armo){kind}?(?: ?armou?r)?", armour)
    yield Phrase(r"no (?:additional |extra )?armou?r|unarmou?red")
    coats = Names.of(figures.armour.options)
    yield Phrase(rf"({coats})(?: coating| hull)?", lambda m: [Order(coats[m[1]], "yes")])
    yield Phrase(r"that absorbs radar and lidar(?: beams)?|disguises heat emissions")
    yield Phrase(rf"({N}) Hull(?: points?)?", figure("hull_points"))
    yield Phrase(rf"({N}) Structure(?: points?)?", figure("structure_points"))
    yield Phrase(r"(?:TL|tech level)~(\d{1,2})(?= (?:design|ship|vessel)|[.,)]|$)", _tech_level)
    yield Phrase(r"in keeping with")


def _tech_level(match: Match) -> list[Fact]:
    return [Order("tech_level", str(int(match[1])))]


def _engines(figures: CepheusFigures) -> Iterator[Phrase]:
    drives, plants = Names.of(figures.alternative_drives), Names.of(figures.alternative_plants)
    thrusters = Names({"": ["manoeuvre_drive", "m_drive"]})
    for engine, noun, kind_part, kinds in (
        ("jump_drive", rf"(?:(?P<kind>{drives})|j)~drive", "drive_type", drives),
        ("manoeuvre_drive", rf"(?P<kind>){thrusters}", "", drives),
        (
            "power_plant",
            rf"(?:(?P<kind>{plants}) (?:power~)?|power~|p-)plant",
            "plant_type",
            plants,
        ),
    ):
        yield from _engine(engine, noun, drive_letters(figures, engine), kind_part, kinds)
    yield Phrase(rf"no (?:{drives}~)?drives?")
    yield Phrase(rf"{drives}~(\d)", figure("jump"))
    yield Phrase(
        r"(?:acceleration of )?(\d{1,2})~G(?: (?:of )?(?:acceleration|thrust))?|thrust~(\d{1,2})",
        figure("thrust"),
    )
    yield Phrase(
        rf"fuel (?:tankage|tanks?|capacity)(?: of| is| holds?|:)? ({N}) {TONS}"
        rf"|({N})~{TONS} (?:of )?fuel(?: tankage| tanks?)?(?!~(?:proc|scoop|purif))",
        lambda m: [Order("fuel_tons", plain(tons))] if (tons := number(m[1] or m[2])) else [],
    )
    yield Phrase(
        rf"power~plant for ({N}) weeks?|({N}) weeks? of (?:power(?:~plant)?(?: operations?)?"
        r"|operations?)",
        figure("fuel_weeks"),
    )
    yield Phrase(r"supports the power~plant(?! for)")
    yield Phrase(rf"({N}) {drives}~\d jumps?", lambda m: [Figure("jumps", whole(m[1]))])


def _engine(
    engine: str, noun: str, letters: tuple[str, ...], kind_part: str, kinds: Names
) -> Iterator[Phrase]:
    spelt = {snake(letter): letter for letter in letters}
    letter = f"(?P<letter>{'|'.join(map(re.escape, letters))})"

    def says(match: Match) -> Iterator[Fact]:
        yield _one_or_spare(match, engine, spelt.get(snake(match["letter"]), match["letter"]))
        if match["kind"] and kinds[match["kind"]] != DEFAULTS[kind_part]:
            yield Order(kind_part, kinds[match["kind"]])

    def run_together(match: Match) -> list[Fact]:
        return [*says(match), f'"{match[0]}" was read as the letter {match["letter"].upper()}.']

    yield Phrase(rf"{_SPARE}{noun}[ -](?:(?:type|class|code|model)~)?{letter}", says)
    yield Phrase(rf"{_SPARE}{noun} \({letter}\)", says)
    yield Phrase(rf"{_SPARE}(?:type|class|code|model)~{letter} {noun}", says)
    yield Phrase(rf"{_SPARE}{noun}{letter}(?:and)?", run_together)


def _one_or_spare(match: Match, part: str, value: str) -> Order:
    return Order("spare", f"{part}:{value}") if match["spare"] else Order(part, value)


def _command(figures: CepheusFigures) -> Iterator[Phrase]:
    options = Names.of(figures.computers.options, **ALIASES)
    model = rf"model[ /-]?(?P<model>\d{{1,2}})(?P<options>(?:[ /]?{options}){{0,4}})"

    def computer(match: Match) -> list[Fact]:
        named = options.within(f"{match['options']} {match['before'] or ''}")
        return [_one_or_spare(match, "computer", match["model"]), *(Order(n, "yes") for n in named)]

    yield Phrase(rf"{_SPARE}(?P<before>{options} )?(?:computer )?{model}(?: computer)?", computer)
    yield Phrase(r"(?:spare|back~up) computer (\d{1,2})", lambda m: [_spare(f"computer:{m[1]}")])
    yield Phrase(r"(?:spare|back~up) bridge", lambda _: [_spare("bridge")])
    yield Phrase(
        r"(?:adjacent|next) to the (?:bridge|cockpit)|(?:a|the) bridge|(?:its|no) computer"
    )
    suites = Names.of(figures.electronics)
    noun = r"(?:sensors?|electronics)(?: suite| package)?"

    def sensors(match: Match) -> list[Fact]:
        return [_one_or_spare(match, "electronics", suites[match["suite"]])]

    yield Phrase(rf"{_SPARE}(?P<suite>{suites}) {noun}", sensors)
    yield Phrase(rf"{_SPARE}{noun} (?:are |is )?(?P<suite>{suites})", sensors)
    yield Phrase(
        r"\((?:DM ?|(?=[+-]))([+-]?\d)[.,]?\)", lambda m: [Figure("sensors_dm", int(m[1]))]
    )
    yield Phrase("no working sensors", lambda _: [Order("electronics", DESTROYED)])
    programs = Names.of(figures.software)
    yield Phrase(
        rf"(?:TL~\d{{1,2}} )?({programs})[ /-](\d{{1,3}})(?: software| program)?",
        lambda m: counted(programs[m[1]], int(m[2])),
    )
    yield Phrase(
        rf"({N})~(?:man|seat|person) (cockpit|control cabin)",
        lambda m: [Order("controls", f"{snake(m[2])}_{whole(m[1])}")],
    )


def _spare(value: str) -> Order:
    return Order("spare", value)


_POSTS = (
    r"(?:pilot|navigator|astrogator|engineer|gunner|steward|medic|marine|scientist|officer|captain"
    r"|operator|mechanic|troop|crew|staff|administrative|technician|doctor|purser|master|support)s?"
)
_POST = rf"(?:{N} )?(?:(?!and )[a-z']{{1,20}} ){{0,2}}{_POSTS}"
_CLASS = r"(?:additional|more|high|middle|low|emergency low)"
_PASSENGERS = rf"(?:up to )?{N} (?:{_CLASS} ){{0,2}}passengers?"


def total_phrases() -> Iterator[Phrase]:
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
