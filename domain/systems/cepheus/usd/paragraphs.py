"""Finding each ship's heading and paragraph in text copied from a book or a web page."""

import re
import unicodedata
from dataclasses import dataclass

from keelbook.domain import limits
from keelbook.domain.systems.cepheus.usd.grammar import TONS, N, compiled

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
        _parted(text[start : opening.start()], opening[0][0].isupper())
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


def _parted(gap: str, opens_sentence: bool) -> tuple[str, str, str]:
    """The text between two hulls as the end of one ship, and the next one's heading and lead."""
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
