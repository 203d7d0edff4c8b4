"""The moves that fork and merge, and what the model expects a merge to bring."""

from keelbook.ledger import Clash, NotFound

from .campaign import call
from .model import SALVAGE, Line, Ship, Unit, kinds_of, less, some, without
from .moves import move, scene, something_aboard
from .wares import Counted, Numbered, Single

MOST_BRANCHES = 5


@move(4)
def branch(game):
    parent = scene(game, past=0).line
    if len(game.lines) - len(game.mains) < MOST_BRANCHES:
        name = f"plan{game.step}"
        game.run(call("branch", parent.ref, name))
        line = Line(f"{parent.main.ref}@{name}", parent, game.step, parent.deeds)
        game.lines[line.ref] = game.focus = line
        game.done, game.undone = [], []


@move(4)
def end_as_it_began(game):
    """A branch that takes a part off and fits its like, or only suffers, merges for nothing."""
    line, _, ship = scene(game, past=0, lines=game.mains)
    key, kinds, order = something_aboard(game, ship)
    followed = [each for ware in game.yard.wares for each in ship.keys(ware)[:-1]]
    if followed and game.dice.random() < 0.6:
        # Its like comes back behind the others, under another number.
        key = order = game.dice.choice(followed)
        kinds = ship.kinds(key)
    if key:
        ref, ware = f"{line.ref}@idle", game.yard[key]
        back = f"{key}=+{len(kinds)}" if isinstance(ware, Counted) else order
        there_and_back = [
            call("remove", ref, order),
            call("fit", ref, ware.order(kinds) if back == key else back),
        ]
        losses = [call("destroy", ref, order), call("transfer", ref, to="Far", tier="civilian")]
        middle = game.dice.choice([there_and_back, there_and_back + losses[1:], losses])
        merged = game.imagine(call("branch", line.ref, "idle"), *middle, call("merge", ref))
        assert (merged.events, merged.credits) == ((), 0), [str(each) for each in middle]
        game.tally["idle branches"] += 1


@move(12)
def merge(game):
    branches = [line for line in game.lines.values() if line.parent]
    if not branches:
        return
    source = scene(game, past=0, lines=branches + [game.focus] * 3 * (game.focus in branches)).line
    main, prefer = source.main, game.dice.choice([None, "ours", "theirs", "theirs"])
    command = game.dated(call("merge", source.ref, prefer=prefer), game.today)
    expected = Merge(game, source, prefer)
    if not (expected.has_work or game.dice.random() < 0.15):
        return
    if expected.doubtful:
        game.probe(command, (Clash, NotFound))
        return
    outcome = game.run(command, refused=expected.refused, may_clash=expected.may_clash)
    if outcome is None:
        return
    assert all(game.yard.get(change.part) for change in outcome.changes), "stripping has crossed"
    if expected.follow(outcome) and not expected.own:
        # Main is as it was before the merge on a branch that is forked from there.
        before = call("branch", main.ref, "same", at=outcome.events[0].number - 1)
        work = game.dated(expected.as_a_retrofit(f"{main.ref}@same"), game.today)
        quoted = game.imagine(before, work)
        assert (outcome.credits, outcome.points) == (quoted.credits, quoted.points)
    deed = expected.ours.changing("refit", expected.wanted, expected.own)
    if not outcome.recorded:
        assert not deed.parts and not expected.conflicts
        return
    assert deed.parts or expected.conflicts or expected.contested
    deed.day, deed.relative, deed.written_for = game.today, False, expected.ours.owner
    deed.merged = {line.ref: step for line, step in lineage(source, game.step)}
    game.record(main, deed, outcome)
    assert not game.book.merge(source.ref, quote=True).events


def lineage(line, step):
    while line:
        yield line, step
        line, step = line.parent, min(step, line.forked)


def base_of(source, step):
    """The deeds of the branch, or of its nearest forebear, that main has seen."""
    for line, until in lineage(source, step):
        seen = [deed.merged[line.ref] for deed in source.main.deeds if line.ref in deed.merged]
        if not line.parent or seen:
            return line.deeds_at(min(until, max(seen)) if line.parent else until)
    raise AssertionError


def mounts(plan, ware):
    return {seat: kinds for (name, seat), kinds in plan.items() if name == ware.name}


def sorts(mounts):
    """Mounts without their seats: like ones are the same to a plan."""
    return sorted(map(tuple, mounts.values()))


