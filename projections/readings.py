"""What a sheet leads with, and the rest of its stats, in a player's words."""

from collections import Counter

from keelbook.domain.amounts import credits
from keelbook.domain.loans import running
from keelbook.domain.parts import Catalogue, Count, Level, Mounted, Part, part_name
from keelbook.domain.parts.pieces import HELD
from keelbook.domain.speech import many, said, spoken
from keelbook.domain.vessel import Vessel
from keelbook.projections.sheet import Reading


def said_of(part: Part | None, key: str, value: str) -> str:
    return said(key, value, rating=isinstance(part, Level) and not isinstance(part, Count))


def headline(vessel: Vessel, catalogue: Catalogue, monthly: int | None) -> tuple[Reading, ...]:
    rows = vessel.system.captions.headline(vessel.assessment.stats, _weapons(vessel, catalogue))
    instalments = sum(loan.monthly for loan in running(vessel.ship.loans, vessel.ship.date))
    costs = {"to run it": monthly, "to its backers": instalments}
    if told := " and ".join(f"{credits(cost)} {what}" for what, cost in costs.items() if cost):
        rows.append(("Monthly cost", told))
    return tuple(Reading(*row) for row in rows)


def details(vessel: Vessel) -> tuple[Reading, ...]:
    return tuple(Reading(*row) for row in vessel.system.captions.details(vessel.assessment.stats))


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
