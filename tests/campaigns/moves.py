"""What a referee may do next. Each move works out its deed, or its refusal, from the model alone.

A move that finds nothing to work on returns without a command, and another is drawn.
"""

from collections import namedtuple
from functools import partial

from keelbook.ledger import BadValue, Clash, NotFound, Refusal

from .campaign import OWNERS, call
from .model import SALVAGE, Deed, Unit, kinds_of, less, some, without
from .wares import Counted, Numbered, Single, body_of, is_body

MOVES = {}
MOST_MOUNTS, MOST_UNITS = 3, 8

Scene = namedtuple("Scene", "line day ship")


def move(weight):
    def register(function):
        MOVES[function] = weight
        return function

    return register


def make_a_move(game):
    """One that an earlier move has asked for, or else one drawn by weight."""
    chosen = (
        game.agenda.pop(0) if game.agenda else game.dice.choices(list(MOVES), MOVES.values())[0]
    )
    chosen(game)


def scene(game, *, past=0.15, lines=None):
    """A line, mostly the one last worked on, and a day, mostly today."""
    lines = lines or [*game.lines.values(), *game.mains, *[game.focus] * 4]
    line, day = game.dice.choice(lines), game.today
    game.focus = line
    if game.dice.random() < past:
        days = range(max(1, game.today - 160), game.today)
        day = game.dice.choice([day for day in days if day not in game.days])
    return Scene(line, day, game.ship(line, day))


def something_aboard(game, ship):
    """A key, some of its kinds, and the words for them. What is damaged draws attention."""
    keys = [key for key, units in ship.aboard.items() for _ in range(1 + 2 * hurt(units))]
    if not keys:
        return None, [], ""
    key = game.dice.choice(keys)
    kinds = ship.kinds(key)
    if isinstance(game.yard[key], Counted):
        kinds = kinds[: game.dice.randint(1, 4)]
        return key, kinds, f"{key}={len(kinds)}"
    if len(kinds) > 1 and game.dice.random() < 0.5:
        weapon = game.dice.choice(kinds[:-1])
        return key, [weapon], f"{key}={weapon}"
    return key, kinds, key


def some_credits(game):
    return game.dice.randint(1_000, 9_000_000)


def hurt(units):
    return any(unit.damaged for unit in units)


def crowded(ship, ware):
    if isinstance(ware, Numbered):
        return len(ship.keys(ware)) >= MOST_MOUNTS
    return len(ship.kinds(ware.name)) >= MOST_UNITS


@move(10)
def fit(game):
    line, day, ship = scene(game)
    ware = game.dice.choice(game.yard.wares)
    key, kinds, other = ware.name, ware.pick(game.dice), None
    order, there = ware.order(kinds), ship.kinds(key)
    if crowded(ship, ware) or (isinstance(ware, Single) and kinds == there):
        return
    if isinstance(ware, Counted):
        order, other = f"{key}=+{len(kinds)}", ware.order(kinds + there)
        kinds += there
    elif isinstance(ware, Numbered):
        key += "#new"
    refit(game, Scene(line, day, ship), key, kinds, order, other)


@move(4)
def rearm(game):
    at = scene(game)
    for ware in (ware for ware in game.yard.wares if isinstance(ware, Numbered) and ware.places):
        weapon = game.dice.choice(ware.weapons)
        if keys := [key for key in at.ship.keys(ware) if ware.room(at.ship.kinds(key), weapon)]:
            key = game.dice.choice(keys)
            kinds = sorted([weapon, *at.ship.kinds(key)])
            refit(game, at, key, kinds, f"{key}={weapon}", ware.order(kinds, key))


def refit(game, at, key, kinds, order, other):
    line, day, ship = at
    deed, salvaged = ship.changing("refit", {key: kinds}), game.dice.random() < 0.2
    deed.sources = {unit.id: SALVAGE for unit in deed.into[key] if salvaged}
    if other and game.dice.random() < 0.3:
        order, other, deed.relative = other, order, False
    one, two = (call("retrofit", line.ref, text, salvaged=salvaged) for text in (order, other))
    game.play(line, day, one, deed, respelt=other and two)


@move(9)
def remove(game):
    line, day, ship = scene(game)
    key, kinds, order = something_aboard(game, ship)
    if key:
        left = less(ship.kinds(key), kinds)
        other = left and call("retrofit", line.ref, game.yard[key].order(left, key))
        deed = ship.changing("refit", {key: left})
        command = call("remove", line.ref, order)
        if deed.shelved and game.dice.random() < 0.15:
            deed.price = command.options["price"] = some_credits(game)
            deed.shelved, other = {}, None
        game.play(line, day, command, deed, respelt=other)


