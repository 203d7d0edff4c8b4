"""A referee's file as the whole game."""

import itertools
import random
from contextlib import suppress
from pathlib import Path

import pytest

from keelbook.domain.rules.house_rules import house_pack
from keelbook.domain.rules.registry import get_system
from keelbook.ledger import BadPack, Book, IllegalDesign, NoSolution
from ships import parts, refused

GAMES = Path(__file__).parents[3] / "examples" / "games"
LANES, SALT = GAMES / "deep-lanes.toml", GAMES / "salt-road.toml"
GAME = """
[pack]
system = "freeform"
title = "Our game"

[hulls.courier]
cost = 500_000
limits = { mass = 15, power = 10 }
stats = { speed = 3, armour = 2 }

[parts.beam]
cost = 20_000
uses = { mass = 1, power = 3 }
stats = { attack = 2 }

[retrofit]
credits = 2.5
budgets = { mass = 1 }
"""
HEAVY = GAME.replace("{ mass = 1 }", "{ mass = 4 }")


def saved(text):
    Path("game.toml").write_text(text, encoding="utf-8")
    return "game.toml"


def new(book, orders, rules, name="Wren"):
    return book.new(name, *orders.split(), system="freeform", rules=rules, owner="Tern").sheet


def budgets(sheet):
    return {name: (usage.used, usage.limit) for name, usage in sheet.budgets.items()}


def mass(result):
    return result.sheet.budgets["mass"].used


def broken(sheet):
    return [breach.rule for breach in sheet.violations]


def test_a_ship_is_its_hull_and_its_parts(keelbook, book):
    keelbook(f"new Wren --system freeform hull=courier --rules {saved(GAME)}")
    sheet = book.fit("Wren", "beam=2").sheet
    assert (sheet.price, sheet.stats) == (540_000, {"speed": 3, "armour": 2, "attack": 4})
    assert budgets(sheet) == {"mass": (2, 15), "power": (6, 10)}


def test_nothing_of_the_example_is_in_a_referees_game(book):
    new(book, "hull=courier", saved(GAME))
    hull, *others = book.catalogue("Wren")
    assert (hull.options, [part.name for part in others]) == (("courier",), ["beam", "custom"])
    told = book.export_rules(ship="Wren").text + book.export("Wren")
    assert [word for word in ("lighter", "coilgun", "dynamo", "energy") if word in told] == []
    with refused(book, "example game"):
        book.new("Ore", system="freeform", template="ore_lighter", rules="game.toml")
    assert book.verify().pack_differences == ()


def test_a_game_may_use_names_close_to_the_examples(book):
    game = "hulls.lighter.cost = 5\nhulls.warder.cost = 7\nparts.boosters.cost = 1"
    sheet = new(book, "hull=lighter boosters", saved(game))
    assert (sheet.price, sheet.stats, sheet.budgets) == (6, {}, {})


def test_a_budget_binds_and_a_part_may_raise_it(book):
    sheet = new(book, "hull=cart salt_bin=4", SALT)
    assert (budgets(sheet)["load"], broken(sheet)) == ((12, 8), ["load_exceeded"])
    sheet = book.fit("Wren", "ox_team").sheet
    assert (budgets(sheet), sheet.legal) == ({"load": (12, 14), "hands": (1, 2)}, True)


def test_a_part_scales_with_the_hulls_class(book):
    sheet = new(book, "hull=great_wain iron_tyres", SALT)
    assert (sheet.price, budgets(sheet)["load"]) == (900 + 3 * 40, (3, 30))
    assert sheet.stats["sturdiness"] == 5 + 2


def test_the_catalogue_shows_scaling_however_it_is_spelt():
    game = saved(GAME.replace("cost = 20_000", 'cost = 20_000\nscales = ["Cost"]'))
    assert Book.parts("freeform", game)[1].cost == "Cr20,000 x class"


