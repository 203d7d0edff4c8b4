"""What a choice gives and costs, found by assessing the design with it and without it.

Nothing here knows a system, so it serves a plugin and a referee's own game too.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.assessment import Assessment, Stat
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.system import System
from keelbook.domain.values.formatting import ABSENT, spoken

_MOST_STATS = 2


@dataclass(frozen=True)
class Effect:
    gives: tuple[str, ...]
    """The leading stats that it changes, and the budgets that it raises."""
    takes: tuple[str, ...]
    price: int
    """What it adds to the price of the ship when new."""
    breaks: tuple[str, ...] = ()
    """The rules that it breaks, and that the design would otherwise keep."""

    def __str__(self) -> str:
        """`jump 2, 15 tons, Cr20,000,000`."""
        price = [credits(self.price)] if self.price else []
        return ", ".join([*self.gives, *self.takes, *price])


def effect(system: System, pack: Pack, before: Design, after: Design, part: str) -> Effect:
    """With an empty `before`, it is what a bare hull has."""
    return _effect(system, pack, tuple(sorted(before.items())), tuple(sorted(after.items())), part)


# A page asks for some hundreds, and again when it is drawn again.
@lru_cache(maxsize=2048)
def _effect(
    system: System,
    pack: Pack,
    before: tuple[tuple[str, str], ...],
    after: tuple[tuple[str, str], ...],
    part: str,
) -> Effect:
    new = system.assess(pack, dict(after))
    if not before:
        room = (
            f"{_of(each.limit, name)} to fill" for name, each in new.budgets.items() if each.limit
        )
        return Effect(tuple(room), (), new.price)
    old = system.assess(pack, dict(before))
    used, raised = _more(old, new, "used"), _more(old, new, "limit")
    broken = {each.rule for each in new.violations} - {each.rule for each in old.violations}
    called = "_".join([part, *system.catalogue(pack, dict(after))[part].aliases])
    stats = _stats(system, old, new, part, called, {-amount for amount in used.values()})
    return Effect(
        gives=(*stats, *(_of(more, name, signed=True) for name, more in raised.items())),
        takes=tuple(
            _of(more, name) if more > 0 else f"frees {_of(-more, name)}"
            for name, more in used.items()
        ),
        price=new.price - old.price,
        breaks=tuple(sorted(spoken(each) for each in broken)),
    )


def _more(old: Assessment, new: Assessment, side: str) -> dict[str, Exact]:
    more = {
        name: getattr(budget, side) - getattr(old.budgets.get(name), side, 0)
        for name, budget in new.budgets.items()
    }
    return {name: amount for name, amount in more.items() if amount}


def _stats(
    system: System, old: Assessment, new: Assessment, part: str, called: str, taken: set[Exact]
) -> list[str]:
    """The first change on each line of the headline, or else in a detail named like the part."""

    def first_change(names: list[str]) -> str:
        for name in names:
            was, now = old.stats.get(name, 0), new.stats.get(name, 0)
            if was == now or "price" in name:
                continue
            # What is merely left over, as cargo may be, would say the size a second time.
            left_over = not isinstance(was, str) and not isinstance(now, str) and now - was in taken
            return "" if name == part or left_over else _said(name, was, now)
        return ""

    headline, details = system.captions.lines({**old.stats, **new.stats})
    akin = [[name for name in line if _stems(name) & _stems(called)] for line in details]
    for lines in (headline, akin):
        if told := list(filter(None, map(first_change, lines))):
            return ([each for each in told if not each.startswith("-")] or told)[:_MOST_STATS]
    return []


def _said(name: str, was: Stat, now: Stat) -> str:
    """`jump 2` where there was none, and else `+2 passengers`."""
    if isinstance(now, str):
        return "" if now in ("", *ABSENT) else f"{spoken(name)} {spoken(now)}".removesuffix(" yes")
    if isinstance(was, str):
        return ""
    return _of(now - was, name, signed=True) if was else f"{spoken(name)} {_number(now)}"


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in name.split("_")} - {"ton", "drive", "point", "power"}


def _of(amount: Exact, name: str, *, signed: bool = False) -> str:
    noun = spoken(name)
    return f"{_number(amount, signed=signed)} {noun.removesuffix('s') if amount == 1 else noun}"


def _number(amount: Exact, *, signed: bool = False) -> str:
    return "+" * (signed and amount > 0) + grouped(round(Fraction(amount), 2))
