"""The Hull and Systems damage tracks. Each node of a track is one point."""

from collections.abc import Mapping

from keelbook.domain.damage import DamageRules, Rate, note_losses, points_lost
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design
from keelbook.domain.systems.bands.figures import BandsFigures
from keelbook.domain.worksheet import Worksheet


class HullAndSystems(DamageRules):
    def points(self, pack: Pack, design: Design) -> Mapping[str, int]:
        return _tracks(pack)

    def key_for(self, pack: Pack, design: Design, name: str) -> str:
        return "systems" if name == "system" and "systems" in _tracks(pack) else name

    def repair_rate(self, sheet: Worksheet, design: Design, key: str) -> Rate | None:
        """Each node is an equal share of the base cost."""
        if key not in (tracks := _tracks(sheet.pack)):
            return None
        base = sheet.read(BandsFigures).sizes[design["size"]].cost
        return Rate(sheet.common.repair.credits * base / sum(tracks.values()))


def rate_tracks(sheet: Worksheet) -> None:
    tracks = _tracks(sheet.pack)
    for key in tracks:
        nodes = sheet.read(BandsFigures).damage_track[key]
        sheet.stat(key, left := nodes - points_lost(sheet.standing, key, nodes))
        if not left:
            sheet.warn(f"The {key} track is full. The referee rules on what that does.")
    note_losses(sheet, tracks)


def _tracks(pack: Pack) -> dict[str, int]:
    return {key: nodes for key, nodes in pack.read(BandsFigures).damage_track.items() if nodes}
