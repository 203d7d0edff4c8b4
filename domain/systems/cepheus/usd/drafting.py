"""A paragraph as a draft: its name, its parts, and what it leaves out."""

import re
from collections.abc import Iterator, Sequence

from keelbook.domain import limits
from keelbook.domain.amounts import grouped
from keelbook.domain.assessment import Assessment, Draft
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Order
from keelbook.domain.rules.planning import plan
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.hull_sizes import hull_for
from keelbook.domain.systems.cepheus.usd.clauses import Clauses
from keelbook.domain.systems.cepheus.usd.grammar import Phrase, compiled, number
from keelbook.domain.systems.cepheus.usd.paragraphs import Paragraph
from keelbook.domain.systems.cepheus.usd.reading import Reading, quotable
from keelbook.domain.systems.cepheus.vessel import DEFAULTS
from keelbook.domain.systems.cepheus.wording import listed, many, spoken
from keelbook.domain.values.documents import naming
from keelbook.domain.values.names import label_key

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
    reading = Reading(system.catalogue(pack, {}))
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


def _opening(paragraph: Paragraph, reading: Reading, clauses: Clauses) -> tuple[str, str]:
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


def _settle_price(system: System, pack: Pack, design: Design, reading: Reading) -> Assessment:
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


def _left_out(pack: Pack, reading: Reading, assessment: Assessment) -> Iterator[str]:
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
