"""The damage that an actor shows, as the names that `damage` and `destroy` take."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from keelbook.domain.systems.cepheus import damage
from keelbook.domain.systems.cepheus.battle import HitTracks
from keelbook.domain.systems.cepheus.foundry.actor import Actor, ActorComponent
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import many, spoken

_MOST_HITS = 20
"""On a part with no track, where further hits change nothing."""


class ActorDamage:
    def __init__(self) -> None:
        self._hits: dict[str, list[int]] = {}
        """For each name, the hits on each of the components that it stands for."""
        self._destroyed: list[str] = []
        self.remarks: list[str] = []

    def note(self, component: ActorComponent, parts: Sequence[str]) -> None:
        status = component.system.status
        hits = max(int(component.system.hits), int(status == "damaged"))
        if status != "destroyed" and hits <= 0:
            return
        if not parts:
            state = "destroyed" if status == "destroyed" else "damaged"
            self.remarks.append(f"{component.name} is {state} in the file, which is not recorded.")
        elif status == "destroyed" and "bridge" not in parts:
            self._destroyed += parts
        else:
            for part in parts:
                taken = damage.STEPS if status == "destroyed" else hits
                self._hits.setdefault(part, []).append(taken)

    @property
    def destroyed(self) -> list[str]:
        """A turret takes its weapons with it."""
        whole = set(self._destroyed)
        return [
            part for part in self._destroyed if "=+" not in part or part.split("=")[0] not in whole
        ]

    def damaged(self, vessel: CepheusVessel, actor: Actor) -> list[str]:
        """A name for each hit. Anything that cannot be entered adds to `remarks`."""
        names = [each for name in self._hits for each in self._on_components(vessel, name)]
        return [*names, *self._on_the_ship(vessel, actor)]

    def _on_components(self, vessel: CepheusVessel, name: str) -> list[str]:
        key, _, value = name.partition("=")
        each = [self._bearable(vessel, key, hits) for hits in self._hits[name]]
        if value.startswith("+"):
            # A hit on a mount is a hit on its weapons too.
            mount = self._bearable(vessel, key, max(self._hits.get(key, [0])))
            each = [hits - mount for hits in each if hits > mount]
            whole = key in vessel.turrets and vessel.turrets[key].weapons.count(value[1:]) == len(
                each
            )
        else:
            whole = not value or value == vessel.design.get(key)
        if max(each, default=1) > 1 and not (whole and len(set(each)) == 1):
            # `damage` takes sound units first, so it cannot pile hits on some of a lot.
            self.remarks.append(f"{spoken(key)}: each damaged unit is entered with one hit.")
            return [name] * len(each)
        return [name] * sum(each)

    def _bearable(self, vessel: CepheusVessel, key: str, hits: int) -> int:
        track = HitTracks().track(vessel.sheet.pack, vessel.design, key)
        most = track.most_aboard if track else _MOST_HITS
        remark = f"{spoken(key)} is still aboard, so it is entered with {many(most, 'hit')}."
        if hits > most and remark not in self.remarks:
            self.remarks.append(remark)
        return min(hits, most)

    def _on_the_ship(self, vessel: CepheusVessel, actor: Actor) -> Iterator[str]:
        totals, points, own = actor.system, damage.points(vessel), actor.hits or {}
        for key in ("hold", "electronics"):
            yield from [key] * self._bearable(vessel, key, int(own.get(key, 0)))
        gauges = {
            "armour": (totals.armour_left, totals.armour),
            "hull": (totals.hull_left, totals.hull),
        }
        for key, (left, most) in gauges.items():
            if left is None or left >= most or most <= 0:
                continue
            # A gauge that nobody has set reads 0 as well.
            if most == points[key] and (left > 0 or actor.hits is not None):
                yield f"{key}={int(most) - int(max(left, Decimal()))}"
            else:
                self.remarks.append(
                    f"The file's {key} gauge reads {left.normalize():f} of {most.normalize():f},"
                    f" and the rules give {many(points[key], 'point')}. No loss is recorded."
                )
        if (lost := min(int(own.get("structure", 0)), points["structure"])) > 0:
            yield f"structure={lost}"
