"""What a retrofit costs under each of the refit terms."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.assessment import AT_THE_YARD, Standing
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import Change, Design, Part
from keelbook.domain.parts.design import changed
from keelbook.domain.pricing.charge import Charge, ChargeStep, Term, Work, YardValue, product
from keelbook.domain.pricing.yard_values import Supplied, yard_values
from keelbook.domain.system import System
from keelbook.domain.values.formatting import many
from keelbook.domain.worksheet import Worksheet

TERMS = ("steep", "graded", "trade_in")


def price_retrofit(
    system: System,
    pack: Pack,
    design: Design,
    changes: Sequence[Change],
    *,
    supplied: Supplied | None = None,
    free: Collection[str] = (),
    tradable: Mapping[str, Fraction] | None = None,
    terms: str | None = None,
    standing: Standing = AT_THE_YARD,
) -> Charge:
    """Old parts come out first; each new one then costs a multiple of what it adds.

    `free` keys cost nothing in or out. `tradable` has those whose old parts the yard may take, with
    how much of each is damaged. `terms` are the pack's unless given.
    """
    values, has_points = yard_values(system, pack, design, changes, supplied or {}, standing)
    values = [value for value in values if value.change.part not in free]
    bill = _Bill(Worksheet(pack), terms or pack.common.retrofit.terms)
    new = [value for value in values if value.work != "removed"]
    parts = [value for value in new if value.part.nature != "supplies"]
    for work in ("bought", "supplied"):
        for major in (True, False):
            bill.fit([v for v in parts if v.work == work and bill.is_major(v.part) == major])
    bill.stock([value for value in new if value.part.nature == "supplies"])
    for value in values:
        if value.work == "removed":
            bill.take_out(value, tradable or {})
    factor = bill.points_factor() if has_points else None
    points = max(sum(value.points for value in new), 0) * int(factor.value) if factor else None
    catalogue = system.catalogue(pack, design)
    yard_work = [
        change
        for change in changes
        for part in [catalogue[change.part]]
        if part.role != "record" and part.nature != "supplies"
    ]
    sheet = bill.sheet
    days = system.refit_days(sheet, changed(design, changes), yard_work) if yard_work else 0
    return Charge(
        sheet.bill(),
        points,
        nearest(bill.at_the_yard),
        days,
        sheet.house_figures(),
        bill.shares,
        tuple(bill.traded),
        tuple(bill.steps),
        factor,
    )


def price_on_day_one(
    system: System, pack: Pack, design: Design, changes: Sequence[Change], supplied: Supplied
) -> int:
    """What the parts that a retrofit brings would have added to the ship's own invoice."""
    values, _ = yard_values(system, pack, design, changes, supplied, AT_THE_YARD, day_one=True)
    return max(nearest(sum(value.credits for value in values if value.work != "removed")), 0)


class _Bill:
    def __init__(self, sheet: Worksheet, terms: str) -> None:
        self.sheet, self.terms, self.figures = sheet, terms, sheet.common.retrofit
        self.at_the_yard = Fraction(0)
        self.shares: dict[tuple[str, Work], int] = {}
        self.traded: list[str] = []
        self.steps: list[ChargeStep] = []

    def is_major(self, part: Part) -> bool:
        return part.major and self.terms == "graded"

    def fit(self, values: Sequence[YardValue]) -> None:
        """Parts that share one multiplier."""
        sheet, yard = self.sheet, self._itemise(values)
        origin = weakest(value.origin for value in values if value.credits)
        term = Term.factor(0, "no refund", "A retrofit gives no credits back", "stated")
        if yard < 0:
            sheet.charge("", "No refund", -yard, rule=term.meaning, origin=origin)
        elif yard and values[0].work == "supplied":
            rule = "Salvaged or from a store"
            sheet.charge("", "Parts supplied by the owner", -yard, rule=rule, origin=origin)
            factor = self._labour(values[0].part)
            term = Term.just_read(
                sheet, factor, "labour", "The owner's own part costs the fitting alone"
            )
            arithmetic = f"{credits(nearest(yard))} x {grouped(factor)}"
            rule = "Fitting alone"
            sheet.charge(
                "", "Labour", yard * factor, rule=rule, arithmetic=arithmetic, origin=origin
            )
        elif yard:
            factor, rule = (
                self._multiple(values[0].part),
                "A retrofit costs a multiple of the yard price",
            )
            term = Term.just_read(sheet, factor, "retrofit", rule)
            sheet.multiply("", "Retrofit premium", factor, rule=rule, base=yard, origin=origin)
        self._share(values, term)

    def stock(self, values: Sequence[YardValue]) -> None:
        bought = [value for value in values if value.work == "bought" and value.credits > 0]
        self._itemise(bought)
        self._share(bought)

    def take_out(self, old: YardValue, tradable: Mapping[str, Fraction]) -> None:
        key, worth = old.change.part, old.credits
        self.shares[key, "sold"] = nearest(worth)
        if old.part.nature == "supplies" or self.terms == "steep":
            return
        if self.terms == "graded":
            graded = self.figures.graded
            share = graded.major_removal if old.part.major else graded.minor_removal
            label, rule = f"Taking out the old {key}", "A share of the old part's yard price"
            term = Term.just_read(self.sheet, share, "taking out", rule)
        elif key in tradable:
            mending = tradable[key] and tradable[key] * self.sheet.common.repair.credits
            share = -max(self.figures.trade_in.old - mending, Fraction(0))
            label, rule = f"Old {key} traded in", "A share of its yard price, less any repair"
            term = Term.just_read(self.sheet, share, "trade-in", rule)
            self.traded.append(key)
        else:
            return
        arithmetic = f"{credits(nearest(worth))} x {grouped(abs(share))}"
        self.sheet.charge(
            key, label, worth * share, rule=rule, arithmetic=arithmetic, origin=old.origin
        )
        self.shares[key, "removed"] = nearest(worth * share)
        self.steps.append(ChargeStep(key, "removed", (term,), old))

    def points_factor(self) -> Term:
        factor = self.figures.points_on(self.terms)
        return Term.just_read(
            self.sheet, factor, "retrofit", "A retrofit takes a multiple of the points"
        )

    def _multiple(self, part: Part) -> Fraction:
        if self.terms == "graded":
            return self.figures.graded.major if part.major else self.figures.graded.minor
        return self.figures.trade_in.new if self.terms == "trade_in" else self.figures.credits

    def _labour(self, part: Part) -> Fraction:
        """What the cheaper refit terms charge beyond the price of the part itself."""
        if self.terms == "steep":
            return self.figures.labour
        return max(self._multiple(part) - 1, Fraction(0))

    def _itemise(self, values: Sequence[YardValue]) -> Fraction:
        for value in values:
            change = value.change
            told = "the whole new part" if value.whole else "what it adds to the yard price"
            told = many(value.points, "point") if value.points else told
            told = "list price" if value.part.nature == "supplies" else told
            self.sheet.charge(
                change.part,
                f"{change.part} renewed" if change.before == change.after else str(change),
                value.credits,
                rule="Supplies cost their list price"
                if value.part.nature == "supplies"
                else value.rule or "The same purchase at the yard",
                arithmetic=value.arithmetic or told,
                origin=value.origin,
            )
        yard = sum((value.credits for value in values), Fraction(0))
        self.at_the_yard += max(yard, Fraction(0))
        return yard

    def _share(self, values: Sequence[YardValue], *terms: Term) -> None:
        for value in values:
            self.shares[value.change.part, value.work] = nearest(
                max(value.credits, Fraction(0)) * product(terms)
            )
            self.steps.append(ChargeStep(value.change.part, value.work, terms, value))
