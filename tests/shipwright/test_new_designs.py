import shlex
import sys

import pytest

from designs import Yard
from keelbook.domain.solver.solver import NoSolution
from keelbook.ledger import Refusal

TRADER = "--system cepheus jump=2 thrust=2 cargo_tons=80 stateroom=6"
# A distributed 200-ton hull, its bridge, three B engines, a Model 1 and six staterooms.
TRADER_PRICE = 7_200_000 + 1_000_000 + (20 + 8 + 16) * 1_000_000 + 30_000 + 6 * 500_000


@pytest.mark.file_book
def test_the_cheapest_trader_is_found_without_a_book(keelbook, location):
    answer = keelbook.json(f"solve {TRADER}")
    assert (answer["price"], answer["legal"]) == (TRADER_PRICE, True)
    assert answer["design"]["fuel_tons"] == 2 * 20 + 2 * 2
    assert answer["budgets"]["tons"]["limit"] == 200
    assert sum(line["amount"] for line in answer["lines"]) == TRADER_PRICE
    assert not location.exists()


@pytest.mark.parametrize(
    "demands",
    [
        f"{TRADER} turret=2xtriple:beam_laser 'custom=ore smelter:4:90000' standard_design",
        "--system points handling=-1 weapon=heavy luxury_cabin=3 workshop tier=professional",
        "--system modular jump=1 double_turret=beam_laser fuel_scoop",
        "--system hybrid thrust=2 lasers=4 carried_craft=2xfighter streamlined",
    ],
)
def test_the_printed_command_and_save_both_build_the_answer(keelbook, demands):
    printed = keelbook(f"solve {demands}").stdout.splitlines()[-1]
    keelbook(shlex.split(printed)[1:])
    answer = keelbook.json(f"solve {demands} --save Tern --owner 'Tern Lines'")
    for ship in ("NAME", "Tern"):
        sheet = keelbook.json(f"show {ship}")
        assert sheet["legal"]
        assert (sheet["price"], sheet["parts"]) == (answer["price"], answer["parts"])
    assert sheet["owner"] == "Tern Lines"


def test_a_choice_or_hull_is_fixed_and_a_count_is_a_minimum(book):
    fixed = book.solve("scale=4", "builder=Shoiyan", "speed=3", system="points")
    assert fixed.design == {"scale": 4, "builder": "shoiyan", "speed": 3}
    assert book.solve("frame=V", system="modular").design["frame"] == "V"
    # The crew of three needs two staterooms, or one if Jump Control replaces the navigator.
    assert book.solve("jump=1", "stateroom=0", system="cepheus").design["stateroom"] == 1


def test_upper_limits_and_exact_figures_are_met(book):
    found = book.solve("jump>=1", "cargo_tons==100", "hull_tons<=300", system="cepheus")
    assert (found.stats["cargo_tons"], found.stats["hull_tons"]) == (100, 200)
    assert book.solve("jump==1", system="cepheus").stats["hull_tons"] == 200


def test_demands_are_read_as_people_type_them(book):
    clean = book.solve("cargo_tons=1200", "armour=4", "stateroom=2", system="cepheus")
    assert book.solve("Cargo = 1,200", "ARMOR>=4", "staterooms=2", system="Cepheus") == clean


def test_a_discount_applies_only_when_asked_for(keelbook):
    assert keelbook.json(f"solve {TRADER} standard_design")["price"] == TRADER_PRICE * 9 // 10
    speed = "solve --system points scale=4 tier=civilian builder=kharos speed=3"
    assert keelbook.json(speed)["price"] == 6 * 2_250
    assert keelbook.json(f"{speed} ai_core=basic")["price"] == 6 * 2_250 * 9 // 10


def test_a_ship_gets_what_it_needs_to_work_unless_bare(book):
    sound, bare = (book.solve("jump=2", system="modular", bare=bare) for bare in (False, True))
    assert (sound.stats["jumps"], sound.stats["power_state"], sound.warnings) == (1, "normal", ())
    assert bare.design == {"frame": "I", "jump_drive_2": 1, "bridge_standard": 1}


def test_a_cache_cut_from_a_hold_adds_no_cargo(book):
    found = book.solve("cargo_tons=80", "smugglers_cache=1", system="modular")
    assert (found.design["cargo_hold"], found.stats["cargo_tons"]) == (2, 80)
    found = book.solve("cargo_tons=45", system="modular")
    assert (found.design["cargo_hold"], found.design["smugglers_cache_standalone"]) == (1, 1)


