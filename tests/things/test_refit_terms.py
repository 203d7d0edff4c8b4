"""A trader goes to jump 2: drive A (MCr10) to B (MCr20), and plant A (MCr8) to B (MCr16)."""

import pytest

from ships import SPEED_RETROFIT, STATEROOM, kestrel, parts, refused

JUMP_2 = ("jump_drive=B", "power_plant=B")
OLD, NEW = 18_000_000, 36_000_000
STEEP, GRADED, TRADE_IN = NEW * 5 // 2, NEW * 3 // 2 + OLD // 2, NEW * 11 // 10 - OLD // 2


@pytest.mark.parametrize(
    ("terms", "charge", "stored"),
    [("steep", STEEP, 2), ("graded", GRADED, 2), ("trade_in", TRADE_IN, 0)],
)
def test_each_of_the_terms(keelbook, book, trader, terms, charge, stored):
    keelbook(f"rules adopt B --set retrofit.terms={terms}")
    refit = book.retrofit("B", *JUMP_2)
    assert (refit.credits, len(book.store())) == (charge, stored)
    assert sum(line.amount for line in refit.lines) == charge
    assert book.verify().charge_differences == ()


def test_a_quote_says_that_a_refit_is_dearer_than_the_ship(book, trader):
    quote = book.retrofit("B", *JUMP_2, quote=True)
    assert quote.other_terms == {"graded": GRADED, "trade_in": TRADE_IN}
    assert f"Cr{STEEP:,}, more than the same ship new" in quote.remarks[0]
    assert f"Cr{GRADED:,} on graded terms" in quote.remarks[1]
    assert {line.arithmetic for line in quote.lines if line.part} == {"the whole new part"}
    assert book.retrofit("B", "stateroom").remarks == ()


def test_graded_terms_on_a_minor_part(book, trader):
    book.adopt("B", settings="retrofit.terms=graded")
    assert book.retrofit("B", "stateroom").credits == STATEROOM * 11 // 10
    removal = book.remove("B", "stateroom")
    assert removal.credits == STATEROOM // 10
    assert book.retrofit("B", from_store=removal.stored[0].item).credits == STATEROOM // 10


def test_a_trade_in_is_less_its_repair_and_is_on_the_record(book, trader):
    book.adopt("B", settings="retrofit.terms=trade_in")
    book.damage("B", "stateroom")
    assert book.remove("B", "stateroom=2").credits == -(2 * STATEROOM // 2 - STATEROOM // 4)
    sold = book.query(
        "SELECT sum(units) n, sum(amount) credits FROM trace WHERE what = 'traded in'"
    )
    assert sold.rows == ({"n": 2, "credits": 375_000},)


def test_only_the_steep_terms_double_the_points(book):
    kestrel(book)
    assert book.retrofit("Kestrel", "speed=+1", quote=True).credits == SPEED_RETROFIT
    book.adopt("Kestrel", settings="retrofit.terms=trade_in")
    assert book.retrofit("Kestrel", "speed=+1").points == 3


def test_settings_add_up_and_change_nothing_paid(keelbook, book, trader):
    keelbook("rules adopt B --set retrofit.terms=graded retrofit.graded.minor=1,25")
    keelbook("rules adopt B --set repair.credits=0.5")
    assert book.show("B").paid == 20_000_000
    assert book.retrofit("B", "stateroom").credits == STATEROOM * 5 // 4
    keelbook("rules adopt B --built-in")
    assert book.retrofit("B", "stateroom").credits == STATEROOM * 5 // 2


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("retrofit.term=graded", "Did you mean terms"),
        ("retrofit.terms=gentle", "one of steep, graded, trade_in"),
        ("retrofit.credits=-1", "cannot be below 0"),
        ("graded", "Write KEY=VALUE"),
        ('classes.supplies=["stateroon"]', "Did you mean stateroom"),
    ],
)
def test_a_bad_setting_is_refused(book, trader, setting, cause):
    with refused(book, cause):
        book.adopt("B", settings=setting)


def test_adding_to_a_mount_or_battery_charges_what_is_added(book, used):
    used("T", "trader", system="hybrid")
    assert book.retrofit("T", "battery#1=laser:5").credits == 700_000 * 5 // 2


def test_a_condition_that_the_system_prices_is_priced(book, used):
    assert used("M", "model_20", condition="Worn").price == 153_000 // 2
    assert book.retrofit("M", "condition=new").credits > 0


def test_a_template_with_no_system_says_which_was_taken(book):
    taken, like = book.new("F", template="free trader").remarks[:2]
    assert "modular's free_trader" in taken
    assert "merchant_trader (cepheus)" in like


def test_a_command_prints_each_new_warning_once(keelbook):
    keelbook("new F --template free_trader")
    assert "Warning" in keelbook("remove F fusion_plant_standard").stdout
    assert keelbook.json("fit F role=trader")["warnings"] == []


def test_a_capture_keeps_the_tier_and_says_so(book, used, trader):
    book.transfer("B", to="Tern", tier="civilian")
    used("C", "corvette", owner="Navy")
    stays, elsewhere = book.transfer("C", to="Tern", kind="capture").remarks
    assert stays.startswith("Nothing is stripped, as no tier was given for Tern.")
    assert elsewhere == "Tern holds B as a civilian owner."


def test_a_stripped_ship_keeps_a_lawful_drive(book, used):
    used("C", "mercenary_cruiser", owner="Navy")
    sale = book.transfer("C", to="Tern", tier="civilian")
    assert sale.sheet.stats["thrust"] > 0
    assert "m_drive_military" in {item.part for item in sale.stored} - set(parts(sale.sheet))


def test_stripping_adds_no_gun(book, used):
    def guns(sheet):
        return [key for key in parts(sheet) if key.startswith("weapon")]

    before = used("W", "line_warship", owner="Navy").sheet
    sale = book.transfer("W", to="Tern", tier="civilian")
    stored = [item for item in sale.stored if item.part == "weapon"]
    assert stored
    assert len(guns(sale.sheet)) + len(stored) == len(guns(before))


def test_buying_back_what_was_stripped_costs_its_points(book, used):
    used("S", "shoiyan_picket", owner="Navy")
    sale = book.transfer("S", to="Tern", tier="civilian")
    assert "Acquisition is Military" in " ".join(sale.remarks)
    assert book.inspect("S").paperwork
    book.branch("S", "w")
    assert book.fit("S@w", "sensors=extended", "ai_core=advanced").points == 44
    with refused(book, "points budget"):
        book.merge("S@w")


def test_a_part_remembers_its_builder_and_scale(book, used):
    used("K", "kharos_freighter")
    items = {}
    for scale in (2, 4):
        book.new(f"S{scale}", f"scale={scale}", "builder=shoiyan", "speed=3", system="points")
        book.commission(f"S{scale}")
        items[scale] = book.remove(f"S{scale}", "speed=1").stored[0].item
    with refused(book, "Scale 2"):
        book.retrofit("K", from_store=items[2])
    assert book.retrofit("K", from_store=items[4]).sheet.stats["integration"] == "patchwork"
    assert book.remove("K", "speed=1").sheet.stats["integration"] == "integrated"
