"""A game's hulls and parts, as a catalogue."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped, nearest
from keelbook.domain.parts import Choice, Count, Design, Part
from keelbook.domain.systems.freeform.figures import HULL, Game, budget_names
from keelbook.domain.systems.freeform.fitting import Fitting
from keelbook.domain.values.names import snake, words


def parts(game: Game, design: Design) -> Iterator[Part]:
    costs = sorted({hull.cost for hull in game.hulls.values()})
    yield Choice(
        name=HULL,
        about="It sets the limits and the starting stats.",
        group="Hull",
        role="hull",
        required=True,
        fixed=True,
        options=tuple(game.hulls),
        cost=" to ".join(map(credits, dict.fromkeys([*costs[:1], *costs[-1:]]))),
        origin=game.hulls.origin(),
    )
    hull = game.hulls[design[HULL]] if design.get(HULL) in game.hulls else None
    space = next(iter(budget_names(game)), None)
    for name in game.parts:
        yield _part(Fitting(game, name, hull, space), any_hull=hull is None)


def _part(fitting: Fitting, *, any_hull: bool) -> Part:
    row = fitting.row

    def scaled(text: str, figure: str) -> str:
        return f"{text} x class" if text and any_hull and figure in map(snake, row.scales) else text

    facts = {
        "Gives": scaled(_listed(fitting.stats, signed=True), "stats"),
        "Raises": scaled(_listed(fitting.raises, signed=True), "raises"),
        "At most": "" if row.most is None else grouped(row.most),
        "Needs": ", ".join(fitting.needs),
        "Excludes": ", ".join(fitting.excludes),
    }
    told = (f"{label} {fact}." for label, fact in facts.items() if fact)
    return Count(
        name=fitting.name,
        about=" ".join([row.about, *told]).strip(),
        group=row.group or "Parts",
        size=scaled(_listed(fitting.uses), "uses"),
        cost=scaled(credits(nearest(fitting.cost)), "cost"),
        origin=row.origin(),
    )


def _listed(amounts: Mapping[str, Fraction], *, signed: bool = False) -> str:
    return ", ".join(
        f"{'+' if signed and amount > 0 else ''}{grouped(amount)} {words(name)}"
        for name, amount in amounts.items()
    )
