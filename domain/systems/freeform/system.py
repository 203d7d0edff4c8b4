"""The freeform system as the ledger sees it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from keelbook.domain.amounts import credits, grouped
from keelbook.domain.damage import note_losses, points_lost
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design, Part, extras, instances
from keelbook.domain.parts.extras import CUSTOM, custom_part
from keelbook.domain.system import System
from keelbook.domain.systems.freeform import catalogue
from keelbook.domain.systems.freeform.catalogue import (
    Fitting,
    fittings,
    retrofit_factor,
    retrofitted,
    stat_texts,
    stat_totals,
)
from keelbook.domain.systems.freeform.checks import check_game
from keelbook.domain.systems.freeform.damage import StatPoints
from keelbook.domain.systems.freeform.figures import (
    HULL,
    FreeformHull,
    Game,
    amounts,
    budget_names,
)
from keelbook.domain.values.documents import Document
from keelbook.domain.values.names import words
from keelbook.domain.worksheet import Worksheet

Counts = Mapping[Fitting, int]
Load = tuple[str, int, Mapping[str, Fraction]]
"""A design key, its count, and what one unit uses."""


class Freeform(System):
    name = "freeform"
    title = "Freeform: any game, from a referee's own file"
    model = Game
    damage_rules = StatPoints()

    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        return catalogue.parts(pack.read(Game), design)

    def extra_parts(self, pack: Pack) -> Iterable[Part]:
        return [custom_part(words(next(iter(budget_names(pack.read(Game))), "")))]

    def work_out(self, sheet: Worksheet, design: Design) -> None:
        if HULL not in design:
            sheet.violate("hull_required", "there is no hull: fit one, with hull=NAME")
            return
        game, budgets = sheet.read(Game), budget_names(sheet.pack.read(Game))
        hull, space = game.hulls[design[HULL]], next(iter(budgets), None)
        counts = fittings(game, design)
        label = f"Hull: {words(design[HULL])}"
        sheet.charge(HULL, label, hull.cost, rule="A hull has its own price")
        customs = list(extras(sheet.pack, instances(design, CUSTOM)))
        _bill(sheet, counts)
        for extra in customs:
            sheet.charge_extra(extra)
        loads = [(part.name, count, part.uses) for part, count in counts.items()]
        loads += [(extra.key, 1, {space: extra.size}) for extra in customs if space]
        _use(sheet, game, loads)
        _rate(sheet, hull, counts, self.damage_rules.points(sheet.pack, design))
        _limit(sheet, budgets, hull, counts)
        _check_parts(sheet, design, counts)
        sheet.build_days = hull.build_days

    def check_pack(self, pack: Pack) -> None:
        check_game(pack.read(Game))

    def design_schema(self) -> Document:
        """The parts are the game's, so the example's are not offered."""
        customs = {"type": "array", "items": {"type": "string"}}
        return {
            "type": "object",
            "properties": {HULL: {"type": ["string", "integer"]}, CUSTOM: customs},
            "additionalProperties": {"type": ["integer", "boolean"]},
            "required": [HULL],
        }


def _bill(sheet: Worksheet, counts: Counts) -> None:
    for part, count in counts.items():
        scale = part.scale("cost")
        each = credits(part.row.cost)
        if scale != 1:
            each += f" x {words(part.row.scaling('cost') or '')} {grouped(scale)}"
        if part.cost > part.row.cost * scale:
            each = f"{credits(part.cost)} (the floor, since {each} is less)"
        sheet.charge(
            part.name,
            words(part.name).capitalize(),
            part.cost * count,
            rule="A part costs its price for each one fitted",
            arithmetic=f"{count:,} x {each}",
        )


def _rate(sheet: Worksheet, hull: FreeformHull, counts: Counts, points: Mapping[str, int]) -> None:
    for name, total in stat_totals(hull, counts).items():
        sheet.stat(name, total - points_lost(sheet.standing, name, points.get(name, 0)))
    for name, text in stat_texts(hull, counts).items():
        sheet.stat(name, text)
    note_losses(sheet, points)


def _use(sheet: Worksheet, game: Game, loads: Iterable[Load]) -> None:
    surcharges: dict[str, Fraction] = defaultdict(Fraction)
    for key, count, uses in loads:
        late = retrofitted(sheet.pack, sheet.standing, key, count)
        for budget, amount in uses.items():
            more = amount * late * (retrofit_factor(game, budget) - 1) if late else Fraction(0)
            surcharges[budget] += more
            sheet.use(budget, amount * count + more, key)
    for budget, more in surcharges.items():
        if more:
            change = f"{grouped(abs(more))} {'more' if more > 0 else 'less'} {words(budget)}"
            sheet.remark(f"Retrofitted parts use {change} than if they were built in.")


def _limit(sheet: Worksheet, budgets: list[str], hull: FreeformHull, counts: Counts) -> None:
    limits = defaultdict(Fraction, amounts(hull.limits))
    for part, count in counts.items():
        for budget, amount in part.raises.items():
            limits[budget] += amount * count
    for budget in (name for name in budgets if name in limits or sheet.used(name)):
        used, limit, told = sheet.used(budget), limits[budget], words(budget)
        sheet.limit(budget, limit)
        if used > limit:
            sheet.violate(
                f"{budget}_exceeded",
                f"{told} is {grouped(used)} of {grouped(limit)}: free {grouped(used - limit)}",
                excess=used - limit,
            )


def _check_parts(sheet: Worksheet, design: Design, counts: Counts) -> None:
    clashes: set[tuple[str, ...]] = set()
    for part, count in counts.items():
        name, most = part.name, part.row.most
        if most is not None and count > most:
            message = f"{count:,} of {name} is over the most, {most:,}: remove {count - most:,}"
            sheet.violate("too_many", message, excess=count - most, subject=name)
        if part.needs_a_larger_hull:
            least = grouped(part.row.min_class or 0)
            message = f"{name} needs a hull of class {least} or more: remove it"
            sheet.violate("hull_too_small", message, excess=count, subject=name)
        for needed in (other for other in part.needs if other not in design):
            message = f"{name} needs {needed}: fit one"
            sheet.violate("part_needed", message, subject=f"{name}:{needed}")
        clashes |= {tuple(sorted((name, other))) for other in part.excludes if other in design}
    for pair in sorted(clashes):
        message = f"{' and '.join(pair)} exclude each other: remove one"
        sheet.violate("part_excluded", message, subject=":".join(pair))
