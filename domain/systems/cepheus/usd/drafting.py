"""Finding each ship's paragraph in copied text, and making a draft of it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keelbook.domain import limits
from keelbook.domain.amounts import grouped
from keelbook.domain.assessment import Assessment, Draft
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Order
from keelbook.domain.rules.planning import plan
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.hull import hull_for
from keelbook.domain.systems.cepheus.usd.clauses import Clauses, ParagraphFacts, quotable
from keelbook.domain.systems.cepheus.usd.grammar import TONS, N, Phrase, compiled, number
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import listed, many, spoken
from keelbook.domain.values.documents import naming
from keelbook.domain.values.names import label_key

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | {"\u2014": ", "}
)
_OPENING = compiled(
    r"\b(?:us(?:ing|es)|utili[sz](?:ing|es)|(?:built|based|constructed) (?:on|upon|around|with)"
    rf"|has|with) an? (?P<before>[a-z]{{4,20}},? )??(?P<tons>{N})~{TONS},?"
    r" (?P<after>[a-z]{4,20} )?hull\b".replace(" ", r"\s{1,2}")
)
_BREAK = re.compile(r"\n|[.!?]\)? ")
_STOP_INSIDE = re.compile(r"""([.!?])([)"']{1,3})(?= [A-Z(]|$)""")
"""A sentence may end inside its brackets or quotation marks."""
_TRAILER = re.compile(r"\n#|\bto\s(?:build|construct)\.\n\n")


@dataclass(frozen=True)
class Paragraph:
    heading: str
    lead: str
    """What stands in the first sentence before the hull, as in `The Heron is`."""
    tons: str
    shape: str
    body: str
    """All that follows the hull."""
    around: tuple[str, ...]
    """Text beside it that belongs to no ship."""


def paragraphs(text: str) -> list[Paragraph]:
    text = _tidied(text)
    openings = list(_OPENING.finditer(text))
    if not openings:
        return []
    starts = [0, *(opening.end() for opening in openings)]
    gaps = [
        _split_ships(text[start : opening.start()], opening[0][0].isupper())
        for start, opening in zip(starts, openings, strict=False)
    ]
    bodies = [*(before for before, _, _ in gaps[1:]), text[starts[-1] :]]
    found: list[Paragraph] = []
    for opening, (before, heading, lead), rest in zip(openings, gaps, bodies, strict=True):
        trailer = _TRAILER.search(rest)
        end = trailer.end() if trailer else len(rest)
        around = map(_line, ("" if found else before, rest[end:]))
        shape = _line(f"{opening['before'] or ''} {opening['after'] or ''}".replace(",", ""))
        fields = map(_line, (heading, lead, opening["tons"], shape, rest[:end]))
        heading, lead, tons, shape, body = fields
        body = _STOP_INSIDE.sub(r"\2\1", body)
        found.append(Paragraph(heading, lead, tons, shape, body, tuple(filter(None, around))))
    return found


def _tidied(text: str) -> str:
    """Without ligatures, emphasis, control characters or words broken over lines."""
    # By the character: normalising a long run of accents as a whole is quadratic.
    text = text.translate({ord(letter): _plain(letter) for letter in set(text)} | {13: "\r"})
    lines = (" ".join(line.split()).lstrip("> ") for line in text.splitlines())
    text = "\n".join(line for line in lines if not re.fullmatch(r"[-=_]{3,}|```\w*", line))
    text = re.sub(r"\n{3,}", "\n\n", text)
    text = re.sub(r"\xad\s{0,2}|\*|(?<!\w)_{1,3}|_{1,3}(?!\w)", "", text)
    text = re.sub(r"(?<=[A-Za-z])-(?:\n\n?| (?!and |or ))(?=[a-z])", "", text)
    return re.sub(r"(?<=\w[-/])\n\n?", "", text)


def _plain(letter: str) -> str:
    if letter.isspace() or letter == "\xad":
        return letter
    if unicodedata.category(letter) in ("Cc", "Cf", "Cs"):
        return ""
    # A fraction or a footnote's mark must not run into the number before it.
    kept = unicodedata.category(letter) == "No"
    return letter if kept else unicodedata.normalize("NFKC", letter).translate(_PLAIN)


def _split_ships(gap: str, opens_sentence: bool) -> tuple[str, str, str]:
    """Split the text between two hulls into one ship's end and the next's heading and lead."""
    gap, lead = (gap, "") if opens_sentence else _last(gap.rstrip())
    before, heading = _last(gap.rstrip())
    ends_sentence = heading.endswith((".", ".)")) and not heading.startswith("#")
    return (gap, "", lead) if ends_sentence else (before, heading, lead)


def _last(text: str) -> tuple[str, str]:
    """Split off the last line or sentence, if it is short enough to hold a name."""
    line = text.rfind("\n") + 1
    breaks = [] if text.startswith("#", line) else _BREAK.finditer(text, line)
    start = max((found.end() for found in breaks), default=line)
    return (text[:start], text[start:]) if len(text) - start <= limits.NAME_LENGTH else (text, "")


def _line(text: str) -> str:
    return " ".join(text.split()).strip("# ")


