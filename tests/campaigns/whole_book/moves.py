"""A function for each writing method of `Book`, which chooses its arguments.

The game adds dates, backdating, notes and secrecy wherever the method takes them. A call may be
refused, so a move need only be right often enough.
"""

from pathlib import Path

from keelbook.domain.events import ShipEvent
from keelbook.domain.events.book import SecretKept

from ..campaign import call
from ..wares import YARDS
from . import checks
from .copies import HIDDEN, Calls, EventNumber, ItemName, Spreadsheet, events_of
from .game import move

TEMPLATES = {
    "points": "Model 20",
    "cepheus": "Courier",
    "modular": "Type S Scout",
    "bands": "Quiet Packet",
    "hybrid": "Armoured Trader",
    "freeform": "Ore Lighter",
}
TERMS = ("steep", "graded", "trade_in")


def opening(game):
    """A carrier with a plan to take a launch aboard, and a rival's ship."""
    other = list(TEMPLATES.values())[game.seed % len(TEMPLATES)]
    bought = {"owner": "Tern", "date": "001-1105"}
    for command in (
        call("acquire", "Carrier", "missile=9", template="merchant_trader", price="20M", **bought),
        call("acquire", "Boat", template="launch", price="4M", **bought),
        call("acquire", "Rival", template=other, price="9M", **bought | {"owner": "Auk"}),
        call("branch", "Carrier", "hangar"),
        call("retrofit", "Carrier@hangar", "life_boat", "carried_craft=Boat"),
        call("today", date="+50"),
    ):
        command.options["author"] = game.name("Referee")
        game.script.append(str(command))
        game.here.write(command)
    game.here.book.backup(game.there.file)
    game.here.twin.backup(game.there.twin_file)
    game.there.events = game.here.events
    game.script.append("here.backup(there)")


def new_part(game, ref):
    system = game.book.show(ref).system
    parts = [f"custom={game.name('Shrine')}:0:1000"]
    if system == "cepheus":
        parts += ["low_berth=+2", "stateroom=+1", "missile=+6", "vault"]
        parts.append(f"carried_craft={game.ship()}")
    elif system in YARDS:
        parts += [ware.order(ware.pick(game.dice)) for ware in YARDS[system].wares]
    return game.pick(parts)


def fitted_part(game, ref):
    parts = [each for each in game.book.show(ref).parts if each.group not in ("Hull", "Price")]
    part = game.pick(parts)
    return game.pick([part.part, f"{part.part}=1"]) if isinstance(part.value, int) else part.part


def stored_item(game):
    return ItemName(game.pick(game.book.store()).item)


def entry(game):
    """One of the latest in any ship's story, secret or not."""
    story = [n for n, event in game.copy.events.items() if isinstance(event, ShipEvent)]
    return EventNumber(game.pick(story[-8:]))


def house_rules(game):
    terms = game.pick(TERMS)
    Path(f"{terms}.toml").write_text(f'[retrofit]\nterms = "{terms}"\n')
    return f"{terms}.toml"


# Designing


@move(1, adds_a_line=True)
def new(game):
    return call(
        "new", game.name("Keel"), template=game.pick(TEMPLATES.values()), owner=game.owner()
    )


@move(1, adds_a_line=True)
def roll(game):
    name, seed = game.name("Dice"), game.credits()
    size = "S3" if seed % 3 == 0 else None
    return call("roll", name, system="bands", size=size, seed=seed, owner=game.owner())


@move(1, adds_a_line=True)
def clone(game):
    return call("clone", game.line(), game.name("Sister"), owner=game.maybe(game.owner()))


@move(1, adds_a_line=True)
def acquire(game):
    template, price = game.pick(["launch", game.pick(TEMPLATES.values())]), game.credits()
    return call("acquire", game.name("Used"), template=template, price=price, owner=game.owner())


@move(1, adds_a_line=True)
def solve(game):
    return call("solve", "speed=2", system="points", save=game.name("Solved"), owner=game.owner())


@move(1, adds_a_line=True)
def solve_retrofit(game):
    ship = game.pick(each.ship for each in game.book.fleet() if each.system == "cepheus")
    berths = game.book.show(ship).stats.get("low_passengers", 0)
    return call("solve_retrofit", ship, f"low_passengers={berths + 1}", branch=game.name("solved"))


@move(3, needs=("branch",))
def fit(game):
    ref = game.plan() if game.dice.random() < 0.7 else game.ship("yard")
    return call("fit", ref, new_part(game, ref))


@move(needs=("clone",))
def commission(game):
    return call("commission", game.ship("yard", "retired"), days=game.maybe(3))


# In service


@move(6)
def retrofit(game):
    ref = game.line()
    if game.dice.random() < 0.25:
        return call("retrofit", ref, from_store=stored_item(game))
    if game.dice.random() < 0.1:
        return call("retrofit", ref, days=14, price=game.credits())
    how = game.pick([{}, {}, {"salvaged": True}, {"spare": True}, {"price": game.credits()}])
    return call("retrofit", ref, new_part(game, ref), **how)


