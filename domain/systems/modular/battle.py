"""Hull and Structure as points that damage takes. The text leaves the rest to its combat rules."""

from collections.abc import Mapping

from keelbook.domain.damage import DamageRules, Rate
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.systems.modular.ratings import points
from keelbook.domain.worksheet import Worksheet


class FramePoints(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return points(Layout(Worksheet(pack), design)) if "frame" in design else {}

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        """Each point is an equal share of the bare frame."""
        if key not in self.points(sheet.pack, design):
            return None
        frame = Layout(sheet, design).frame
        return Rate(sheet.common.repair.credits * frame.cost / max(frame.hull + frame.structure, 1))
