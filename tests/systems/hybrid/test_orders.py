import pytest

from keelbook.domain.errors import BadValue
from keelbook.domain.rules.planning import plan


def fitted(yard, *orders):
    return plan(yard.system, yard.pack, {}, ["hull_tons=2,000", *orders]).design


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Battery = Beam Lasers : 4", "battery=laser:4:turret"),
        ("battery=PA:5", "battery=particle_accelerator:5:barbette"),
        ("battery=missile rack:1,000:100-ton bay", "battery=missile:1000:bay_100"),
        ("battery=laser:50:50", "battery=laser:50:bay_50"),
        ("battery=meson:bay", "battery=meson_gun:1:bay_50"),
        ("battery=laser:2:TL 13:double", "battery=laser:2:double_turret:tl13"),
        ("missile_launchers=3", "battery=missile:3"),
        ("meson_screen=100", "screen=meson_screen:bay_100"),
        ("Nuclear-Damper", "screen=nuclear_damper:bay_50"),
        ("maneuver_drive=b", "manoeuvre_drive=B"),
        ("configuration=Planetoid", "planetoid"),
        ("airframe=true", "configuration=airframe"),
        ("streamlined=no", "configuration=unstreamlined"),
        ("avionics", "avionics=milspec"),
        ("avionics=advanced", "avionics=milspec"),
        ("middle_passengers=2", "medium_passengers=2"),
    ],
)
def test_other_spellings_give_the_same_design(yard, typed, clean):
    assert fitted(yard, typed) == fitted(yard, clean)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("battery=lazer:4", "Did you mean laser"),
        ("battery=4 lasers", "Write WEAPON:COUNT"),
        ("battery=laser:0", "one weapon or more"),
        ("battery=laser:-2", "one weapon or more"),
        ("battery=laser:1.5", "whole number"),
        ("battery=laser:4:turret:bay", "Write WEAPON:COUNT"),
        ("battery=laser:4:bay_75", "not a known emplacement"),
        ("battery=laser:4:tl0", "tl1 to tl20"),
        ("battery=laser:99999999999", "out of range"),
        ("grapple=0", "1 ton or more"),
        ("missiles=4", "battery=missile:N for launchers, or standard_missile=N"),
        ("cargo=50", "whatever space is left"),
        ("bridge", "comes with one"),
        ("tl=21", "from 1 to 20"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause(yard, order, message):
    with pytest.raises(BadValue, match=message):
        fitted(yard, order)


def test_a_part_is_removed_by_the_words_that_fitted_it(yard):
    design = yard.design("hull_tons=2000 lasers=4 milspec nuclear_damper")
    assert yard.plan(design, "", "lasers=4 milspec nuclear_damper").design == {"hull_tons": "2000"}
