"""From a ship and its assessment to its sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from keelbook.domain.accounts.upkeep import posts, upkeep
from keelbook.domain.amounts import as_decimal, nearest
from keelbook.domain.assessment import Stat
from keelbook.domain.decisions.legality import is_waived
from keelbook.domain.decisions.naming import is_bare_hull
from keelbook.domain.parts import Catalogue, Change, Count, Level, Mounted, Part, part_name, wrecks
from keelbook.domain.parts.design import COUNTED, HELD, is_body, numeral
from keelbook.domain.parts.lots import craft_ship, damaged, pieces_of, units_of
from keelbook.domain.state.cargo import squeezed, tons_of
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.bills import monthly_total
from keelbook.domain.values.crew import filled
from keelbook.domain.values.dates import years_between
from keelbook.domain.values.formatting import (
    many,
    said,
    said_breach,
    said_change,
    said_order,
    spoken,
)
from keelbook.domain.values.harm import has_passed
from keelbook.projections.shares import shares
from keelbook.projections.sheet import (
    MAIN,
    Breach,
    Damage,
    Figure,
    Fitted,
    Hired,
    Lot,
    Reading,
    Sheet,
    Suffered,
    Target,
    Usage,
    Vacancy,
    figure,
    monthly_reading,
)


@dataclass(frozen=True)
class PartChange:
    part: str
    before: Figure | None
    after: Figure | None

    @property
    def said(self) -> str:
        """As people say it."""
        was, now = (None if each is None else str(each) for each in (self.before, self.after))
        return said_change(self.part, was, now)

    @classmethod
    def of(cls, change: Change) -> Self:
        was, now = change.was, change.now
        return cls(change.part, was and figure(was), now and figure(now))


def build_sheet(vessel: Vessel) -> Sheet:
    ship, assessment = vessel.ship, vessel.as_crewed
    # Parts have the same groups and order on any hull, so one catalogue serves a whole fleet.
    catalogue = vessel.system.catalogue(vessel.pack, {})
    hit = [key for key, things in ship.things.items() if damaged(things)]
    destroyed, monthly = tuple(wrecks.listed(ship.wrecks, catalogue)), _monthly_cost(vessel)
    parts = tuple(
        Fitted(
            key, figure(value), part.group if part else "", key in hit, said_of(part, key, value)
        )
        for key in catalogue.ordered(ship.design)
        for part, value in [(catalogue.get(key), ship.design[key])]
    )
    harm = tuple(_suffered(ship))
    room = vessel.system.cargo_tons(assessment)
    return Sheet(
        ship=ship.name,
        branch=MAIN,
        system=ship.system,
        status=ship.status,
        owner=ship.owner,
        tier=ship.tier,
        date=ship.date,
        legal=not assessment.violations,
        violations=tuple(
            Breach(v.rule, v.message, is_waived(ship, v), said_breach(v.rule, v.message))
            for v in assessment.violations
        ),
        warnings=(
            *assessment.warnings,
            *squeezed(ship.cargo, room),
            *(each.said for each in harm if not each.part),
        ),
        remarks=assessment.remarks,
        rulings=assessment.rulings,
        price=assessment.price,
        paid=ship.paid,
        stats={name: shown(value) for name, value in assessment.stats.items()},
        budgets={
            name: Usage(as_decimal(budget.used), as_decimal(budget.limit))
            for name, budget in assessment.budgets.items()
        },
        parts=parts,
        shares=tuple(shares(vessel, catalogue, parts)),
        damaged=tuple(_marked(ship, key, catalogue) for key in hit),
        damage=tuple(each for key in hit for each in _damage(vessel, key)),
        harm=harm,
        targets=tuple(_targets(vessel, catalogue)),
        destroyed=destroyed,
        wrecks=tuple(map(said_order, destroyed)),
        crew=tuple(Hired(h.name, h.post, h.salary, h.since, h.also) for h in ship.crew),
        vacant=_vacancies(vessel),
        build_days=assessment.build_days,
        ready=ship.ready,
        yard=ship.yard,
        place=ship.place,
        condition=ship.condition,
        age=_age(ship),
        pack=ship.pack,
        house_figures=house_figures(vessel),
        headline=headline(vessel, catalogue, monthly),
        details=details(vessel),
        monthly_cost=monthly,
        as_of=ship.date,
        manifest=tuple(Lot(n.name, as_decimal(Fraction(n.tons)), n.cost) for n in ship.cargo),
        hold=None if room is None else Usage(as_decimal(tons_of(ship.cargo)), as_decimal(room)),
    )


def house_figures(vessel: Vessel) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*vessel.assessment.house_figures, *vessel.ship.house_figures]))


def shown(stat: Stat) -> Figure:
    return stat if isinstance(stat, str | bool) else as_decimal(stat)


def _monthly_cost(vessel: Vessel) -> int | None:
    if vessel.ship.status not in ("yard", "in service"):
        return None
    return nearest(upkeep(vessel).subtotal) + monthly_total(vessel.ship.bills)


def _vacancies(vessel: Vessel) -> tuple[Vacancy, ...]:
    required = posts(vessel) if vessel.ship.status == "in service" else ()
    taken = filled(required, vessel.ship.crew)
    short = ((post.name, post.places - taken[post.name]) for post in required)
    return tuple(Vacancy(post, count) for post, count in short if count)


def _age(ship: Ship) -> int | None:
    """Whole years since it was built, where that is known."""
    if ship.delivered is None or ship.age is None:
        return None
    return ship.age + years_between(ship.delivered, ship.date)


def _marked(ship: Ship, key: str, catalogue: Catalogue) -> str:
    """A part that is damaged as a whole is named alone."""
    things = ship.things[key]
    hit = pieces_of(damaged(things))
    whole = hit == pieces_of(things) and not isinstance(catalogue.get(key), Count)
    if whole or COUNTED not in hit or key in ship.untracked.hit_whole:
        return key
    return f"{key}={numeral(hit[COUNTED])}"


def _suffered(ship: Ship) -> Iterator[Suffered]:
    for date, harm in ship.harms:
        if not has_passed(harm.part, date, ship.date):
            said = f"on {date}, {harm}"
            yield Suffered(date, harm.kind, harm.amount, harm.part, harm.everyone, said)


def _targets(vessel: Vessel, catalogue: Catalogue) -> Iterator[Target]:
    """The structure first, and then the things aboard."""
    ship, system = vessel.ship, vessel.system
    if ship.status not in ("in service", "retired"):
        return
    structure = system.structure(vessel.pack, ship.design)
    for key, whole in structure.items():
        track = system.damage_rules.track(vessel.pack, ship.design, key)
        if not (track and track.in_points):
            yield Target(key, spoken(key))
        elif (left := whole - int(units_of(damaged(vessel.things(key))))) > 0:
            yield Target(key, spoken(key), left)
    for key in catalogue.ordered({key: "" for key in ship.things if key not in structure}):
        part, things = catalogue.get(key), ship.things[key]
        if not part or is_bare_hull(vessel, part) or any(map(craft_ship, things)):
            continue
        pieces, tracked = (
            pieces_of(things),
            system.damage_rules.track(vessel.pack, ship.design, key),
        )
        counted = COUNTED in pieces and (isinstance(part, Count) or not tracked)
        said = said_of(part, key, ship.design.get(key) or part.loose(pieces))
        yield Target(key, said, as_decimal(Fraction(pieces[COUNTED])) if counted else None)


def _damage(vessel: Vessel, key: str) -> Iterator[Damage]:
    things = vessel.things(key)
    aboard = pieces_of(things)
    if _is_one_whole(vessel, key):
        yield Damage(key, 1, things[0].hits, 1, "", spoken(key))
        return
    mount = next((thing.hits for thing in things if is_body(thing.kind)), 0)
    for hits in sorted({thing.hits for thing in damaged(things)}):
        for kind, units in pieces_of(thing for thing in things if thing.hits == hits).items():
            held = kind.startswith(HELD)
            if not (held and hits == mount):
                count, of = as_decimal(Fraction(units)), as_decimal(Fraction(aboard[kind]))
                weapon = kind[1:] if held else ""
                what = f"{spoken(weapon)} in {spoken(key)}" if held else spoken(key)
                yield Damage(key, count, hits, of, weapon, what)


def _is_one_whole(vessel: Vessel, key: str) -> bool:
    """Whether its number is a size or a rating, as a tank's is, and all of it is hit alike."""
    part = vessel.catalogue.get(key)
    return (
        part is not None
        and not isinstance(part, Count)
        and COUNTED in pieces_of(vessel.things(key))
        and key not in vessel.system.structure(vessel.pack, vessel.ship.design)
        and len({thing.hits for thing in vessel.things(key)}) == 1
    )


