"""A recorded charge, set out part by part as one would on paper.

The rules work the charge out again to find its figures. What was charged stands, so where they
now come to another sum, the figures are taken from the bill as it was recorded.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from keelbook.domain.amounts import credits, nearest
from keelbook.domain.assessment import Line
from keelbook.domain.decisions import refitting, repairing
from keelbook.domain.errors import Refusal
from keelbook.domain.events.service import Refit, RepairMade
from keelbook.domain.events.yard import Delivery
from keelbook.domain.packs import Origin, weakest
from keelbook.domain.pricing import Charge, with_agreed_price
from keelbook.domain.pricing.charge import ChargeStep, Term, YardValue, product
from keelbook.domain.pricing.derivation import Derivation, PriceExplainer
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import capital, said_change, spoken
from keelbook.domain.values.names import words

Kind = Literal["built", "bought", "supplied", "mended", "removed", "sold", "agreed", "rounding"]
AS_RECORDED = "As the bill recorded it"


@dataclass(frozen=True)
class Working:
    part: str
    """Its design key. An agreed price or a rounding has none."""
    label: str
    work: Kind
    arithmetic: str
    """Such as `3 points x Cr2,250 x 2.5 (retrofit) = Cr16,875`."""
    amount: int
    origin: Origin
    terms: tuple[Term, ...] = ()
    """Their product, to the nearest credit, is `amount`."""
    at_the_yard: int | None = None
    """What a new part would have cost as the ship was built."""
    yard_points: int = 0
    basis: tuple[str, ...] = ()
    """The lines of a yard's bill that give the first terms."""
    rules: tuple[str, ...] = ()


class Worked(NamedTuple):
    workings: list[Working]
    points_factor: Term | None = None


def of_bill(yard: PriceExplainer, vessel: Vessel) -> list[Working]:
    """Each line of a new ship's price, with the multipliers that apply to it. So they overlap."""
    return [
        _working(line.part, line.label, "built", derivation, ())
        for line, derivation in yard.of_bill(vessel.ship.design)
    ]


def of_invoice(yard: PriceExplainer, vessel: Vessel, event: Delivery) -> list[Working]:
    by_rule = [line.amount for line in with_agreed_price(event.lines, None)]
    if by_rule == [line.amount for line in vessel.assessment.lines]:
        return of_bill(yard, vessel)
    return [_as_billed(line, "built") for line in event.lines if line.part]


def of_refit(yard: PriceExplainer, vessel: Vessel, event: Refit) -> Worked | None:
    """`vessel` is the ship before the work. `None` if the rules come to another sum for it."""
    try:
        charges: list[Charge] = [refitting.quote(vessel, event)[0]]
        if isinstance(event, RepairMade):
            charges.insert(0, repairing.mending_charge(vessel, event))
    except Refusal:
        return None
    if sum(charge.credits for charge in charges) != by_rule(event.lines):
        return None
    steps = (step for charge in charges for step in charge.steps)
    return Worked([_of_step(yard, vessel, step) for step in steps], charges[-1].points_factor)


def as_recorded(event: Refit) -> Worked:
    """A bill lists parts at their yard prices, and then the lines that multiply them."""
    supplied, changed = {each.key for each in event.supplied}, {c.part for c in event.changes}
    mended = set(event.mended if isinstance(event, RepairMade) else ())
    workings: list[Working] = []
    for parts, others in _groups(with_agreed_price(event.lines, None)):
        while parts and parts[0].part in mended:
            mended -= {parts[0].part} & changed
            workings.append(_as_billed(parts.pop(0), "mended"))
        yard, extra = (sum(line.amount for line in lines) for lines in (parts, others))
        factor = Fraction(yard + extra, yard).limit_denominator(100) if yard else 1
        for line in parts:
            work: Kind = "supplied" if line.part in supplied else "bought"
            name = "labour" if work == "supplied" else "retrofit"
            term = Term.factor(factor, name, AS_RECORDED, weakest(each.origin for each in others))
            workings.append(_as_billed(line, work, *([term] if factor != 1 else [])))
    return Worked(workings)


def by_rule(lines: Sequence[Line]) -> int:
    return sum(line.amount for line in lines if not line.agreed)


def _groups(lines: Sequence[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    parts: list[Line] = []
    others: list[Line] = []
    for line in lines:
        if line.part and others:
            yield parts, others
            parts, others = [], []
        (parts if line.part else others).append(line)
    yield parts, others


def _as_billed(line: Line, work: Kind, *terms: Term) -> Working:
    price = Term.money(line.amount, AS_RECORDED, line.origin)
    return _working(line.part, words(line.label), work, Derivation((price,), (line,)), terms)


def _of_step(yard: PriceExplainer, vessel: Vessel, step: ChargeStep) -> Working:
    derivation = yard.of_value(step.yard) if step.yard else Derivation(())
    working = _working(step.key, _label(step), step.work, derivation, step.terms)
    if step.yard is None or working.at_the_yard is None:
        return working
    return replace(working, at_the_yard=_on_day_one(vessel, step.yard))


def _on_day_one(vessel: Vessel, value: YardValue) -> int:
    """What a part would have added to the ship's own invoice, where some work is free."""
    settled = {k: v for k, v in vessel.ship.design.items() if vessel.catalogue[k].fixed}
    without, having = (
        vessel.system.assess(vessel.pack, {**design, **settled}).exact_price
        for design in (value.without, value.having)
    )
    return nearest(having - without)


def _label(step: ChargeStep) -> str:
    name = capital(spoken(step.key))
    if step.yard is None:
        return f"{name} repaired"
    change = step.yard.change
    if step.work == "removed":
        return f"Old {spoken(step.key)} {'traded in' if product(step.terms) < 0 else 'taken out'}"
    told = (
        f"{name} renewed"
        if change.before == change.after
        else capital(said_change(change.part, change.was, change.now))
    )
    return f"{told}, the owner's own" if step.work == "supplied" else told


def _working(key: str, label: str, work: Kind, yard: Derivation, then: Sequence[Term]) -> Working:
    terms = (*yard.terms, *then) if product(yard.terms) else yard.terms[:1]
    amount = nearest(product(terms))
    written = " x ".join(term.text for term in terms)
    return Working(
        part=key,
        label=label,
        work=work,
        arithmetic=written if written == credits(amount) else f"{written} = {credits(amount)}",
        amount=amount,
        origin=weakest(term.origin for term in terms),
        terms=terms,
        at_the_yard=nearest(product(yard.terms)) if work in ("bought", "supplied") else None,
        yard_points=yard.points,
        basis=(*map(_told, yard.plus), *(f"less {_told(line)}" for line in yard.less)),
        rules=tuple(dict.fromkeys(line.rule for line in yard.plus if line.rule)),
    )


def _told(line: Line) -> str:
    working = f"{line.arithmetic} = " if line.arithmetic else ""
    return f"{line.label}: {working}{credits(line.amount)}"
