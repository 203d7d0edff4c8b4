"""What one paragraph has said so far."""

from collections import Counter
from collections.abc import Iterable, Iterator

from keelbook.domain import limits
from keelbook.domain.amounts import Exact
from keelbook.domain.errors import BadValue
from keelbook.domain.parts import Catalogue, Count, Order, Several
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.systems.cepheus.usd.grammar import (
    Discounted,
    Fact,
    Figure,
    Hangars,
    Housed,
    counted,
    several,
)

_LONGEST_QUOTE = 300


def quotable(text: str) -> str:
    text = text.strip(" ,;:.")
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


class Reading:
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

    def blank(self) -> "Reading":
        return Reading(self._catalogue)

    def figures(self) -> list[Fact]:
        """All that was said besides parts."""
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
        self.hangars_said += sum(fact.count for fact in facts if isinstance(fact, Hangars))
        self.hangars_filled += sum(fact.count or 0 for fact in facts if isinstance(fact, Housed))

    def _spelt_out(self, facts: Iterable[Fact]) -> Iterator[Fact]:
        empty = self.hangars_said - self.hangars_filled
        for fact in facts:
            empty += fact.count if isinstance(fact, Hangars) else 0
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