def said_of(part: Part | None, key: str, value: str) -> str:
    return said(key, value, rating=isinstance(part, Level) and not isinstance(part, Count))


def headline(vessel: Vessel, catalogue: Catalogue, monthly: int | None) -> tuple[Reading, ...]:
    rows = vessel.system.captions.headline(vessel.as_crewed.stats, _weapons(vessel, catalogue))
    cost = monthly_reading(monthly, vessel.ship.loans, vessel.ship.date)
    return (*(Reading(*row) for row in rows), *cost)


def details(vessel: Vessel) -> tuple[Reading, ...]:
    return tuple(Reading(*row) for row in vessel.system.captions.details(vessel.as_crewed.stats))


def _weapons(vessel: Vessel, catalogue: Catalogue) -> str:
    """Counted over the whole ship. The list of parts says how they are mounted."""
    mounted: Counter[str] = Counter()
    others: Counter[str] = Counter()
    design = vessel.ship.design
    alike = Counter((part_name(key), design[key]) for key in catalogue.ordered(design))
    for (name, value), times in alike.items():
        part = catalogue.get(name)
        if not part or part.role != "weapon" or part.name in vessel.system.captions.not_weapons:
            continue
        if isinstance(part, Mounted):
            for kind, count in part.pieces(value).items():
                if kind.startswith(HELD) and kind[1:] not in vessel.system.captions.not_weapons:
                    mounted[kind[1:]] += int(count) * times
        else:
            others[said_of(part, part.name, value)] += times
    told = [many(count, spoken(name)) for name, count in mounted.items()]
    told += [each if times == 1 else f"{times} x {each}" for each, times in others.items()]
    return ("; " if any(", " in each for each in told) else ", ").join(told)