def test_a_part_has_a_most_and_needs_or_excludes_others(book):
    sheet = new(book, "hull=great_wain ox_team=4 land_sail arbalest", SALT)
    assert sorted(broken(sheet)) == ["part_excluded", "part_needed", "too_many"]
    assert book.fit("Wren", "ox_team=0", "iron_tyres").legal


def test_a_retrofit_multiplies_a_budgets_use(book):
    new(book, "hull=courier beam", saved(HEAVY))
    book.commission("Wren", days=0)
    result = book.retrofit("Wren", "beam")
    assert (result.credits, budgets(result.sheet)) == (50_000, {"mass": (5, 15), "power": (6, 10)})
    assert (mass(book.undo("Wren")), mass(book.redo("Wren"))) == (1, 1 + 4)
    with refused(book, "mass is 17 of 15", IllegalDesign):
        book.retrofit("Wren", "custom=Safe:3:Cr10")  # 5 + 3 x 4
    assert mass(book.remove("Wren", "beam")) == 1
    assert book.verify().ok


def test_the_multiplier_follows_merges_and_stores(book):
    new(book, "hull=courier beam", saved(HEAVY))
    book.commission("Wren", days=0)
    book.branch("Wren", "plan")
    assert mass(book.fit("Wren@plan", "beam")) == mass(book.merge("Wren@plan")) == 1 + 4
    (item,) = book.remove("Wren", "beam=2").stored
    assert mass(book.retrofit("Wren", from_store=item.item)) == 2 * 4
    assert mass(book.clone("Wren", "Sister")) == 2


def test_supplies_use_the_same_whenever_they_come_aboard(book):
    new(book, "hull=tramp rack", LANES)
    book.commission("Wren", days=0)
    result = book.retrofit("Wren", "torpedo=4")
    assert (result.credits, mass(result)) == (4 * 8_000, 2 + 4 / 2)


def test_a_sale_strips_by_the_games_own_tiers(book):
    new(book, "hull=cart iron_tyres arbalest", SALT)
    book.commission("Wren")
    sale = book.transfer("Wren", to="Odo", tier="commoner")
    assert ([change.part for change in sale.stripped], sale.price) == (["arbalest"], 160)
    assert [step.what for step in book.trace(sale.stored[0].item).steps] == ["built", "stripped"]


@pytest.mark.parametrize("game", [LANES, SALT], ids=lambda path: path.stem)
def test_a_game_survives_a_design_file_and_an_export(book, new_location, game):
    hull = Book.parts("freeform", game)[0].options[0]
    sheet = new(book, f"hull={hull}", game)
    Path("wren.toml").write_text(book.export("Wren"), encoding="utf-8")
    with Book(new_location()) as other:
        assert other.import_file("wren.toml").sheet.pack == sheet.pack
    exported = house_pack(get_system("freeform"), book.export_rules(ship="Wren").text)
    assert exported.data == house_pack(get_system("freeform"), game.read_text("utf-8")).data


def test_a_setting_changes_one_figure_of_the_ships_game(book):
    new(book, "hull=courier beam", saved(GAME))
    assert book.adopt("Wren", settings="parts.beam.cost=30000").price == 530_000


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("limits =", "limts =", r"hulls.courier.limts: no such key. Did you mean limits\?"),
        ("power = 3", "powr = 3", r"parts.beam.uses.powr: .* Did you mean power\?"),
        ("{ mass = 1 }", "{ mas = 2 }", r"retrofit.budgets.mas: .* Did you mean mass\?"),
        ("[parts.beam]", "[prats.beam]", r"prats: no such key. Did you mean parts\?"),
        ("[hulls.courier]", "[hull.courier]", r"hull: no such key. Did you mean hulls\?"),
        ("cost = 20_000", "", "parts.beam: a new entry needs cost"),
        ("cost = 20_000", "cost = -1", "parts.beam.cost: cannot be below 0"),
        ("mass = 15", 'mass = "lots"', "hulls.courier.limits.mass"),
        ("cost = 20_000", 'cost = 1\nneeds = "lens"', "parts.beam.needs: 'lens' is no other part"),
        ("cost = 20_000", 'cost = 1\nscales = ["cots"]', r"beam.scales: .* Did you mean cost\?"),
        ("[parts.beam]", "[parts.hull]", "parts.hull: that name is taken"),
        ("[parts.beam]", "[parts.custom]", "parts.custom: that name is taken"),
        ("[retrofit]", "[hulls.tug]\ncost = 1\nlimits.powr = 1\n[retrofit]", r"tug.limits.powr"),
        (GAME, "parts.beam.cost = 1", "hulls: .* needs a hull"),
    ],
)
def test_a_mistake_is_told_with_its_key(right, wrong, told):
    with pytest.raises(BadPack, match=told):
        Book.parts("freeform", saved(GAME.replace(right, wrong)))


