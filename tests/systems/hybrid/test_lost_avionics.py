import pytest

from designs import Yard, total
from keelbook.domain.errors import NotFound
from keelbook.domain.parts import LOST, Order
from keelbook.domain.rules.planning import plan
from keelbook.domain.system import Combatant

BLIND = {"hull_tons": "200", "avionics": LOST}


@pytest.mark.parametrize("package", ["basic", "milspec"])
def test_either_package_is_destroyed_and_leaves_none(yard, package):
    design = yard.design(f"hull_tons=200 avionics={package}")
    part = yard.system.catalogue(yard.pack, design)["avionics"]
    assert [change.after for change in part.destroy(design, Order("avionics"))] == [LOST]


def test_a_ship_without_avionics_has_no_sensors(yard):
    ship = yard.assess(BLIND)
    shown = [ship.stats[name] for name in ("avionics", "sensor_rating", "qsds_sensors")]
    assert shown == ["none", 0, "none"]
    assert ship.price == 8_000_000 + 1_000_000  # hull and bridge
    assert any("fit avionics=basic" in warning for warning in ship.warnings)
    side = Combatant("Blind", yard.pack, BLIND)
    assert yard.system.engage(side, side).ratings["Blind"]["weapon_range_multiplier"] == 1


@pytest.mark.parametrize(("package", "price"), [("basic", 50_000), ("milspec", 4_000_000)])
def test_a_replacement_is_paid_for(yard, package, price):
    order = f"avionics={package}"
    assert yard.plan(BLIND, order).design == yard.design(f"hull_tons=200 {order}")
    assert total(yard.retrofit(BLIND, order).lines) == price * 5 // 2


def test_nothing_but_a_replacement_brings_them_back(yard):
    assert yard.plan(BLIND, "avionics=none").changes == ()
    with pytest.raises(NotFound, match="no avionics aboard"):
        yard.plan(BLIND, "", "avionics")
    strict = Yard("hybrid", 'restricted.avionics = "military"')
    assert strict.system.strip(strict.pack, BLIND, "civilian") == BLIND


def test_a_design_file_keeps_the_loss(yard):
    orders = yard.system.read_design(yard.system.write_design(yard.pack, BLIND))
    assert plan(yard.system, yard.pack, {}, orders).design == BLIND


def test_an_order_for_none_takes_out_only_the_milspec_package(yard):
    assert yard.design("hull_tons=200 milspec avionics=none") == {"hull_tons": "200"}