@move(7)
def damage(game):
    line, day, ship = scene(game)
    key, kinds, order = something_aboard(game, ship)
    units = some(ship.aboard.get(key, []), kinds, damaged_first=False)
    if key and not hurt(units):
        game.play(line, day, call("damage", line.ref, order), Deed("damage", marks={key: units}))


@move(4)
def damage_one_of_many(game):
    """It then goes to a store, and soon comes aboard again, beside sound ones."""
    line, day, ship = scene(game, past=0, lines=game.mains)
    keys = [k for k in ship.aboard if isinstance(game.yard[k], Counted) and game.yard[k].storable]
    if keys := [key for key in keys if len(ship.aboard[key]) > 1 and not hurt(ship.aboard[key])]:
        key = game.dice.choice(keys)
        deed = Deed("damage", marks={key: some(ship.aboard[key], [""], damaged_first=False)})
        if game.play(line, day, call("damage", line.ref, f"{key}=1"), deed):
            game.agenda.append(partial(remove_one, line=line, key=key))


def remove_one(game, line, key):
    deed = game.ship(line).changing("refit", {key: game.ship(line).kinds(key)[1:]})
    game.play(line, game.today, call("remove", line.ref, f"{key}=1"), deed)
    game.agenda.append(fit_from_store)


@move(6)
def destroy(game):
    line, day, ship = scene(game)
    key, kinds, order = something_aboard(game, ship)
    if key:
        verb = "use" if game.yard[key].supplies and game.dice.random() < 0.7 else "destroy"
        deed = ship.changing(verb, {key: less(ship.kinds(key), kinds)})
        game.play(line, day, call(verb, line.ref, order), deed)


def lose_a_part_and_fit_another(game):
    """Too rare to leave to chance. The other makes good the loss, so no wreck remains."""
    line, wares = game.mains[0], game.yard.wares
    for ware in (each for each in wares if isinstance(each, Single) and len(each.prices) > 1):
        for kind in ware.prices:
            at = Scene(line, game.today, game.ship(line))
            if at.ship.kinds(ware.name):
                deed = at.ship.changing("destroy", {ware.name: []})
                game.play(line, at.day, call("destroy", line.ref, ware.name), deed)
            at = at._replace(ship=game.ship(line))
            refit(game, at, ware.name, [kind], ware.order([kind]), None)


@move(3)
def repair(game):
    line, day, ship = scene(game)
    deed = Deed("repair")
    deed.marks = {k: [u for u in us if u.damaged] for k, us in ship.aboard.items() if hurt(us)}
    for place, wreck in enumerate(ship.wrecks):
        anew = "#" in wreck.key and body_of(wreck.kinds)
        key = f"{game.yard[wreck.key].name}#new{place}" if anew else wreck.key
        deed.into[key] = [Unit(kind, seat=wreck.seat) for kind in wreck.kinds]
    game.play(line, day, call("repair", line.ref), deed, refused=None if deed.parts else Refusal)


@move(2)
def buy_a_spare(game):
    line, day, _ = scene(game, lines=game.mains)
    ware = game.dice.choice([ware for ware in game.yard.wares if ware.storable])
    kinds, salvaged = ware.pick(game.dice), game.dice.random() < 0.3
    command = call("retrofit", line.ref, ware.order(kinds), spare=True, salvaged=salvaged)
    outcome = game.play(line, day, command, Deed("spare", shelved={ware.name: [*map(Unit, kinds)]}))
    prices = [0 if salvaged else ware.prices[kind] for kind in kinds]
    assert None in prices or outcome.credits == sum(prices)


def something_stored(game):
    """An item's number as typed, the item, the units meant, and the refusal that they earn."""
    items = game.stores()
    if not items:
        return None, None, [], None
    weights = [1 + 7 * bool(item.units) + 30 * hurt(item.units) for item in items.values()]
    (number,) = game.dice.choices(list(items), weights)
    item = items[number]
    if not item.units or game.dice.random() < 0.4:
        return number, item, item.units, None if item.units else Clash
    asked = game.dice.randint(1, item.count + (game.dice.random() < 0.3))
    kinds = kinds_of(item.units)[: asked if asked < item.count else None]
    units = some(item.units, kinds, damaged_first=False)
    return f"{number}:{asked}", item, units, BadValue if asked > item.count else None