def wagons():
    """Every legal wagon of the Salt Road, by arithmetic of its own: cost, and then its stats."""
    hulls = ((120, 1, 8, 2, 5), (900, 3, 30, 6, 3))
    counts = itertools.product(range(4), range(2), range(17), range(2), range(7))
    for (cost, size, load, hands, leagues), each in itertools.product(hulls, counts):
        oxen, sail, bins, tyres, bows = each
        fits = sail + 3 * bins + size * tyres + 2 * bows <= load + 6 * oxen
        if fits and oxen + sail + bows <= hands and not (oxen and sail) and (tyres or not bows):
            cost += 80 * oxen + size * (60 * sail + 40 * tyres) + 10 * bins + 200 * bows
            yield cost, (leagues + 4 * sail, 12 * bins, 3 * bows)


def test_the_shipwright_agrees_with_brute_force(book):
    dice, every = random.Random(1), list(wagons())
    for _ in range(15):
        wanted = dice.randint(3, 8), dice.randint(0, 130), dice.randint(0, 7)
        demands = map("{}={}".format, ("leagues", "bushels", "menace"), wanted)
        costs = [cost for cost, has in every if all(map(int.__ge__, has, wanted))]
        try:
            found = book.solve(*demands, system="freeform", rules=SALT).credits
        except NoSolution:
            found = None
        assert found == min(costs, default=None), wanted


def test_the_shipwright_counts_what_a_retrofit_multiplies(book):
    new(book, "hull=tramp hold=2", LANES)
    book.commission("Wren", days=0)
    # 24 mass is free, and a retrofitted hold takes 8 x 1.5.
    found = book.solve_retrofit("Wren", maximise="cargo")
    assert (found.stats["cargo"], found.credits) == (80, 2 * 15_000 * 2.5)
    assert parts(book.merge("Wren@shipwright").sheet)["hold"] == 4


@pytest.mark.parametrize("factor", ["0.5", "2"])
def test_the_cheapest_retrofit_is_the_cheapest_that_the_yard_accepts(book, factor):
    game = f"""
    hulls.barge = {{ cost = 1, limits.mass = 10 }}
    parts.oar = {{ cost = 10, uses.mass = 2, stats.pace = 1 }}
    parts.wheel = {{ cost = 100, uses.mass = 2, stats.pace = 3 }}
    retrofit = {{ terms = "graded", budgets.mass = {factor} }}
    """
    new(book, "hull=barge oar=4", saved(game))
    book.commission("Wren", days=0)
    quotes = []
    for oars, wheels in itertools.product(range(8), range(4)):
        with suppress(IllegalDesign):
            quotes.append(book.retrofit("Wren", f"oar={oars}", f"wheel={wheels}", quote=True))
    for pace in (5, 6, 7):
        found = book.solve_retrofit("Wren", f"pace={pace}", allow_remove="oar", quote=True)
        assert found.credits == min(
            q.credits for q in quotes if q.sheet.stats.get("pace", 0) >= pace
        )
