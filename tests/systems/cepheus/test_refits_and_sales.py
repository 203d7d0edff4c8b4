import pytest

from designs import Yard, taken_out, total
from keelbook.domain.errors import Refusal

YARD = Yard("cepheus")
TRADER = YARD.template("merchant_trader")
ARMED = YARD.plan(TRADER, "turret=triple:pulse_laser,sandcaster fib jump_control=1").design


@pytest.mark.parametrize(
    ("fits", "at_the_yard"),
    [
        ("stateroom=+2", 1_000_000),
        ("jump_drive=B power_plant=B", 36_000_000),
        ("computer=3", 2_000_000 + 1_000_000),
        ("armour=4", 400_000),
        ("armour=titanium_steel:4", 400_000),
        ("armour_type=crystaliron", 1_600_000),
        ("plant_type=fission", 16_000_000),
        ("drive_type=warp", 10_000_000),
        ("fuel_tons=44 crew=full", 0),
        ("turret=single:beam_laser", 1_200_000),
        ("beam_laser", 1_000_000),
        ("turret#1=triple:beam_laser,sandcaster", 1_000_000),
        ("turret#1=double:pulse_laser,sandcaster", 1_250_000),
    ],
)
def test_a_retrofit_costs_two_and_a_half_times_the_undiscounted_purchase(fits, at_the_yard):
    charge = YARD.retrofit(ARMED, fits)
    assert (total(charge.lines), charge.points) == (at_the_yard * 5 // 2, None)


def test_a_removal_gives_nothing_back():
    assert total(YARD.retrofit(ARMED, removals="stateroom=4 turret computer").lines) == 0


def test_a_weapon_taken_out_can_be_fitted_again_without_its_turret():
    part = YARD.system.catalogue(YARD.pack, ARMED)["turret"]
    lighter = YARD.plan(ARMED, removals="pulse_laser")
    assert lighter.design["turret#1"] == "triple:sandcaster"
    assert YARD.plan(lighter.design, f"turret={taken_out(part, *lighter.changes)}").design == ARMED
    assert taken_out(part, *YARD.plan(ARMED, "beam_laser").changes) is None


def test_taking_off_some_armour_leaves_its_type():
    design = YARD.plan(YARD.template("corvette"), removals="armour=crystaliron:4").design
    assert (design["armour_type"], design["armour"]) == ("crystaliron", "4")
    with pytest.raises(Refusal, match="aboard is titanium_steel"):
        YARD.plan(TRADER, removals="armour=crystaliron:2")


@pytest.mark.parametrize("key", ["merchant_trader", "frontier_trader", "survey_vessel", "yacht"])
def test_a_sale_to_a_civilian_leaves_a_trader_alone(key):
    design = YARD.template(key)
    assert YARD.system.strip(YARD.pack, design, "civilian") == design


def test_a_sale_to_a_civilian_strips_a_warship_once():
    design = YARD.template("dreadnought")
    stripped = YARD.system.strip(YARD.pack, design, "civilian")
    assert set(design) - set(stripped) == {
        *("stealth", "electronics", "armory", "barracks", "smart_missile"),
        *("fusion_gun", "missile_bank", "meson_screen", "nuclear_damper"),
    }
    assert YARD.system.strip(YARD.pack, stripped, "civilian") == stripped
    assert YARD.broken_rules(stripped) == set()
    assert YARD.system.strip(YARD.pack, design, "military") == design


def test_stripping_takes_only_the_banned_piece_of_a_turret():
    design = YARD.design("hull_tons=200 turret=double+pop_up:particle_beam,sandcaster")
    left = [YARD.system.strip(YARD.pack, design, tier) for tier in ("professional", "civilian")]
    assert [ship["turret#1"] for ship in left] == ["double+pop_up:sandcaster", "double:sandcaster"]


@pytest.mark.parametrize(
    ("removal", "gone"),
    [
        ("warp_drive", "jump_drive"),
        ("warp_drive=A", "jump_drive"),
        ("drive_type=warp", "drive_type"),
        ("antimatter_plant", "power_plant"),
    ],
)
def test_a_drive_or_plant_is_removed_by_the_name_it_was_fitted_by(removal, gone):
    design = YARD.design("hull_tons=200 warp_drive=A antimatter_plant=A")
    assert design.keys() - YARD.plan(design, removals=removal).design.keys() == {gone}
