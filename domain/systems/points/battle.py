"""Hull Points and System Points, which damage takes. The text gives no more of combat."""

from collections.abc import Mapping

from keelbook.domain.damage import DamageRules
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.points.hull import Hull
from keelbook.domain.systems.points.stat_block import points


class HullAndSystemPoints(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return points(Hull.of(pack, design))
