import pytest


def test_a_hangar_costs_100000_a_ton(added):
    assert added("hull_tons=200", "hangar=30") == (30, 3_000_000)


def test_a_grapple_is_1_percent_of_its_load_at_a_million_a_ton(added):
    assert added("hull_tons=800", "grapple=300") == (3, 3_000_000)


def test_an_airframe_takes_no_grapples(yard, violation):
    assert yard.broken_rules("hull_tons=200 streamlined grapple=50") == set()
    broken = violation("hull_tons=200 airframe grapple=2x50")
    assert (broken.rule, broken.excess) == ("airframe_grapples", 2)


def test_a_ship_with_full_grapples_scales_up(stats):
    sheet = stats("hull_tons=200 jump_drive=D manoeuvre_drive=F power_plant=F grapple=200")
    assert (sheet["jump"], sheet["thrust"], sheet["laden_tons"]) == (4, 6, 400)
    assert (sheet["laden_jump"], sheet["laden_thrust"]) == (2, 3)
    assert sheet["laden_jump_fuel_tons"] == 80


@pytest.mark.parametrize(("load", "jump"), [(1_100, 1), (2_100, 0)])
def test_laden_drives_do_not_grow_with_the_next_scale(stats, load, jump):
    # Drive U is 100 tons, as is A at ten times the scale: jump 1 in 2,000 tons, none in 3,000.
    assert stats(f"hull_tons=900 jump_drive=U grapple={load}")["laden_jump"] == jump


def test_a_carried_craft_adds_its_own_price(yard, added):
    fighter = yard.assess(yard.template("picket_fighter")).price
    assert added("hull_tons=400 hangar=60", "carried_craft=2xfighter") == (0, 2 * fighter)


def test_each_craft_needs_a_grapple_or_hangar_space(yard, violation):
    craft = "hull_tons=400 craft=gig:20:0 craft=barge:90:0 craft=boat:30:0"
    assert yard.broken_rules(f"{craft} grapple=100 grapple=25 hangar=30") == set()
    broken = violation(f"{craft} grapple=200 hangar=45")
    assert (broken.rule, broken.excess) == ("craft_berths", 5)
    assert "fit hangar=50" in broken.message
