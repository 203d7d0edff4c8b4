"""The stats that a game says take damage as points."""

from collections.abc import Mapping

from keelbook.domain.damage import DamageRules, Rate
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.freeform.catalogue import fittings, stat_totals
from keelbook.domain.systems.freeform.figures import HULL, Game
from keelbook.domain.values.names import snake
from keelbook.domain.worksheet import Worksheet


class StatPoints(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        game = pack.read(Game)
        if HULL not in design or not game.damage.points:
            return {}
        totals = stat_totals(game.hulls[design[HULL]], fittings(game, design))
        return {name: max(int(totals.get(name, 0)), 0) for name in map(snake, game.damage.points)}

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        """Unless the game prices it, each point is an equal share of repairing the bare hull."""
        points = self.points(sheet.pack, design)
        if key not in points:
            return None
        game = sheet.read(Game)
        if key in game.damage.point_cost:
            return Rate(game.damage.point_cost[key])
        hull = game.hulls[design[HULL]]
        return Rate(game.repair.credits * hull.cost / max(sum(points.values()), 1))
