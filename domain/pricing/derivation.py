"""A yard price taken apart into its figures, from the entries of its bill.

A price is split only into terms that multiply back to it exactly. Otherwise it stays one term.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from keelbook.domain.amounts import Exact, grouped
from keelbook.domain.assessment import Assessment, ExactLine, Line
from keelbook.domain.packs import Origin, Pack, weakest
from keelbook.domain.packs.table import leaves
from keelbook.domain.parts import Design
from keelbook.domain.parts.design import COUNTED
from keelbook.domain.pricing.charge import Term, YardValue, exact_credits, product
from keelbook.domain.system import System


@dataclass(frozen=True)
class Derivation:
    terms: tuple[Term, ...]
    plus: tuple[Line, ...] = ()
    less: tuple[Line, ...] = ()
    """The lines of the yard's bill that it comes from, with the part and without it."""
    points: int = 0


class PriceExplainer:
    """Breaks a system's yard prices down into the figures of one pack."""

    def __init__(self, system: System, pack: Pack) -> None:
        self.system, self.pack = system, pack

    def of_value(self, value: YardValue) -> Derivation:
        """The yard price of one part of a refit."""
        old, new = self._bill(value.without), self._bill(value.having)
        plus, less = _only_on(new, old), _only_on(old, new)
        listed = value.listed is not None
        factors = self._factors(new.entries if listed else plus)
        base = value.credits / product(factors) if product(factors) else None
        explains = base == _plain_sum(plus) - _plain_sum(less)
        if base is None or not (listed or explains):
            plus, less = (
                [e for e in each if e.line.part == value.change.part] for each in (plus, less)
            )
            return Derivation((_gap(value, old, new),), _lines(plus), _lines(less), value.points)
        plus, less = ([e for e in each if explains and not e.multiplies] for each in (plus, less))
        figures = value.listed or [path for entry in plus for path in entry.figures]
        origin = weakest(entry.line.origin for entry in plus) if plus else value.origin
        key = value.change.part
        units = self._units(value.having, key) - self._units(value.without, key)
        terms = self._split(base, value.points, units, figures, origin)
        return Derivation((*terms, *factors), _lines(plus), _lines(less), value.points)

    def of_bill(self, design: Design) -> Iterator[tuple[Line, Derivation]]:
        """Each line of a new ship's bill, with the multipliers below it that apply to it."""
        entries = self._bill(design).entries
        for place, entry in enumerate(entries):
            key = entry.line.part
            later = [each for each in entries[place + 1 :] if self._reaches(each, design, key)]
            if entry.multiplies:
                # Its part's later multipliers have lines of their own, which count this one.
                later = [each for each in later if each.line.part != key]
            points = 0 if entry.multiplies else self._points(design, key)
            if not entry.multiplies:
                units = self._units(design, key)
                terms = self._split(entry.amount, points, units, entry.figures, entry.line.origin)
            elif entry.amount:
                terms = _surcharge(entry, self._factor(entry))
            else:
                continue
            yield entry.line, Derivation((*terms, *self._factors(later)), (entry.line,), (), points)

    def multipliers(self, design: Design) -> list[Line]:
        return [entry.line for entry in self._bill(design).entries if entry.multiplies]

    def _bill(self, design: Design) -> Assessment:
        return self.system.assess(self.pack, design)

    def _bill_without(self, design: Design, key: str) -> Assessment | None:
        part = self.system.catalogue(self.pack, design).get(key)
        if key not in design or part is None or part.required or part.role == "hull":
            return None
        return self._bill({other: value for other, value in design.items() if other != key})

    def _reaches(self, entry: ExactLine, design: Design, key: str) -> bool:
        without = self._bill_without(design, key) if entry.partial else None
        return entry.multiplies and (without is None or not _is_on(entry, without))

    def _factor(self, entry: ExactLine) -> Term:
        # Beside its factor, `Tier: military` is `military` and `Fast (x 1.2)` is `fast`.
        name = entry.line.label.partition(" (")[0].rpartition(": ")[2].lower()
        origin = weakest(map(self.pack.origin, entry.figures))
        return Term.factor(entry.factor or 0, name, entry.line.rule, origin)

    def _factors(self, entries: Sequence[ExactLine]) -> list[Term]:
        return [self._factor(entry) for entry in entries if entry.factor not in (None, 1)]

    def _points(self, design: Design, key: str) -> int:
        points = self._bill(design).points
        without = self._bill_without(design, key) if points else None
        return (points or 0) - (without.points or 0) if without else 0

    def _units(self, design: Design, key: str) -> Fraction:
        part = self.system.catalogue(self.pack, design).get(key)
        return Fraction(part.pieces(design.get(key)).get(COUNTED, 0) if part else 0)

    def _split(
        self, price: Exact, points: int, units: Exact, figures: Sequence[str], origin: Origin
    ) -> tuple[Term, ...]:
        """A price as a count times a rate, if the rules read that rate; else as one term."""
        for number, unit in ((points, "point"), (units if units != 1 else 0, "")):
            rate = Fraction(price) / number if price and number > 0 else None
            if paths := [path for path in figures if rate and self._figures.get(path) == rate]:
                others = weakest(self.pack.origin(path) for path in figures if path not in paths)
                each = f"The price of {'a point' if unit else 'each'}"
                many = "What it takes at the yard" if unit else "How many"
                return (
                    Term.count(number, unit, many, others),
                    Term.money(rate or 0, each, weakest(map(self.pack.origin, paths))),
                )
        return (Term.money(price, "Its price at the yard", origin),)

    @cached_property
    def _figures(self) -> dict[str, object]:
        return dict(leaves(self.pack.data))


def _is_on(entry: ExactLine, bill: Assessment) -> bool:
    return _essence(entry) in map(_essence, bill.entries)


def _essence(entry: ExactLine) -> tuple[str, str, Exact]:
    return entry.line.part, entry.line.label, entry.amount


def _only_on(bill: Assessment, other: Assessment) -> list[ExactLine]:
    shared = set(map(_essence, other.entries))
    return [entry for entry in bill.entries if entry.amount and _essence(entry) not in shared]


def _plain_sum(entries: Sequence[ExactLine]) -> Exact:
    return sum(entry.amount for entry in entries if not entry.multiplies)


def _lines(entries: Sequence[ExactLine]) -> tuple[Line, ...]:
    return tuple(entry.line for entry in entries)


def _gap(value: YardValue, old: Assessment, new: Assessment) -> Term:
    if new.exact_price - old.exact_price != value.credits:
        return Term.money(value.credits, "Its price at the yard", value.origin)
    text = f"({exact_credits(new.exact_price)} - {exact_credits(old.exact_price)})"
    return Term(text, value.credits, "The ship's price with it, less that without", value.origin)


def _surcharge(entry: ExactLine, factor: Term) -> tuple[Term, ...]:
    rise = Fraction(factor.value - 1)
    return (
        Term.money(entry.amount / rise, "The price so far", entry.line.origin),
        Term(f"({grouped(factor.value)} - 1)", rise, factor.meaning, factor.origin),
    )
