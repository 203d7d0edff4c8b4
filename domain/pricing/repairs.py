"""What mending damage costs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.assessment import Line
from keelbook.domain.damage import DamageRules
from keelbook.domain.packs import Pack, weakest
from keelbook.domain.parts import Change, Design, Pieces
from keelbook.domain.parts.design import COUNTED, body, changed, minus
from keelbook.domain.parts.lots import Things, pieces_of
from keelbook.domain.pricing.charge import Charge, ChargeStep, Term, Work, lines_for
from keelbook.domain.system import System
from keelbook.domain.values.formatting import spoken
from keelbook.domain.worksheet import Worksheet


def price_repair(
    system: System,
    pack: Pack,
    design: Design,
    aboard: Mapping[str, Things],
    hit: Mapping[str, Things],
    rules: DamageRules,
    left: Things = (),
) -> Charge:
    """Mending costs a share of the yard price of the very things that were hit, or a flat rate.

    `left` has those that keep some hits. Mending in stages comes to the same as mending at once.
    """
    kept = {thing.id: thing.hits for thing in left}
    assessment = system.assess(pack, design)
    lines = assessment.lines
    sheet = Worksheet(pack)
    shares: dict[tuple[str, Work], int] = {}
    steps: list[ChargeStep] = []
    days = 0
    for key, things in hit.items():
        before, rate = sheet.subtotal, rules.repair_rate(sheet, design, key)
        count = int(sum(thing.units * thing.hits for thing in things))
        if rate and rate.whole:
            count = max(thing.hits for thing in things)
        if rate:
            each = Term.money(rate.credits, "The rate for each hit", sheet.fresh_origin())
            steps.append(
                ChargeStep(
                    key, "mended", (Term.count(count, "hit", "Damage taken", "stated"), each)
                )
            )
            sheet.charge(
                key,
                f"Repair of {spoken(key)}",
                count * rate.credits,
                rule="What has no yard price is mended at a rate for each hit",
                arithmetic=f"{grouped(count)} x {credits(nearest(rate.credits))}",
            )
        stages = {thing: (thing.hits, kept.get(thing.id, 0)) for thing in things}
        for hits, later in () if rate else sorted(set(stages.values())):
            alike = pieces_of(thing for thing in things if stages[thing] == (hits, later))
            worth = _worth(system, pack, design, key, lines, pieces_of(aboard.get(key, ())), alike)
            share = rules.repair_share(sheet, design, key, hits + later)
            factor = grouped(share)
            if later:
                deferred = min(rules.repair_share(sheet, design, key, later), share)
                share, factor = share - deferred, f"({factor} - {grouped(deferred)} left to mend)"
            origin = weakest(line.origin for line in lines_for(key, lines))
            rule = "A repair costs a share of the part's yard price"
            price = Term.money(worth, "The yard price of what was hit", origin)
            if not worth and (percent := sheet.common.repair.free_part_percent):
                worth = Fraction(nearest(assessment.price * percent / 100))
                origin = pack.common.repair.origin("free_part_percent")
                price = Term.money(worth, "A part that the yard fits free counts as this", origin)
            extent = f"{hits} of {hits + later}" if later else str(hits)
            name = f"repair of {extent} hits" if hits + later > 1 else "repair"
            steps.append(
                ChargeStep(key, "mended", (price, Term.just_read(sheet, share, name, rule)))
            )
            sheet.charge(
                key,
                f"Repair of {spoken(key)}{f', {extent} hits' if hits + later > 1 else ''}",
                worth * share,
                rule=rule,
                arithmetic=f"{credits(nearest(worth))} x {factor}",
                origin=origin,
            )
        shares[key, "mended"] = nearest(sheet.subtotal - before)
        days += count * rate.days if rate and rate.days else sheet.common.yard.repair_days_per_part
    return Charge(sheet.bill(), None, 0, days, sheet.house_figures(), shares, steps=tuple(steps))


def _worth(
    system: System,
    pack: Pack,
    design: Design,
    key: str,
    lines: Sequence[Line],
    whole: Pieces,
    hit: Pieces,
) -> Fraction:
    def billed(bill: Sequence[Line]) -> Fraction:
        return Fraction(max(sum(line.amount for line in lines_for(key, bill)), 0))

    def billed_for(pieces: Pieces) -> Fraction:
        value = system.catalogue(pack, design)[key].assembled(pieces)
        return billed(system.assess(pack, changed(design, [Change(key, after=value)])).lines)

    if hit == whole:
        return billed(lines)
    if COUNTED in hit:
        return billed(lines) * Fraction(hit[COUNTED]) / Fraction(whole[COUNTED])
    return billed_for(hit) if body(hit) else billed(lines) - billed_for(minus(whole, hit))