@move()
def alter(game):
    ref = game.line()
    return call("alter", ref, new_part(game, ref), remove=fitted_part(game, ref))


@move(4)
def remove(game):
    ref = game.line()
    return call("remove", ref, fitted_part(game, ref), price=game.pick([None, None, 5_000]))


@move(4)
def damage(game):
    ref = game.line()
    if game.dice.random() < 0.2:
        return call("damage", ref, roll=game.dice.randint(3, 12), seed=game.credits())
    return call("damage", ref, fitted_part(game, ref))


@move()
def destroy(game):
    ref = game.line()
    return call("destroy", ref, fitted_part(game, ref))


@move(1, needs=("retrofit",))
def use(game):
    return call("use", game.line(), "missile=1")


@move(3, needs=("damage",))
def repair(game):
    sheets = map(game.book.show, game.book.ships())
    sheet = game.pick(each for each in sheets if each.damage or each.wrecks)
    if sheet.damage and game.dice.random() < 0.4:
        return call("repair", sheet.ship, game.pick(sheet.damage).part, hits=1)
    return call("repair", sheet.ship)


@move(3)
def transfer(game):
    how = game.pick([{}, {"with_loan": True}, {"tier": "civilian"}, {"with_crew": True}])
    how |= game.pick([{}, {"settle": True}, {"crew_to": game.ship()}])
    deal = game.pick([{"price": game.credits(), **how}, {"kind": "gift"}, {"kind": "capture"}])
    return call("transfer", game.ship(), to=game.owner(), **deal)


@move(1)
def rename(game):
    return call("rename", game.ship(), game.pick(["Petrel", game.name("Named")]))


@move(1, needs=("acquire",))
def retire(game):
    return call("retire", game.ship())


@move(1, needs=("acquire",))
def lose(game):
    return call("lose", game.ship())


@move(needs=("acquire",))
def scrap(game):
    return call("scrap", game.ship("in service", "retired"), price=game.maybe(game.credits()))


@move(4)
def note(game):
    return call("note", game.line(), game.text() or "A quiet week")


# The clock, and corrections


@move(3)
def today(game):
    return call("today", date=game.pick(["+3", "+2w", "+1m"]))


@move(6, needs=("income",), alone=True)
def undo(game):
    return call("undo", game.maybe(game.line()))


@move(4, needs=("undo",), alone=True)
def redo(game):
    return call("redo", game.maybe(game.line()))


@move(4, needs=("income",))
def revert(game):
    return call("revert", entry(game))


@move(4, needs=("income",))
def amend(game):
    change = game.pick([{"date": game.past_date()}, {"note": "Or so"}, {"price": game.credits()}])
    return call("amend", entry(game), **change)


@move()
def reveal(game):
    """Half the time, it first writes a secret that may be told, now or later."""
    if game.dice.random() < 0.5:
        secret = game.pick([note, income, expense, deposit])(game)
        secret.options["secret"] = True
        game.write(game.stamped(secret))
    marks = (each for each in game.copy.events.values() if isinstance(each, SecretKept))
    return call("reveal", EventNumber(game.pick(m.number for m in marks if m.author != HIDDEN) + 1))


# Plans


@move(adds_a_line=True)
def branch(game):
    return call("branch", game.line(), game.name("plan"), at=game.maybe(game.past_date()))


@move(4, needs=("branch", "fit"))
def merge(game):
    return call("merge", game.plan(), prefer=game.pick([None, "ours", "theirs"]))


@move(needs=("branch", "fit"))
def merge_into(game):
    plan = game.plan()
    alike = [each.ship for each in game.book.fleet() if each.system == game.book.show(plan).system]
    return call("merge_into", plan, sorted({game.pick(alike), game.pick(alike)}))


@move(1, needs=("branch",))
def rename_branch(game):
    return call("rename_branch", game.plan(), game.pick(["best", game.name("plan")]))


@move(1, needs=("branch",))
def close_branch(game):
    return call("close_branch", game.plan())


@move(1, needs=("close_branch",))
def reopen_branch(game):
    return call("reopen_branch", game.plan())


@move(1)
def tag(game):
    return call("tag", game.line(), game.pick(["refit", game.name("tag")]))


# Money


@move(3)
def finance(game):
    plain = {"months": game.pick([1, 3, 14]), "rate": game.pick([None, "7.5"])}
    how = game.pick([{"additional": True}, {}, plain]) | {"lender": game.pick(["", game.owner()])}
    return call("finance", game.ship(), price=game.credits(), **how)


