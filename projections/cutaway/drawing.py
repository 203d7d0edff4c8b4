"""A cutaway as shapes and words, ready for the template."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import count

from keelbook.domain.amounts import grouped
from keelbook.domain.values.formatting import capital, many, spoken
from keelbook.projections.cutaway.changes import changes
from keelbook.projections.cutaway.contents import Compartment, Cutaway, cutaway_of
from keelbook.projections.cutaway.hull import HULLS, Box, Hull, polygon
from keelbook.projections.cutaway.labels import TYPE_SIZES, Callout, Label, Subject, lettering
from keelbook.projections.cutaway.layout import KINDS, areas, arrange, slices, tiles
from keelbook.projections.sheet import Number, Sheet

_MOUNT_PLACES = range(300, 860, 46)
_TRAY = [Box(84 + 180 * place, 282, 170, 62) for place in range(5)]
_MOST_LOTS = 12


@dataclass
class Item:
    """A row of the key, and its shape if it has one."""

    kind: str
    name: str
    amount: str
    parts: tuple[str, ...] = ()
    damage: str = ""
    change: str = ""
    number: str = ""
    path: str = ""
    hatched: str = ""
    """The damaged share of its shape."""
    corner: tuple[int, int] | None = None
    """Where its marks go."""

    @property
    def told(self) -> str:
        return ", ".join(filter(None, (self.name, self.amount, self.damage, self.change)))


@dataclass(frozen=True)
class Mount:
    item: Item
    part: str
    x: int
    y: int


@dataclass
class Drawing:
    ship: Cutaway
    hull: Hull
    items: list[Item] = field(default_factory=list)
    gone: list[Item] = field(default_factory=list)
    mounts: list[Mount] = field(default_factory=list)
    lettering: dict[str, tuple[list[Label], list[Callout]]] = field(default_factory=dict)

    @property
    def excess(self) -> Number:
        return max(self.ship.used - self.ship.limit, 0)

    @property
    def unseen_damage(self) -> list[str]:
        """What is broken, and has no place in the picture to say so."""
        unseen = (each for each in self.items if not each.path and each.kind != "weapon")
        ship = self.ship
        return [
            *ship.hull_damage,
            *(f"{each.name}: {each.damage}" for each in unseen if each.damage),
            *([f"destroyed: {'; '.join(ship.destroyed)}"] if ship.destroyed else []),
        ]

    @property
    def needed(self) -> str:
        """The outline that an over-full ship would need, as far as the picture has room."""
        swollen = float(self.ship.used) / float(self.ship.limit or 1)
        return self.hull.outline(min(max(swollen, 1.1), 1.3))

    @property
    def measure(self) -> str:
        ship = self.ship
        if not ship.budget:
            return "Not to scale"
        whole = f"{_amount(ship.used, '')} of {_amount(ship.limit, ship.budget)}"
        if self.excess:
            return f"{whole}: {_amount(self.excess, '')} too many"
        return f"{whole} used{'' if ship.to_scale else ', parts not to scale'}"


def draw(subject: Sheet | Cutaway, before: Sheet | Cutaway | None = None) -> Drawing:
    ship = _contents(subject)
    hull = HULLS[ship.outline]
    altered, gone = changes(_contents(before), ship) if before else ({}, [])
    boxes, drawing, numbers = arrange(areas(ship), hull.inside), Drawing(ship, hull), count(1)
    holds = [each for each in boxes if each.kind == "hold"]
    hold = max(holds, key=lambda each: each.size, default=None)
    subjects: list[Subject] = []

    def place(item: Item, shapes: Sequence[Box], labelled: Box) -> None:
        item.number, item.path = str(next(numbers)), "".join(map(hull.path, shapes))
        rooms, middle = hull.clearings(labelled), hull.middle(labelled)
        item.corner = _corner(rooms, middle)
        subjects.append(_subject(item, rooms, middle))

    for each in sorted(ship.compartments, key=lambda each: KINDS.index(each.kind)):
        item = _item(each, ship.budget, altered.get(each, ""))
        drawing.items.append(item)
        if each in boxes:
            lots, empty = _stowed(ship, boxes[each][0]) if each is hold else ([], boxes[each][0])
            if lots and ship.hold is not None:
                left = max(ship.hold - sum(Decimal(lot.tons) for lot in ship.cargo), Decimal())
                item.amount = f"{_amount(left, 'tons')} free"
            place(item, boxes[each], empty)
            if each.damaged:
                hit = [box._replace(dx=box.dx * float(each.damaged)) for box in boxes[each]]
                item.hatched = "".join(map(hull.path, hit))
                item.corner = _corner(hull.clearings(hit[0]), hull.middle(hit[0]))
            for lot, box in lots:
                drawing.items.append(lot)
                place(lot, [box], box)
    if not hold:
        drawing.items += [_lot(lot.name, lot.tons) for lot in ship.cargo]
    drawing.gone = [_item(each, ship.budget, "taken out") for each in gone]
    for item, box in zip(drawing.gone, _TRAY, strict=False):
        (x, y, dx, dy), item.number = box, str(next(numbers))
        item.path = polygon([(x, y), (x + dx, y), (x + dx, y + dy), (x, y + dy)])
        item.corner = round(x + dx), round(y)
        subjects.append(_subject(item, [box], box.middle))
    drawing.mounts = list(_mounts(hull, drawing.items))
    drawing.lettering = {name: lettering(subjects, size) for name, size in TYPE_SIZES.items()}
    return drawing


def _contents(subject: Sheet | Cutaway) -> Cutaway:
    return cutaway_of(subject) if isinstance(subject, Sheet) else subject


def _corner(rooms: Sequence[Box], middle: tuple[int, int]) -> tuple[int, int]:
    x, y, dx, dy = rooms[0]
    return (round(x + dx), round(y)) if dy > 0 else middle


def _amount(size: Number, budget: str) -> str:
    rounded = round(Fraction(size), 2)
    if budget in ("tons", "slots", "points"):
        return many(rounded, budget[:-1])
    return f"{grouped(rounded)} {budget}".strip()


def _item(each: Compartment, budget: str, change: str) -> Item:
    name = f"{len(each.parts):,} \u00d7 {each.said}" if each.parts[1:] else capital(each.said)
    amount = _amount(each.size, budget) if each.size else ""
    # Fuel is named by its tons.
    amount = "" if amount in name else amount
    return Item(each.kind, name, amount, each.parts, each.damage, change)


def _lot(name: str, tons: Number) -> Item:
    return Item("cargo", capital(name), _amount(tons, "tons"))


def _subject(item: Item, rooms: Sequence[Box], middle: tuple[int, int]) -> Subject:
    key = "".join(item.parts[:1]).partition("#")[0]
    short = item.name if key in ("", "custom") else capital(spoken(key.removesuffix("_tons")))
    urgent = bool(item.damage or item.change)
    return Subject(item.number, item.name, short, item.amount, rooms, middle, urgent)


def _stowed(ship: Cutaway, hold: Box) -> tuple[list[tuple[Item, Box]], Box]:
    """The lots in the hold, each as large as its share of it, and the room that they leave."""
    lots = sorted(((lot.name, lot.tons) for lot in ship.cargo), key=lambda lot: -lot[1])
    if rest := lots[_MOST_LOTS:]:
        lots[_MOST_LOTS:] = [(many(len(rest), "more lot"), sum(tons for _, tons in rest))]
    if not (tons := [float(tons) for _, tons in lots]):
        return [], hold
    full, empty = slices([sum(tons), max(float(ship.hold or 0) - sum(tons), 0)], hold)
    return [(_lot(*lot), box) for lot, box in zip(lots, tiles(tons, full), strict=True)], empty


def _mounts(hull: Hull, items: Sequence[Item]) -> Iterator[Mount]:
    """Weapons on both sides of the hull. If they are too many, each kind keeps its first few."""
    weapons = [item for item in items if item.kind == "weapon"]
    armed = [(n, item, key) for item in weapons for n, key in enumerate(item.parts)]
    shown = sorted(armed, key=lambda each: each[0])[: 2 * len(_MOUNT_PLACES)]
    shown.sort(key=lambda each: (len(each[2]), each[2]))
    middle_first = sorted(_MOUNT_PLACES, key=lambda x: abs(x - 600))
    for place, (_, item, key) in enumerate(shown):
        x = middle_first[place // 2]
        yield Mount(item, key, x, round(hull.half_width(x)) * (1 if place % 2 else -1))