@move(9)
def fit_from_store(game):
    line, day, ship = scene(game)
    typed, item, units, refused = something_stored(game)
    if not typed:
        return
    ware, command = game.yard[item.part], call("retrofit", line.ref, from_store=typed)
    if refused:
        game.play(line, day, command, Deed("refit"), refused=refused)
        return
    if crowded(ship, ware):
        return
    wanted, own = {}, {}
    for unit in units:
        key = f"{ware.name}#new" if isinstance(ware, Numbered) else ware.name
        if isinstance(ware, Numbered) and not body_of(kinds_of(units)):
            mounts = ship.keys(ware)
            free = (k for k in mounts if ware.room(wanted.get(k, ship.kinds(k)), unit.kind))
            if (key := next(free, None)) is None:
                game.play(line, day, command, Deed("refit"), refused=NotFound)
                return
        there = [] if isinstance(ware, Single) else wanted.get(key, ship.kinds(key))
        wanted[key] = [*there, unit.kind]
        # It is a further mount of the plan, even if it once had a seat there.
        seated = Unit(unit.kind, unit.id, unit.damaged, -game.step * is_body(unit.kind))
        own.setdefault(key, {})[seated] = typed.partition(":")[0]
    # A branch, or the past, may still have aboard what main has since put in a store.
    aboard = [unit for each in ship.aboard.values() for unit in each]
    refused = Refusal if without(units, aboard) != units else None
    game.play(line, day, command, ship.changing("refit", wanted, own), refused=refused)


@move(4)
def sell_or_give(game):
    typed, item, units, refused = something_stored(game)
    if not typed:
        return
    line, day, _ = scene(game, lines=[game.lines[item.ship]])
    to = game.dice.choice([None, *OWNERS])
    deed = Deed("sell", taken={typed.partition(":")[0]: units}, keeper=to)
    deed.shelved = {item.part: units} if to else {}
    deed.price = 0 if to and game.dice.random() < 0.4 else some_credits(game)
    buyer = to or game.dice.choice(["", "A stranger"])
    command = call("sell", typed, to=buyer, price=deed.price or None)
    game.play(line, day, command, deed, refused=refused or (Refusal if to == item.keeper else None))


@move(4)
def sell_the_ship(game):
    line, day, ship = scene(game, past=0.3)
    to, tier = game.dice.choice(OWNERS), game.dice.choice([None, "civilian"])
    lawful = {
        key: [kind for kind in ship.kinds(key) if kind not in game.yard[key].barred]
        for key in (ship.aboard if tier else ())
    }
    deed = ship.changing("strip" if tier else "transfer", lawful)
    deed.owner, deed.relative, deed.price = to, False, some_credits(game)
    with_loan = game.dice.random() < 0.4
    deed.keeps_loans = with_loan or (to == ship.owner and bool(ship.business.loans))
    command = call("transfer", line.ref, to=to, tier=tier, price=deed.price, with_loan=with_loan)
    game.play(line, day, command, deed, refused=Refusal if to == ship.owner and not tier else None)


@move(2)
def change_the_terms(game):
    line, day, ship = scene(game, past=0)
    terms = game.dice.choice([t for t in ("steep", "graded", "trade_in") if t != ship.terms])
    command = call("adopt", line.ref, settings=f"retrofit.terms={terms}")
    game.play(line, day, command, Deed("adopt", terms=terms))


@move(1)
def ask_for_too_many(game):
    line, day, ship = scene(game)
    ware = game.dice.choice(game.yard.wares)
    if isinstance(ware, Counted) and (there := len(ship.kinds(ware.name))):
        verb = game.dice.choice(["remove", "damage", "destroy"])
        command = call(verb, line.ref, f"{ware.name}={there + 1}")
        game.play(line, day, command, Deed(verb), refused=BadValue)


@move(9)
def undo(game):
    """The last thing done in the book, or to one ship."""
    bare = game.done and game.dice.random() < 0.4
    line = game.done[-1][0] if bare else scene(game, past=0).line
    if line.done:
        refused = None if line is game.own or game.possible(line, line.deeds[:-1]) else Clash
        if game.run(call("undo") if bare else call("undo", line.ref), refused=refused):
            game.undid(line)


@move(7)
def redo(game):
    bare = game.undone and game.dice.random() < 0.6
    lines = [game.undone[-1][0]] if bare else [line for line in game.lines.values() if line.undone]
    if lines:
        line = game.dice.choice(lines)
        fits = line is game.own or game.possible(line, (*line.deeds, line.undone[-1]))
        command = call("redo") if bare else call("redo", line.ref)
        if game.run(command, refused=None if fits else Clash):
            game.redid(line)


@move(3)
def revert_or_amend(game):
    line = scene(game, past=0).line
    if entries := [entry for entry in game.book.log(line.ref) if entry.counts and entry.changes]:
        event = game.dice.choice(entries).number
        redated = game.dated(call("amend", event, ship=line.ref), game.dice.randint(1, game.today))
        redated.options.pop("backdate", None)
        game.probe(game.dice.choice([call("revert", event, ship=line.ref), redated]), Refusal)