@move(4, needs=("today",))
def pay(game):
    how = game.pick([{}, {}, {"amount": game.credits()}, {"settle": True}, {"by": game.owner()}])
    part = {"amount": game.credits() // 9 + 1, "principal": True}
    how = game.pick([how, how, part, {"towards": game.pick(["wages", "upkeep", "loan"])}])
    return call("pay", game.ship(), **how)


@move(3)
def income(game):
    return call("income", game.ship(), game.credits(), game.text(), category=game.text())


@move()
def expense(game):
    every = game.pick([None, None, "month", "year"])
    return call("expense", game.ship(), game.credits(), game.text(), every=every)


@move(3)
def load(game):
    tons, price = game.pick([1, "2.5", 30]), game.maybe(game.credits())
    return call("load", game.ship(), game.pick(["Ore", "Mail"]), tons, price=price)


@move(needs=("load",))
def unload(game):
    lots = ((ship, lot.name) for ship in game.book.ships() for lot in game.book.show(ship).manifest)
    return call("unload", *game.pick(lots), game.maybe("0.5"), price=game.maybe(game.credits()))


@move(needs=("remove",))
def sell(game):
    return call("sell", stored_item(game), price=game.maybe(game.credits()), to=game.owner())


@move()
def hire(game):
    hand = game.pick(["Ana", game.owner()])
    post = game.pick(["pilot", "navigator"])
    return call("hire", game.ship(), hand, post=post, salary=game.dice.randint(1, 9_000))


@move(1, needs=("hire",))
def dismiss(game):
    hands = ((ship, hand.name) for ship in game.book.ships() for hand in game.book.show(ship).crew)
    return call("dismiss", *game.pick(hands), to=game.maybe(game.ship()))


@move(3)
def deposit(game):
    return call("deposit", game.owner(), game.credits(), game.text())


@move()
def withdraw(game):
    return call("withdraw", game.owner(), game.credits(), game.text(), to=game.maybe(game.owner()))


@move()
def rename_owner(game):
    return call("rename_owner", game.owner(), game.pick([game.owner(), game.name("House")]))


@move()
def stake(game):
    return call(
        "stake", game.pick([game.ship(), game.owner()]), f"{game.owner()}={game.dice.randrange(4)}"
    )


@move(needs=("stake",))
def payout(game):
    return call("payout", game.pick([game.ship(), game.owner()]), game.credits(), game.text())


# Rules


@move(1)
def adopt(game):
    return call("adopt", game.line(), settings=f"retrofit.terms={game.pick(TERMS)}")


@move(1)
def use_rules(game):
    rules = game.maybe(house_rules(game))
    how = game.pick([{}, {"settings": f"retrofit.terms={game.pick(TERMS)}"}])
    return call("use_rules", game.pick(TEMPLATES), rules, all=game.pick([True, False]), **how)


# Several commands as one


@move(1, adds_a_line=True)
def import_file(game):
    name = game.name("Copied")
    Path(f"{name}.toml").write_text(game.copy.twin.export(game.ship()))
    return call("import_file", f"{name}.toml", name=name, owner=game.owner())


@move(3)
def import_text(game):
    """Few sums and dates are used, so that both copies sometimes import the same row."""
    ship, date = game.ship(), game.pick(["040-1105", game.book.today().date])
    if game.pick([True, False, False]):
        sheet = f"Date,Item,In,Out,Balance\n{date},Fares,300,,300\n,Port dues,,20,280\n"
        return call("import_text", Spreadsheet(sheet), name=ship)
    rows = [
        "date,ship,action,part,value,secret,author",
        f"{date},{ship},income,Mail,{game.pick([100, 200])},,",
        f"{date},{ship},note,,{game.name('Row')},,",
        *game.pick([[], [f"{date},{ship},expense,Bribe,{game.credits()},yes,{HIDDEN}"]]),
    ]
    return call("import_text", Spreadsheet("\n".join(rows) + "\n"))


def some_calls(game):
    """An open call, one on the same ship that may be secret, and one that names no ship."""
    ship = game.ship()
    return Calls(
        game.stamped(each)
        for each in (
            call("income", ship, game.credits(), secret=False),
            call("retrofit", ship, new_part(game, ship)),
            call("deposit", game.owner(), game.credits(), secret=False),
        )
    )


@move()
def batch(game):
    return call("batch", some_calls(game))


@move(1)
def once(game):
    return call("once", game.name("key"), some_calls(game))


# The book as a whole. These do their own writing.


@move(5, alone=True)
def pull(game):
    checks.copies_that_pull_from_each_other_agree(game)


@move(1, alone=True)
def restore(game):
    file, events = f"{game.name('backup')}.keelbook", game.copy.events
    game.book.backup(file)
    game.book.deposit("Nobody at all", 1)
    game.copy.players.close()
    game.book.restore(file, replace=True)
    game.script.append(f"book.backup({file!r}); book.restore({file!r}, replace=True)")
    assert events_of(game.book) == events


@move(1, alone=True)
def rebuild(game):
    game.script.append("book.rebuild()")
    game.book.rebuild()