_TECH_LEVEL = compiled(r"\(?\b(?:TL|tech level)~(\d{1,2})\b\)?")
_POINTS = re.compile(r"(?:\(([^()]{0,300})\))?,? ?")
_PLAIN_NAME = re.compile(
    r"(?:the )?(?P<name>.{1,200}?) is a (?:TL(?P<level>\d{1,9}) )?"
    r"(?:starship|system ship|small craft)\.(?= |$)"
)
_WORD = r"[^\sa-z,;:()][^\s,;:()]{0,40}(?<!\.)"
_NAME = re.compile(rf"(?:[Tt]h(?:e|is) )?({_WORD}(?: (?:of |the ){{0,2}}{_WORD}){{0,7}})")
_PARTS_FOLLOW = compiled(r" ?(?:[.,]|(?:and|mounts|has|carries|is (?:equipped|armed|fitted))\b)")
_SENTENCE_END = re.compile(r"[.!?](?= |$)|$")
_EXPECTED = ("manoeuvre_drive", "power_plant", "fuel_tons", "computer", "tech_level")
_PRICED_AS = {"standard_design": "a standard design", "architect_fee": "a new design with its fee"}


def draft(system: System, pack: Pack, phrases: Sequence[Phrase], paragraph: Paragraph) -> Draft:
    reading = ParagraphFacts(system.catalogue(pack, {}))
    clauses = Clauses(phrases, reading)
    name, rest = _opening(paragraph, reading, clauses)
    with naming(name or "A ship with no name"):
        hull, remarks = hull_for(pack, number(paragraph.tons))
        reading.take([Order("hull_tons", str(hull)), *remarks])
        if paragraph.shape:
            clauses.read(f"{paragraph.shape} hull")
        clauses.read(rest)
        design = plan(system, pack, {}, reading.orders()).design
        assessment = _settle_price(system, pack, design, reading)
    for text in paragraph.around:
        reading.skip(text)
    remarks = [*reading.remarks, *_left_out(pack, reading, assessment)]
    return Draft(name, reading.orders(), tuple(remarks), reading.printed, tuple(reading.unread))


def _opening(paragraph: Paragraph, reading: ParagraphFacts, clauses: Clauses) -> tuple[str, str]:
    """Read the heading and the first sentence. Gives the ship's name, and the text after them."""
    points = _POINTS.match(paragraph.body)
    assert points, "Every part of the pattern is optional."
    clauses.read(points[1] or "")
    rest, name = paragraph.body[points.end() :], ""
    levels = _TECH_LEVEL.findall(paragraph.heading)
    if paragraph.lead:
        named = _NAME.match(paragraph.lead)
        name = named[1] if named else ""
        rest = f"{paragraph.lead[named.end() if named else 0 :].strip()}. {rest}"
    elif plain := _PLAIN_NAME.match(rest):
        name, rest = plain["name"], rest[plain.end() :]
        levels += filter(None, [plain["level"]])
    elif not _PARTS_FOLLOW.match(rest) and (named := _NAME.match(rest)):
        name, rest = named[1], rest[named.end() :]
    if not paragraph.lead and not plain and not _PARTS_FOLLOW.match(rest):
        end = next(_SENTENCE_END.finditer(rest)).start()
        purpose, rest = quotable(rest[:end]), rest[end:]
        levels += re.findall(r"^is an? TL[ -]?(\d{1,2})\b", purpose)
        reading.remarks += [f'Taken as its purpose, and not as parts: "{purpose}".'] * bool(purpose)
    for level in levels:
        try:
            reading.take([Order("tech_level", str(int(level)))])
        except Refusal:
            reading.skip(f"TL{level}")
    title = " ".join(_TECH_LEVEL.sub(" ", paragraph.heading).split()).strip(" ,:-")
    # A heading that shares nothing with the paragraph may be a chapter's.
    if title and (label_key(name) in label_key(title) or _TECH_LEVEL.search(paragraph.heading)):
        name = title
    else:
        reading.skip(title)
    return name[: limits.NAME_LENGTH], rest


def _settle_price(
    system: System, pack: Pack, design: Design, reading: ParagraphFacts
) -> Assessment:
    """No field gives the discount or the architect's fee, but the price may tell."""
    price, listed_as = reading.printed.get("price"), system.assess(pack, design)
    if price == listed_as.price:
        return listed_as
    for part, words in _PRICED_AS.items():
        if price == system.assess(pack, {**design, part: "yes"}).price:
            reading.take(
                [Order(part, "yes"), f"Entered as {words}, which gives the printed price."]
            )
            return listed_as
    if reading.discounted:
        remark = "Assumed to be a standard design, as its price is said to include discounts."
        reading.take([Order("standard_design", "yes"), remark])
    return listed_as


def _left_out(pack: Pack, reading: ParagraphFacts, assessment: Assessment) -> Iterator[str]:
    chosen, printed = reading.chosen, reading.printed
    expected = [*_EXPECTED, *["jump_drive"] * bool(printed.get("jump"))]
    if missing := [spoken(part.removesuffix("_tons")) for part in expected if part not in chosen]:
        yield f"Not found in the paragraph, and so left out: {listed(missing)}."
    for part in ("configuration", "electronics"):
        if part not in chosen:
            yield f"No {part} was found in the paragraph: {DEFAULTS[part]} is assumed."
    if reading.hangars_said not in (0, reading.hangars_filled):
        yield (
            f"The paragraph has {many(reading.hangars_said, 'hangar')} and names"
            f" {grouped(reading.hangars_filled)} craft in them: each craft is given one hangar."
        )
    if printed.get("crew", assessment.stats["crew"]) != assessment.stats["crew"]:
        yield "The crew's posts are not entered. For a larger crew, fit complement=full or marines."
    software = chosen.keys() & set(figures_of(pack).software)
    if "jump_drive" in chosen and not software:
        yield "The paragraph lists no software, though a printed price may include some."
