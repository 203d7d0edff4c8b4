"""Reading a paragraph clause by clause, and keeping what it has said so far.

A clause counts only if every word of it is known, since one strange word can reverse the rest:
`room for two turrets` fits none.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, plain
from keelbook.domain.errors import BadValue, Refusal
from keelbook.domain.parts import Catalogue, Count, Order, Several
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.cepheus.usd.grammar import (
    TONS,
    Discounted,
    Fact,
    Figure,
    HangarCount,
    Housed,
    Match,
    N,
    Phrase,
    compiled,
    counted,
    number,
    several,
)
from keelbook.domain.systems.cepheus.usd.outfit import SIZE_AND_PRICE, custom
from keelbook.domain.systems.cepheus.wording import tons

_LONGEST_QUOTE = 300


def quotable(text: str) -> str:
    text = text.strip(" ,;:.")
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


class ParagraphFacts:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._instances: Counter[str] = Counter()
        self._numbered: list[Order] = []
        self.chosen: dict[str, str | None] = {}
        self.printed: dict[str, Exact] = {}
        self.remarks: list[str] = []
        self.unread: list[str] = []
        self.discounted = False
        self.hangars_said = 0
        self.hangars_filled = 0

    def orders(self) -> tuple[Order, ...]:
        return (*(Order(*pair) for pair in self.chosen.items()), *self._numbered)

    def blank(self) -> "ParagraphFacts":
        return ParagraphFacts(self._catalogue)

    def figures(self) -> list[Fact]:
        """The printed figures that the paragraph gives besides its parts."""
        figures = [Figure(*pair) for pair in self.printed.items()]
        return [*figures, *[Discounted()] * self.discounted]

    def skip(self, text: str) -> None:
        if quote := quotable(text):
            self.unread.append(quote)

    def take(self, facts: Iterable[Fact]) -> None:
        """Take all of a clause, or refuse it: no part is out of range, and none is said twice."""
        facts = list(self._spelt_out(facts))
        chosen, printed, instances = dict(self.chosen), dict(self.printed), self._instances.copy()
        numbered = []
        for fact in facts:
            if isinstance(fact, Figure) and printed.setdefault(fact.name, fact.value) != fact.value:
                raise BadValue(f"{fact.name} is given twice.")
            if not isinstance(fact, Order):
                continue
            part = self._catalogue[fact.part]
            if isinstance(part, Several):
                times, value = repeats(fact.value or "")
                part.read(value)
                instances[part.name] += times
                numbered.append(fact)
                if instances.total() > limits.INSTANCES:
                    raise BadValue("There are too many parts.")
                continue
            part.fit({}, fact)
            again = part.name in chosen and isinstance(part, Count)
            if again or chosen.setdefault(part.name, fact.value) != fact.value:
                raise BadValue(f"{part.name} is given twice.")
        self.chosen, self.printed, self._instances = chosen, printed, instances
        self._numbered += numbered
        self.remarks += [fact for fact in facts if isinstance(fact, str)]
        self.discounted |= Discounted() in facts
        self.hangars_said += sum(fact.count for fact in facts if isinstance(fact, HangarCount))
        self.hangars_filled += sum(fact.count or 0 for fact in facts if isinstance(fact, Housed))

    def _spelt_out(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        empty = self.hangars_said - self.hangars_filled
        for fact in facts:
            empty += fact.count if isinstance(fact, HangarCount) else 0
            if not isinstance(fact, Housed):
                yield fact
                continue
            count, hangar = empty * fact.each if fact.count is None else fact.count, fact.hangar
            if count <= 0:
                raise BadValue("There is no hangar to hold it.")
            yield Housed(fact.craft, hangar, count)
            yield from several("carried_craft", count, fact.craft)
            if hangar.value:
                yield from several(hangar.part, count, hangar.value)
            else:
                yield from counted(hangar.part, count)


_FILLER = compiled(
    r"(?:on (?:this|the) ship|in addition|small craft|for(?= \w{1,12}-[\dG])|an?|the|this|its?"
    r"|there|is|are|has|have|been|with|of|also|ship(?:'s)?|starship|vessel|craft|hull|design"
    r"|mounts|mounted|carries|carried|holds|comes|equipped|fitted|installed|armed|armou?red"
    r"|screened by|protected by|possesses|giving|gives|providing|provides|performance|supports"
    r"|allows for|special|features?|includes?|additional(?:ly)?|requires|needs|takes|quarters"
    r"|accommodations?|magazine|aboard|runs|software|powered by|rated at|capable of)(?![\w'-])"
)
_JOINT = r"[,;:.!?](?=[ )]|$)|\b(?:and|but|plus|as well as)\b"
_BOUNDARY = compiled(_JOINT)
_BRACKET = compiled(r"\(([^()]{0,1000})\)")
_NEXT_BOUNDARY = compiled(rf"{_BRACKET.pattern}|(?P<joint>{_JOINT})")
_NEXT_SENTENCE = compiled(rf"{_BRACKET.pattern}|(?P<joint>[.!?](?= |$))")
_DOUBT = compiled(
    r"\b(?:no|not|never|neither|nor|without|lacks?|lacking|can|cannot|could|may|might|would|will"
    r"|if|when|unless|option(?:s|al|ally)?|instead|variants?|versions?|some|(?:room|space) for"
    r"|once|formerly|originally|removed?|replaced?|except|unlike|than|or)\b|n't\b"
)
"""After one of these in a clause that is not understood, the rest of a list may not be aboard."""
_FEATURES = compiled(r"\bfeatures? (?:includes?|are|is)\b")
_OWN_PART = compiled(
    rf"(?:special features? \w{{2,8}} )?(?:an?|one) (?:(?P<size>{N})~{TONS} )?"
    rf"(?P<name>[a-z][a-z'/-]{{1,30}}(?: [a-z'/-]{{1,30}}){{0,3}})(?: {SIZE_AND_PRICE})?"
)


class Clauses:
    def __init__(self, phrases: Sequence[Phrase], reading: ParagraphFacts) -> None:
        self._phrases, self._reading = phrases, reading

    def read(self, text: str) -> None:
        place, features = 0, False
        while place < len(text):
            if text[place] == " ":
                place += 1
            elif joint := _BOUNDARY.match(text, place):
                place, features = joint.end(), features and joint[0] != "."
            elif (aside := _BRACKET.match(text, place)) and not self._longest(text, place):
                self.read(aside[1])
                place = aside.end()
            else:
                features = features or bool(_FEATURES.search(text, place, place + 30))
                place = self._clause(text, place, features)

    def _clause(self, text: str, start: int, features: bool) -> int:
        """Read the clause that begins at `start`, and say where it ends."""
        place, found, asides = start, list[tuple[Phrase, Match]](), []
        while place < len(text) and not _BOUNDARY.match(text, place):
            if text[place] == " ":
                place += 1
            elif longest := self._longest(text, place):
                found.append(longest)
                place = longest[1].end()
            elif filler := _FILLER.match(text, place):
                place = filler.end()
            elif aside := _BRACKET.match(text, place):
                asides.append(aside[1])
                place = aside.end()
            else:
                return self._strange(text, start, place, features)
        try:
            self._reading.take(fact for phrase, match in found for fact in phrase.says(match))
        except Refusal:
            self._reading.skip(text[start:place])
            return place
        for words in asides:
            self._aside(words)
        return place

    def _aside(self, words: str) -> None:
        """Brackets after a part explain it. They may give figures, but never add more parts."""
        inner = self._reading.blank()
        Clauses(self._phrases, inner).read(words)
        if not inner.unread and not inner.orders():
            with suppress(Refusal):
                return self._reading.take(inner.figures())
        return self._reading.skip(words)

    def _longest(self, text: str, place: int) -> tuple[Phrase, Match] | None:
        found = ((each, m) for each in self._phrases if (m := each.pattern.match(text, place)))
        return max(found, key=lambda pair: pair[1].end(), default=None)

    def _strange(self, text: str, start: int, place: int, features: bool) -> int:
        end = _end(text, place, sentence=False)
        clause = text[start:end].strip()
        if _DOUBT.search(clause):
            end = _end(text, end, sentence=True)
        elif features and (own := _OWN_PART.fullmatch(clause)):
            with suppress(Refusal):
                self._reading.take(_own_part(own))
                if own["price"]:
                    return end
        self._reading.skip(text[start:end])
        return end


def _end(text: str, place: int, *, sentence: bool) -> int:
    marks = (_NEXT_SENTENCE if sentence else _NEXT_BOUNDARY).finditer(text, place)
    return next((mark.start() for mark in marks if mark["joint"]), len(text))


def _own_part(match: Match) -> list[Fact]:
    """A special feature that no table lists."""
    if match["price"]:
        return [custom(match)]
    name, size = match["name"], number(match["size"] or "0")
    lacks = "price" if match["size"] else "tons or price"
    return [
        Order("custom", f"{name}:{plain(size)}:0"),
        f'The rules have no "{name}" and the paragraph gives no {lacks} for it:'
        f" it is a custom part of {tons(size)} and Cr0.",
    ]
