"""A plain account of a campaign: every unit is an object, and every story a list of deeds.

It imports nothing from Keelbook. All that it knows it works out again from the deeds, by date.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from .purses import Business, Impossible
from .wares import Counted, Numbered, Single, body_of, is_body

SALVAGE = "salvage"
serial = count(1)


@dataclass(frozen=True)
class Unit:
    kind: str
    id: int = field(default_factory=serial.__next__)
    damaged: bool = False
    seat: int = 0
    """Which mount of a plan it is. The one that a repair puts in has the seat of the one lost."""


@dataclass
class Deed:
    """One command. Units are listed by design key."""

    what: str
    out: dict = field(default_factory=dict)
    into: dict = field(default_factory=dict)
    sources: dict = field(default_factory=dict)
    """By unit id, the item or `SALVAGE` that it came from. The rest are bought."""
    marks: dict = field(default_factory=dict)
    """The units that it damages, or in a repair mends."""
    shelved: dict = field(default_factory=dict)
    """The units that go to a store."""
    taken: dict = field(default_factory=dict)
    """By item, the units that leave a store."""
    items: dict = field(default_factory=dict)
    """The number that the book gave to each of `shelved`."""
    keeper: str | None = None
    owner: str | None = None
    written_for: str | None = None
    """Who owned the ship on its day, when it was written. No later correction changes that."""
    terms: str | None = None
    relative: bool = True
    """It says how many more or fewer, and not how many."""
    merged: dict = field(default_factory=dict)
    """How far it has brought each branch to main."""
    credits: int = 0
    """What the yard is paid, less what the parts taken out were sold for."""
    price: int = 0
    """Any other sum."""
    payer: str | None = None
    payee: str | None = None
    loans: list = field(default_factory=list)
    """Those that it signs or settles."""
    keeps_loans: bool = False
    people: dict = field(default_factory=dict)
    """Holders and their shares, or a hand and their salary."""
    day: int = 0
    on_main: bool = True

    @property
    def parts(self):
        return {name_of(key) for key in (*self.out, *self.into, *self.marks)}


@dataclass
class Wreck:
    key: str
    kinds: list
    seat: int = 0


@dataclass
class Item:
    part: str
    units: list
    keeper: str
    ship: str

    @property
    def count(self):
        kinds = set(kinds_of(self.units))
        return 1 if body_of(kinds) or len(kinds) > 1 else len(self.units)


def name_of(key):
    return key.partition("#")[0]


def kinds_of(units):
    return sorted(unit.kind for unit in units)


def less(kinds, others):
    return sorted((Counter(kinds) - Counter(others)).elements())


def without(units, others):
    ids = {unit.id for unit in others}
    return [unit for unit in units if unit.id not in ids]


def some(units, kinds, *, damaged_first):
    """So many of each kind: the damaged or the sound first, and of those the latest."""
    wanted, chosen = Counter(kinds), set()
    latest_first = units[::-1]
    for unit in sorted(latest_first, key=lambda unit: unit.damaged != damaged_first):
        if wanted[unit.kind] > 0:
            wanted[unit.kind] -= 1
            chosen.add(unit.id)
    return [unit for unit in units if unit.id in chosen]


def seat_of(key, units):
    return next((u.seat or u.id for u in units if is_body(u.kind)), 0) if "#" in key else 0


class Ship:
    def __init__(self, yard, deeds):
        self.yard, self.owner, self.terms, self.paid = yard, None, "steep", 0
        self.aboard, self.wrecks = {}, []
        self.plan = {}
        """By part and seat, the kinds that would be aboard but for a branch's battles and sales."""
        self.brought = {}
        """The units of the plan that it does not buy: by id, the part, seat, unit and source."""
        self.keepers, self.business = {}, Business()
        for deed in sorted(deeds, key=lambda deed: deed.day):
            self._do(deed)

    def kinds(self, key):
        return kinds_of(self.aboard.get(key, ()))

    def keys(self, ware):
        keys = (key for key in self.aboard if name_of(key) == ware.name)
        return sorted(keys, key=lambda key: int(key.partition("#")[2] or 0))

    def changing(self, what, wanted, own=None):
        """The deed that leaves each key with the kinds wanted. `own` maps units to sources."""
        deed = Deed(what)
        for key, kinds in wanted.items():
            supplied = (own or {}).get(key, {})
            there, kinds = self.aboard.get(key, []), less(kinds, kinds_of(supplied))
            stays = body_of(kinds) == body_of(kinds_of(there))
            worst = what == "destroy" or (what != "use" and self.yard[key].storable)
            out = some(there, less(kinds_of(there), kinds), damaged_first=worst) if stays else there
            new = less(kinds, kinds_of(without(there, out)))
            if out:
                deed.out[key] = out
            if into := [*supplied, *map(Unit, new)]:
                deed.into[key] = sorted(into, key=lambda unit: unit.id)
            for unit, source in supplied.items():
                deed.sources[unit.id] = source
                if source != SALVAGE:
                    deed.taken.setdefault(source, []).append(unit)
        if what not in ("destroy", "use"):
            keeps = what == "strip" or self.terms != "trade_in"
            deed.shelved = {
                key: units
                for key, units in deed.out.items()
                for ware in [self.yard[key]]
                # The yard does not take in trade what is worth nothing, such as an empty battery.
                for worthless in [all(ware.prices[unit.kind] == 0 for unit in units)]
                if ware.storable and (keeps or ware.supplies or worthless)
            }
        return deed

    def charge(self, deed):
        """What the refit terms ask, or `None` if a part has no list price."""
        total = Fraction(-deed.price)
        for how, listed in (("in", deed.into), ("out", deed.out), ("mend", deed.marks)):
            for key, units in listed.items():
                for unit in units:
                    if multiple := self._multiple(deed, how, self.yard[key], unit):
                        if (price := self.yard[key].prices[unit.kind]) is None:
                            return None
                        total += multiple * price
        return total

    def _multiple(self, deed, how, ware, unit):
        if deed.what not in ("refit", "repair"):
            return 0
        if how == "mend":
            return Fraction(1, 4)
        owned = unit.id in deed.sources
        if ware.supplies:
            return how == "in" and not owned
        major = ware.major and self.terms == "graded"
        if how == "in":
            return Fraction(25 if self.terms == "steep" else 15 if major else 11, 10) - owned
        if self.terms == "graded":
            return Fraction(5 if major else 1, 10)
        if self.terms == "trade_in" and ware.storable and not deed.price:
            return Fraction(unit.damaged, 4) - Fraction(1, 2)
        return 0

    def _do(self, deed):
        self.business.do(deed, self.owner, self.keepers)
        self.keepers |= dict.fromkeys(deed.items.values(), deed.keeper or deed.written_for)
        self.owner, self.terms = deed.owner or self.owner, deed.terms or self.terms
        self.paid += deed.credits
        for key, units in deed.marks.items():
            ids = {unit.id for unit in units}
            self.aboard[key] = [
                replace(unit, damaged=deed.what == "damage") if unit.id in ids else unit
                for unit in self.aboard[key]
            ]
        arrivals = []
        for key in {**deed.out, **deed.into}:
            was, out, into = (each.get(key, []) for each in (self.aboard, deed.out, deed.into))
            assert not without(out, was), "the model has lost track of a unit"
            now = self.aboard[key] = without(was, out) + into
            if not now:
                del self.aboard[key]
            if deed.on_main or deed.what == "refit":
                self._plan(deed, key, was, now, out, into)
            if out:
                self._lose(key, out, seat_of(key, was), deed.what == "destroy")
            if into:
                arrivals.append((key, kinds_of(into), not was))
        unlike = [(key, self._put_back(key, kinds), new) for key, kinds, new in arrivals]
        for key, kinds, new in unlike:
            self._make_good(key, kinds, new)
        self.wrecks = [wreck for wreck in self.wrecks if wreck.kinds]

    def _plan(self, deed, key, was, now, out, into):
        ware, old, new = self.yard[key], seat_of(key, was), seat_of(key, now)
        planned = self.plan.pop((ware.name, old), []) if was or "#" not in key else []
        kinds = less(planned, kinds_of(out))
        whole = isinstance(ware, Single) or old != new
        for kind in () if whole else kinds_of(into):
            whole |= isinstance(ware, Numbered) and ware.room(kinds, kind) < 1
            kinds.append(kind)
        if kinds := kinds_of(now) if whole else sorted(kinds):
            self.plan[ware.name, new] = kinds
        for unit in () if deed.on_main else out:
            self.brought.pop(unit.id, None)
        for unit in () if deed.on_main else into:
            if unit.id in deed.sources:
                self.brought[unit.id] = (ware.name, new, unit, deed.sources[unit.id])

    def _lose(self, key, units, seat, destroyed):
        """A mount takes the wrecks of its weapons with it."""
        kinds = kinds_of(units)
        loose = next((w for w in self.wrecks if w.key == key and not body_of(w.kinds)), None)
        if destroyed and loose:
            loose.kinds, loose.seat = sorted(loose.kinds + kinds), seat
        elif destroyed:
            self.wrecks.append(Wreck(key, kinds, seat))
        elif loose and body_of(kinds):
            self.wrecks.remove(loose)

    def _put_back(self, key, kinds):
        """The very same again makes good a loss. Returns what is left over."""
        for wreck in sorted(self._wrecks_of(key), key=lambda wreck: wreck.key != key):
            if wreck.kinds == kinds or not body_of(wreck.kinds + kinds):
                wreck.kinds, kinds = less(wreck.kinds, kinds), less(kinds, wreck.kinds)
        return kinds

    def _make_good(self, key, kinds, new):
        """So does a drive for a drive, a further turret for a turret, or a weapon in its place."""
        ware = self.yard[key]
        for wreck in () if isinstance(ware, Counted) else self._wrecks_of(key):
            if body_of(kinds) and body_of(wreck.kinds):
                if isinstance(ware, Single) or (new and ware.one_job):
                    wreck.kinds, kinds = [], []
            elif wreck.key == key and not body_of(wreck.kinds + kinds):
                wreck.kinds, kinds = wreck.kinds[len(kinds) :], kinds[len(wreck.kinds) :]

    def _wrecks_of(self, key):
        return [w for w in self.wrecks if w.kinds and name_of(w.key) == name_of(key)]


@dataclass
class Line:
    """Main, or a branch."""

    ref: str
    parent: "Line | None" = None
    forked: int = 0
    inherited: tuple = ()
    done: list = field(default_factory=list)
    undone: list = field(default_factory=list)
    past: dict = field(default_factory=dict)
    """Its deeds as they stood after each step that changed them."""

    @property
    def deeds(self):
        return (*self.inherited, *self.done)

    @property
    def main(self):
        return self.parent.main if self.parent else self

    def deeds_at(self, step):
        return next((self.past[at] for at in reversed(self.past) if at <= step), self.inherited)


def stores(yard, stories):
    """What is left of every item, given the deeds on each ship's main."""
    keepers = {name: Ship(yard, deeds).keepers for name, deeds in stories.items()}
    told = ((name, deed) for name, deeds in stories.items() for deed in deeds)
    items = {}
    for name, deed in sorted(told, key=lambda pair: pair[1].day):
        for item, units in deed.taken.items():
            if item not in items or without(units, items[item].units):
                raise Impossible
            items[item].units = without(items[item].units, units)
        for key, item in deed.items.items():
            items[item] = Item(name_of(key), deed.shelved[key], keepers[name][item], name)
    return items
