"""For each part: when it came aboard, by whose hand, under which owner and at what cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from keelbook.domain.assessment import Line
from keelbook.domain.events import ShipEvent, service, yard
from keelbook.domain.events.base import Alteration
from keelbook.domain.parts import Catalogue, Change, Thing
from keelbook.domain.parts.design import COUNTED, body
from keelbook.domain.parts.lots import Things, pieces_of
from keelbook.domain.state.alterations import costs_of
from keelbook.domain.state.moves import Move
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.projections.sheet import Figure, figure
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class Departure:
    event: int
    date: str
    how: str


@dataclass(frozen=True)
class Provenance:
    """One lot of a part. Staterooms bought in two refits are two lots."""

    part: str
    value: Figure
    added: bool
    """`value` came on top of an earlier lot."""
    event: int
    date: str
    author: str
    owner: str | None
    how: str
    cost: int | None
    """Its line on the yard's bill, or its share of a refit. Unknown for a ship bought used."""
    gone: Departure | None = None
    things: tuple[str, ...] = ()
    """Their ids, for `trace`. Paper, and a part of a ship at the yard, has none."""


def provenances(
    history: History, branch: Branch, moment: Moment, *, gone: bool
) -> list[Provenance]:
    vessel = history.vessel(branch, moment)
    lots = _Lots(vessel.catalogue, numbered=not history.tables.for_players)
    before = Ship()
    for event, ship in history.story(branch, moment):
        lots.follow(event, before, ship)
        before = ship
    if vessel.ship.delivered is None:
        lots.invoice(vessel.assessment.lines)
    ship = vessel.ship
    keys = vessel.catalogue.ordered(key for key, value in ship.design.items() if value != "no")
    return [lot for key in keys for lot in lots.aboard(key, ship)] + (lots.gone if gone else [])


class _Lots:
    def __init__(self, catalogue: Catalogue, *, numbered: bool) -> None:
        self.catalogue, self._numbered = catalogue, numbered
        self.gone: list[Provenance] = []
        self._drawn: dict[str, Provenance] = {}
        """By key, the last change on paper: all yard work, and in service that to paper parts."""
        self._arrivals: dict[tuple[int, str], Provenance] = {}
        """By the event that brought it aboard, and its lot."""

    def follow(self, event: ShipEvent, before: Ship, after: Ship) -> None:
        lot = Provenance(
            "", "", False, event.number, event.date, event.author, after.owner, _how(event), 0
        )
        if isinstance(event, yard.ShipLaidDown):
            self._standard = replace(lot, how="standard fit")
        if isinstance(event, yard.Delivery):
            self.invoice(event.lines if isinstance(event, yard.ShipCommissioned) else None)
        moved = {move.key for move in after.moves} & {*before.things, *after.things}
        for change in event.changes if isinstance(event, Alteration) else ():
            if change.part not in moved:
                self._redraw(event, change, lot, after)
        leaving: dict[tuple[str, str], list[Thing]] = {}
        for move in after.moves:
            if move.crossing > 0:
                self._arrivals[event.number, move.thing.lot] = self._arrival(event, move, lot)
            elif move.crossing < 0:
                leaving.setdefault((move.key, _how_gone(move, after)), []).append(move.thing)
        for (key, how), things in leaving.items():
            departure = Departure(event.number, event.date, how)
            lots = self._lots(key, tuple(things), before.things.get(key, ()))
            self.gone += [replace(each, gone=departure) for each in lots]

    def invoice(self, lines: Sequence[Line] | None) -> None:
        for key, lot in self._drawn.items():
            if lines is None:
                self._drawn[key] = replace(lot, cost=None, how="came with the ship")
            else:
                cost = sum(line.amount for line in lines if line.part == key)
                self._drawn[key] = replace(lot, cost=cost)

    def aboard(self, key: str, ship: Ship) -> list[Provenance]:
        things = ship.things.get(key, ())
        if things and (things[0].since, things[0].lot) in self._arrivals:
            return list(self._lots(key, things, things))
        return [self._drawn[key]] if key in self._drawn else []

    def _redraw(self, event: ShipEvent, change: Change, lot: Provenance, after: Ship) -> None:
        key, now = change.part, after.design.get(change.part)
        kept = now not in (None, "no")
        if (old := self._drawn.pop(key, None)) and not (kept and change.relative):
            departure = Departure(event.number, event.date, "replaced" if kept else "removed")
            self.gone.append(replace(old, gone=departure))
        if now and kept:
            cost = (
                costs_of(event).get((key, "bought"), 0) if isinstance(event, service.Refit) else 0
            )
            self._drawn[key] = replace(lot, part=key, value=figure(now), cost=cost)

    def _arrival(self, event: ShipEvent, move: Move, lot: Provenance) -> Provenance:
        if isinstance(event, yard.Delivery):
            return self._drawn.get(move.key, self._standard)
        if move.from_item:
            return replace(
                lot, how=f"store item {move.from_item}" if self._numbered else "from store"
            )
        return lot if move.what == "bought" else replace(lot, how=move.what)

    def _lots(self, key: str, things: Things, among: Things) -> Iterator[Provenance]:
        """Things that came together are told together."""
        groups: dict[Provenance, list[Thing]] = {}
        for thing in things:
            if came := self._arrivals.get((thing.since, thing.lot)):
                groups.setdefault(came, []).append(thing)
        for came, group in groups.items():
            part, pieces = self.catalogue[key], pieces_of(group)
            first = bool(body(pieces)) or (COUNTED in pieces and group[0] == among[0])
            value = (part.assembled(pieces) or part.base_value) if first else None
            paid = [thing.paid for thing in group if thing.paid is not None]
            yield replace(
                came,
                part=key,
                value=figure(value or part.loose(pieces).removeprefix("+")),
                added=not first and group[0].lot != among[0].lot,
                cost=sum(paid) if paid else None,
                things=tuple(thing.id for thing in group),
            )


def _how(event: ShipEvent) -> str:
    match event:
        case service.BranchMerged():
            return f"merged from {event.source_name}"
        case service.RepairMade():
            return "replacement"
        case service.RetrofitApplied():
            return "retrofit"
        case service.ComponentsStripped():
            return "left by stripping"
    return "yard"


def _how_gone(move: Move, after: Ship) -> str:
    if move.what not in ("stored", "scrapped", "launched"):
        return move.what
    replaced = any(other.key == move.key and other.crossing > 0 for other in after.moves)
    return "replaced" if replaced else "removed"