def test_a_demanded_tech_level_binds_the_choice_of_armour(book):
    # Twelve points take 30 tons of titanium steel, or 15 of crystaliron from TL10.
    demands = ("hull_tons=100", "armour=12", "cargo_tons=60")
    assert book.solve(*demands, "tl=10", system="cepheus").stats["armour_type"] == "crystaliron"
    with pytest.raises(NoSolution):
        book.solve(*demands, "tl=9", system="cepheus")


def test_house_rules_change_the_answer(keelbook, tmp_path):
    rules = "[configurations.distributed]\nhull_percent = 120\n"
    (tmp_path / "house.toml").write_text(rules, encoding="utf-8")
    answer = keelbook.json(f"solve {TRADER} --rules house.toml")
    assert (answer["price"], answer["stats"]["configuration"]) == (
        TRADER_PRICE + 800_000,
        "standard",
    )
    assert "--rules house.toml" in keelbook(f"solve {TRADER} --rules house.toml").stdout


@pytest.mark.parametrize("flags", ["--maximise speed --budget", "--maximize Speed --cap"])
def test_the_most_of_a_stat_stays_within_the_budget(keelbook, flags):
    # Cr10,000 buys 12 points at Scale 2, and Kharos sells Speed at 3.
    answer = keelbook.json(f"solve --system points tier=civilian scale<=3 {flags} 10k")
    assert (answer["stats"]["speed"], answer["price"]) == (1 + 4, 12 * 800)


def test_only_the_demands_that_clash_are_named(keelbook):
    line = "solve --system cepheus thrust=1 hull_tons=200 low_berth=1 jump=7"
    message = keelbook.refused(line)
    assert "jump=7 (the most is 6)" in message
    assert "thrust" not in message and "hull_tons" not in message
    assert keelbook.json(line, status=1) == {"conflicts": [{"demand": "jump=7", "attainable": 6}]}


def test_the_budget_is_named_with_what_it_would_take(book):
    with pytest.raises(NoSolution, match="the budget of Cr5,000") as refusal:
        book.solve("speed=4", "handling=-3", "scale=2", system="points", budget=5_000)
    told = [(conflict.demand, conflict.attainable) for conflict in refusal.value.conflicts]
    assert told == [("speed=4", 3), ("budget", 9 * 800)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--system cepheus jmup=2", "Did you mean jump"),
        ("--system cepheus --maximise carg", "Did you mean cargo_tons"),
        ("--system cepheus jump", "needs quotes"),
        ("--system cepheus jump=two", "needs a number"),
        ("--system cepheus jump>2", "use >=, <= or =="),
        ("--system cepheus stateroom=2.5", "steps of 1"),
        ("--system cepheus hull_tons=250", "not a known hull tons"),
        ("--system cepheus jump=1 --max-price lots", "needs credits"),
        ("--system points builder>=kharos", "takes no >="),
        ("--system points speed=+1", "no speed to add to"),
        ("--system points --maximise builder", "no most of builder"),
        ("--system points speed=2 --owner Navy", "Add --save"),
        ("--system bands jump=1", "cannot search bands designs, only points, cepheus"),
        ("Tern speed=2", "There is no book"),
    ],
)
@pytest.mark.file_book
def test_a_bad_question_is_refused_with_its_cause(keelbook, location, arguments, cause):
    assert cause in keelbook.refused(f"solve {arguments}")
    assert not location.exists()


@pytest.mark.parametrize(
    "arguments", ["", "jump=2", "Tern", "Tern speed=2 --save X", "--system points --branch x"]
)
def test_options_of_the_other_kind_of_question_are_a_usage_error(keelbook, arguments):
    keelbook(f"solve {arguments}", status=2)


def test_only_modular_needs_the_solver_extra(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "highspy", None)
    with pytest.raises(Refusal, match="--extra solver"):
        book.solve("jump=1", system="modular")
    assert book.solve("jump=1", system="hybrid").legal


@pytest.mark.parametrize(
    ("system", "template"),
    [("cepheus", "corvette"), ("modular", "free_trader"), ("hybrid", "line_battleship")],
)
def test_a_template_is_never_cheaper_than_the_answer_to_its_own_figures(book, system, template):
    yard = Yard(system)
    design = yard.template(template)
    sheet = yard.assess(design)
    demands = [f"{stat}={sheet.stats[stat]}" for stat in ("jump", "thrust", "cargo_tons", "armour")]
    demands += ["standard_design"] * ("standard_design" in design)
    assert book.solve(*demands, system=system).price <= sheet.price
