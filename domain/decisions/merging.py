"""The net difference that a branch would bring to `main`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from keelbook.domain.decisions import altering
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.intent import Brought, Intent, without
from keelbook.domain.decisions.refitting import arriving
from keelbook.domain.decisions.supplying import Job, from_store
from keelbook.domain.errors import Clash, Command, Option
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import BranchMerged, Run, Supply
from keelbook.domain.parts import Catalogue, Change, Design, instances, part_name
from keelbook.domain.parts.design import changed, is_body, minus
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.parts.lots import Things, choose, craft_ship, find, pieces_of
from keelbook.domain.state.timeline import NOW, Branch, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken
from keelbook.domain.values.names import snake

Side = Literal["ours", "theirs"]
Preference = Side | Mapping[str, Side] | None
"""Who wins a conflict: over every part, or part by part."""


@dataclass(frozen=True)
class MergeConflict:
    part: str
    base: str | None
    ours: str | None
    theirs: str | None

    def __str__(self) -> str:
        was, ours, theirs = (value or "absent" for value in (self.base, self.ours, self.theirs))
        return f"{spoken(self.part)} was {was}; main has {ours} and the branch has {theirs}"


Stock = Callable[[str], Things]
"""What is left of a store item. It refuses one that has gone."""


def merge_base(
    source: Branch, branches: Mapping[int, Branch], merges: Iterable[BranchMerged]
) -> tuple[Branch, Moment]:
    """The latest state of `source`, or of a forebear, that these merges have brought to main."""
    seen: dict[int, Moment] = {}
    for merge in merges:
        if merge.source in branches:
            # A branch brings with it all that it inherited.
            for line, moment in _lineage(branches[merge.source], Moment(merge.head), branches):
                seen[line.id] = max(moment, seen.get(line.id, moment), key=_by_event)
    *what_ifs, fork = _lineage(source, NOW, branches)
    for line, moment in what_ifs:
        if line.id in seen:
            return line, min(moment, seen[line.id], key=_by_event)
    return fork


def merge(
    vessel: Vessel,
    order: BranchMerged,
    base: Intent,
    theirs: Intent,
    prefer: Preference,
    terms: Terms,
    stock: Stock,
    fitted: Collection[str],
) -> list[ShipEvent]:
    """`fitted` are the plans' found lots that earlier merges have used. Another one is bought."""
    altering.way(vessel, to="merge into")
    changes, conflicts = _three_way(vessel, base, theirs, prefer)
    if undecided := [each for each in conflicts if _winner(prefer, each.part) is None]:
        raise Clash(
            f"Main and {order.source_name} both changed the same part:",
            "Add ",
            Option("prefer", "ours"),
            " to keep main's, or ",
            Option("prefer", "theirs"),
            " to take the branch's.",
            details=map(str, undecided),
            parts=[conflict.part for conflict in undecided],
            ours=[conflict.ours for conflict in undecided],
            theirs=[conflict.theirs for conflict in undecided],
        )
    if not changes and not conflicts:
        return []
    # Planning nothing still refuses a part that main's hull or pack cannot take.
    vessel.drawn(changed(vessel.ship.design, changes.values())).plan()
    brought = without(theirs.brought, [each.thing for each in base.brought])
    own = (each for each in brought if each.item or each.thing.lot not in fitted)
    job = Job(tuple(changes.values()), tuple(_supplied(vessel, own, changes, stock)))
    planned = tuple(
        (c.part, theirs.lots[key]) for key, c in changes.items() if c.after and key in theirs.lots
    )
    return altering.alter(vessel, job, terms, order.replace(planned=planned))


def _winner(prefer: Preference, part: str) -> Side | None:
    if not isinstance(prefer, Mapping):
        return prefer
    return next((side for name, side in prefer.items() if snake(name) == snake(part)), None)


def _lineage(
    line: Branch, moment: Moment, branches: Mapping[int, Branch]
) -> Iterator[tuple[Branch, Moment]]:
    yield line, moment
    while line.parent is not None:
        line, moment = branches[line.parent], min(line.fork, moment, key=_by_event)
        yield line, moment


def _by_event(moment: Moment) -> tuple[int, int]:
    return moment.event, moment.day