class Merge:
    def __init__(self, game, source, prefer):
        self.game, self.prefer, self.items = game, prefer, game.stores()
        self.base = Ship(game.yard, base_of(source, game.step))
        self.ours, self.theirs = game.ship(source.main), game.ship(source)
        self.wanted, self.own, self.conflicts, self.rearranged = {}, {}, [], []
        self.refused, self.doubtful, self.contested = None, False, False
        self.brought = [v for id_, v in self.theirs.brought.items() if id_ not in self.base.brought]
        for ware in game.yard.wares:
            (self._mounts if isinstance(ware, Numbered) else self._part)(ware)
        if self.conflicts and not prefer:
            self.refused = Clash
        self.may_clash = self.contested and not prefer

    @property
    def has_work(self):
        return bool(self.wanted or self.conflicts or self.rearranged or self.doubtful)

    def _part(self, ware):
        base, ours, theirs = (
            ship.plan.get((ware.name, 0), []) for ship in (self.base, self.ours, self.theirs)
        )
        if theirs in (base, ours):
            return
        if ours != base:
            self.conflicts.append(ware.name)
        if ours == base or self.prefer == "theirs":
            self.wanted[ware.name] = theirs
            self._supply(ware.name, 0, theirs if isinstance(ware, Single) else less(theirs, ours))

    def _mounts(self, ware):
        base, ours, theirs = (mounts(s.plan, ware) for s in (self.base, self.ours, self.theirs))
        if sorts(base) == sorts(theirs):
            return
        self.contested |= sorts(ours) != sorts(base)
        if not any(name == ware.name for name, *_ in self.brought):
            self.rearranged.append(ware)
        elif ours == base and all(theirs.get(seat) == kinds for seat, kinds in base.items()):
            for seat in [seat for seat in theirs if seat not in base]:
                self.wanted[f"{ware.name}#new{seat}"] = theirs[seat]
                self._supply(f"{ware.name}#new{seat}", seat, theirs[seat])
        else:
            self.doubtful = True

    def _supply(self, key, seat, arriving):
        """What the plan took from a store or a wreck is not bought."""
        by_source = {}
        for name, place, unit, source in self.brought:
            if (name, place) == (self.game.yard[key].name, seat):
                by_source.setdefault(source, []).append(unit)
        for source, units in by_source.items():
            units = some(units, arriving, damaged_first=True)
            arriving = less(arriving, kinds_of(units))
            found = map(Unit, kinds_of(units)) if source == SALVAGE else self._take(source, units)
            for unit in found:
                self.own.setdefault(key, {})[unit] = source

    def _take(self, number, units):
        """Those very units, or like ones from the same item."""
        if units and number not in self.items:
            self.refused = self.refused or NotFound
        if not units or number not in self.items:
            return []
        item = self.items[number]
        rest = without(item.units, units)
        found = without(item.units, rest)
        found += some(rest, less(kinds_of(units), kinds_of(found)), damaged_first=True)
        item.units = without(item.units, found)
        if len(found) < len(units):
            self.refused = self.refused or Clash
        return found

    def follow(self, outcome):
        """Which of two like mounts goes is the book's choice. What is then aboard is not."""
        for ware in self.rearranged:
            changes = (c for c in outcome.changes if self.game.yard.get(c.part) is ware)
            self.wanted |= {change.part: ware.read(change.after) for change in changes}
            keys = {*self.ours.keys(ware), *(k for k in self.wanted if self.game.yard[k] is ware)}
            now = {key: self.wanted.get(key, self.ours.kinds(key)) for key in keys}
            now = sorts({key: kinds for key, kinds in now.items() if kinds})
            base, ours, theirs = (
                sorts(mounts(ship.plan, ware)) for ship in (self.base, self.ours, self.theirs)
            )
            if ours == base:
                assert now == theirs
            assert not less(less(now, ours), less(theirs, base))
            assert len(less(ours, now)) <= len(less(base, theirs))
        return bool(self.wanted)

    def as_a_retrofit(self, ref):
        fits, removals = [], []
        for key, kinds in self.wanted.items():
            named = key if key in self.ours.aboard else None
            if kinds or isinstance(self.game.yard[key], Counted):
                fits.append(self.game.yard[key].order(kinds, named))
            else:
                removals.append(key)
        return call("retrofit", ref, *fits, remove=removals)
