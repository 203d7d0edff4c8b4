"""Mounts and their weapons as things, and what a sale strips."""

from itertools import combinations_with_replacement

import pytest

from designs import Yard, taken_out, total
from keelbook.domain.errors import BadValue, NotFound

yard = Yard("modular")
CATALOGUE = yard.system.catalogue(yard.pack, {})


def sold(design, *barred, tier="civilian"):
    rules = "\n".join(f'restricted."{entry}" = "military"' for entry in barred)
    at = Yard("modular", rules)
    design = at.design(design) if isinstance(design, str) else design
    left = at.system.strip(at.pack, design, tier)
    assert at.system.strip(at.pack, left, tier) == left
    assert at.system.strip(at.pack, dict(reversed(design.items())), tier) == left
    assert at.assess(left).price <= at.assess(design).price
    assert at.broken_rules(left) <= at.broken_rules(design)
    return left


@pytest.mark.parametrize(
    ("load", "order", "lasers"),
    [
        ("empty", "triple_turret#1=pulse_laser", 3),
        ("pulse+empty", "triple_turret#1=pulse_laser", 2),
        ("pulse+empty", "triple_turret=+pulse_laser", 1),
        ("beam_laser", "triple_turret#1=pulse_laser", 3),
        ("pulse_laser", "triple_turret#1=empty", 0),
    ],
)
def test_arming_a_mount_buys_only_the_weapons_added(load, order, lasers):
    charge = yard.retrofit(f"frame=V triple_turret={load}", order)
    assert total(charge.lines) == lasers * 100_000 * 5 // 2


def test_a_weapon_comes_out_alone_and_goes_back_in():
    ship = yard.design("frame=V triple_turret=beam_laser")
    lighter = yard.plan(ship, removals="triple_turret=+2xbeam")
    assert lighter.design["triple_turret#1"] == "beam_laser+empty+empty"
    loose = taken_out(CATALOGUE["triple_turret"], *lighter.changes)
    assert loose == "+beam_laser+beam_laser"
    assert yard.plan(lighter.design, f"triple_turret={loose}").design == ship


def test_a_loose_weapon_joins_its_like_and_a_number_still_adds_mounts():
    ship = yard.design("frame=V double_turret=beam+empty double_turret=+1 double_turret=+pulse")
    assert ship == yard.design("frame=V double_turret=beam+empty double_turret=pulse+empty")


@pytest.mark.parametrize(
    ("value", "error", "message"),
    [
        ("+2xbeam", NotFound, "only 1 of the 2"),
        ("+pulse", NotFound, "no room .* for a pulse laser"),
        ("+empty", BadValue, "no weapon"),
        ("+axe", BadValue, "not a known weapon"),
    ],
)
def test_a_weapon_with_no_place_is_refused(value, error, message):
    with pytest.raises(error, match=message):
        yard.design(f"frame=V double_turret=beam+empty double_turret={value}")


def test_every_load_is_assembled_again_from_its_pieces():
    mount = CATALOGUE["triple_turret"]
    for load in combinations_with_replacement(mount.vocabulary["WEAPON"], 3):
        value = mount.read("+".join(load))
        pieces = mount.pieces(value)
        assert sum(pieces.values()) == 1 + 3 - load.count("empty")
        assert mount.assembled(dict(reversed(pieces.items()))) == value


def test_a_sale_to_a_civilian_strips_a_warship_and_leaves_a_trader_alone():
    trader, cruiser = yard.template("free_trader"), yard.template("mercenary_cruiser")
    assert sold(trader) == trader
    assert sold(cruiser, tier="military") == cruiser
    military = {"m_drive_military", "computer_military", "torpedo_bay"}
    assert set(cruiser) - set(sold(cruiser, tier="professional")) == military
    left = sold(cruiser)
    assert set(cruiser) - set(left) == military | {"armour_heavy"}
    assert set(left) - set(cruiser) == {"m_drive_enhanced", "computer_advanced"}
    assert yard.assess(left).stats["thrust"] == 2


@pytest.mark.parametrize(
    ("aboard", "barred", "left"),
    [
        ("m_drive_military=2", "", "m_drive_enhanced=2"),
        ("m_drive_military=3", "m_drive_enhanced:3", "m_drive_enhanced=2"),
        ("m_drive_military m_drive_enhanced", "m_drive_enhanced", "m_drive_basic=2"),
        ("m_drive_military m_drive_basic=2", "", "m_drive_basic=2"),
        ("m_drive_basic", "m_drive_basic", ""),
        ("computer_military computer_standard", "", "computer_standard"),
        ("jump_drive_4", "jump_drive_4 jump_drive_3", "jump_drive_2"),
        ("fusion_plant_heavy=2", "fusion_plant_heavy", "fusion_plant_standard=2"),
        ("bridge_combat", "bridge_combat", "bridge_standard"),
        ("barracks=2", "barracks", "standard_quarters=2"),
        ("screen_generator", "", ""),
    ],
)
def test_a_needed_module_falls_to_the_best_that_the_buyer_may_own(aboard, barred, left):
    assert sold(f"frame=VIII {aboard}", *barred.split()) == yard.design(f"frame=VIII {left}")


@pytest.mark.parametrize(("draw", "plant"), [(2, ""), (3, "fusion_plant_standard")])
def test_a_lawful_plant_aboard_is_enough_only_if_it_bears_the_draw(draw, plant):
    ship = f"frame=V solar_array barracks={draw}"
    assert sold(f"{ship} fusion_plant_heavy", "fusion_plant_heavy") == yard.design(
        f"{ship} {plant}"
    )


def test_stripping_takes_the_weapon_and_leaves_the_turret():
    ship = yard.design("frame=V double_turret=particle_beam triple_turret=railgun,sandcaster")
    stripped = sold(ship)
    assert stripped == yard.design("frame=V double_turret triple_turret=sandcaster,empty")
    taken = [taken_out(CATALOGUE[c.part], c) for c in CATALOGUE.difference(ship, stripped)]
    assert taken == ["+particle_beam+particle_beam", "+railgun"]