def _three_way(
    vessel: Vessel, base: Intent, theirs: Intent, prefer: Preference
) -> tuple[dict[str, Change], list[MergeConflict]]:
    """The changes to main, by the key that each has in the plan, and the conflicts."""
    ours = vessel.ship.design
    changes: dict[str, Change] = {}
    conflicts: list[MergeConflict] = []
    taken = {*base.design, *ours, *theirs.design, *vessel.reserved}
    counterparts = _counterparts(vessel, base)
    for change in _net(vessel.catalogue, base.design, theirs.design):
        key = change.part
        if "#" in key and change.before is None:
            if (
                key not in base.design
                and key not in counterparts.values()
                and ours.get(key) == change.after
            ):
                continue
            if key in ours or key in vessel.reserved or key in counterparts.values():
                key = unused_key(key, taken)
            taken.add(key)
            changes[change.part] = replace(change, part=key)
            continue
        key = counterparts.get(key, key)
        if (mine := ours.get(key)) == change.after:
            continue
        if mine != change.before:
            conflicts.append(MergeConflict(key, change.was, mine or change.base, change.now))
            if _winner(prefer, key) != "theirs":
                continue
        # A key that the plan uses again for another part must not hide that one.
        name = change.part if change.after or "#" not in key else f"{change.part} gone"
        changes[name] = replace(change, part=key, before=mine)
    return changes, conflicts


def _net(catalogue: Catalogue, base: Design, theirs: Design) -> Iterator[Change]:
    """Like numbered parts are the same to a plan, whatever their numbers."""
    changes = catalogue.difference(base, theirs)
    come = {change.part: change.after for change in changes if change.after}
    stayed = set()
    for change in changes:
        if "#" in change.part and change.before:
            name = part_name(change.part)
            twins = (
                k for k, value in come.items() if value == change.before and part_name(k) == name
            )
            if twin := next(twins, None):
                del come[twin]
                stayed.add(change.part)
    for change in changes:
        before = None if change.part in stayed else change.before
        if before != (after := come.get(change.part)):
            yield replace(change, before=before, after=after)


def _counterparts(vessel: Vessel, base: Intent) -> dict[str, str]:
    """Where main keeps each numbered part of the base: the same thing, or else a like one."""
    ours = vessel.ship.design
    by_lot = {
        lot: key
        for key, things in vessel.ship.things.items()
        for thing in things
        if "#" in key and is_body(thing.kind)
        for lot in (thing.lot, thing.plan)
    }
    numbered = {key: value for key, value in base.design.items() if "#" in key}
    found = {
        key: by_lot[lot] for key, lot in base.lots.items() if key in numbered and lot in by_lot
    }
    unmoved = (key for key in numbered if key not in found and ours.get(key) == numbered[key])
    found |= {key: key for key in list(unmoved) if key not in found.values()}
    for key in [key for key in numbered if key not in found]:
        like = (k for k, value in instances(ours, part_name(key)).items() if value == numbered[key])
        free = (other for other in (*like, key) if other not in found.values())
        found[key] = next(free, None) or unused_key(key, {*ours, *numbered, *found.values()})
    return found


def _supplied(
    vessel: Vessel, brought: Iterable[Brought], changes: Mapping[str, Change], stock: Stock
) -> Iterator[Supply]:
    """What the plan brought itself since the base, as far as main still gains it."""
    wanted = {key: arriving(vessel.catalogue[c.part], c) for key, c in changes.items()}
    left: dict[str, Things] = {}
    grouped: dict[tuple[str, str | None], Things] = {}
    for key, item, thing in brought:
        grouped[key, item] = (*grouped.get((key, item), ()), thing)
    for (key, item), planned in grouped.items():
        things = choose(planned, wanted.get(key, {}))[0]
        if not things:
            continue
        pieces, target = pieces_of(things), changes[key].part
        wanted[key] = minus(wanted[key], pieces)
        if item is None:
            found = (
                Run.of(t) if craft_ship(t) else Run(kind=t.kind, units=t.units) for t in things
            )
            lots = dict.fromkeys(t.lot for t in things if not craft_ship(t))
            yield Supply(key=target, things=tuple(found), found=tuple(lots))
            continue
        things, left[item] = find(left[item] if item in left else stock(item), things)
        if pieces_of(things) != pieces:
            raise Clash(
                f"Item {item} no longer holds all that the plan takes from it.",
                Command("store"),
                " lists what is left.",
                item=item,
            )
        yield from_store(vessel, target, item, things)
