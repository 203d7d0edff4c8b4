import pytest

from designs import Yard
from keelbook.domain.system import Combatant

TRADER = "hull_tons=200 tl=12 armour battery=laser:4 battery=sandcaster:2"
CORSAIR = "hull_tons=400 tl=12 battery=laser:12"


def engage(yard, first, second):
    sides = {"first": first, "second": second}
    return yard.system.engage(
        *(
            Combatant(name, yard.pack, yard.design(ship) if isinstance(ship, str) else ship)
            for name, ship in sides.items()
        )
    )


def fire(engagement, attacker="first"):
    return [
        (attack.situation, attack.offence, attack.defence, attack.hits)
        for attack in engagement.attacks
        if attack.attacker == attacker
    ]


@pytest.mark.parametrize(
    "ships",
    [
        None,
        (TRADER, CORSAIR),
        ("hull_tons=200 armor battery=Lasers:4 battery=sand:2", "hull_tons=400 lasers=12"),
        ("tons=200 armored lasers=4 sandcasters=2", "tons=400 battery=laser:12:triple"),
    ],
)
def test_the_trader_and_corsair_example(yard, ships):
    fight = engage(yard, *(ships or map(yard.template, ("trader", "corsair"))))
    assert fight.ratings["first"] == {
        "laser_offence": 480,
        "laser_defence": 800,
        "laser_defence_without_sand": 400,
        "missile_defence": 400,
        "missile_defence_with_lasers": 880,
        "weapon_range_multiplier": 1,
    }
    corsair = fight.ratings["second"]
    assert (corsair["laser_offence"], corsair["laser_defence"]) == (1_440, 400)
    assert fire(fight) == [("as fitted", 480, 400, 1)]
    assert fire(fight, "second") == [
        ("as fitted", 1_440, 800, 1),
        ("once the sand is gone", 1_440, 400, 3),
    ]
    assert fight.house_figures == ()


def test_the_example_ships_are_legal_with_no_more_than_the_text_gives(yard):
    assert yard.broken_rules(TRADER) == yard.broken_rules(CORSAIR) == set()


def test_offence_must_be_greater_than_defence(yard):
    attacker = "hull_tons=200 tl=10 battery=laser:4"
    assert fire(engage(yard, attacker, "hull_tons=400")) == [("as fitted", 400, 400, 0)]
    assert fire(engage(yard, attacker, "hull_tons=399")) == [("as fitted", 400, 399, 1)]


def test_each_battery_must_beat_the_defence_alone(yard):
    fight = engage(yard, "hull_tons=400 battery=3xlaser:4", TRADER)
    assert fight.ratings["first"]["laser_offence"] == 1_440
    assert fire(fight) == [("as fitted", 480, 800, 0), ("once the sand is gone", 480, 400, 3)]
    assert fight.attacks[0].weapons.startswith("3 batteries, each of 4 lasers")


def test_lasers_turned_on_missiles_add_their_rating(yard):
    fight = engage(yard, "hull_tons=400 battery=missile:5", TRADER)
    assert fire(fight) == [
        ("as fitted", 5 * 15 * 12, 400, 2),
        ("with lasers turned on missiles", 900, 880, 1),
    ]
    assert fight.house_figures == ("weapons.missile.rating_per_tl",)


def test_a_battery_may_have_its_own_tech_level(stats):
    assert stats("hull_tons=200 tl=9 battery=laser:4:TL14")["laser_offence"] == 560


def test_a_screen_defends_in_full_against_every_attack_of_its_kind(yard):
    attacker = "hull_tons=9000 battery=pa:100:bay battery=pa:50:bay battery=meson:100"
    damper = 50 * 20 * 12
    assert fire(engage(yard, attacker, "hull_tons=1000 screen=nuclear_damper")) == [
        ("as fitted", 100 * 20 * 12, 1_000 + damper, 1),
        ("as fitted", 50 * 20 * 12, 1_000 + damper, 0),
        ("as fitted", 100 * 10 * 12, 1_000, 12),
    ]


def test_meson_guns_pass_armour_and_stop_at_meson_screens(yard):
    target = "hull_tons=1000 armour screen=meson_screen"
    assert fire(engage(yard, "hull_tons=20000 spinal_mount=meson", target)) == [
        ("as fitted", 1_000 * 15 * 12, 1_000 + 50 * 20 * 12, 13)
    ]


@pytest.mark.parametrize(
    ("parts", "damage"),
    [
        ("battery=laser:1", "(surface damage)"),
        ("battery=missile:1", "(surface damage)"),
        ("battery=missile:1 nuclear_missiles=12", "(surface and radiation damage)"),
        ("battery=pa:1", "(surface and radiation damage)"),
        ("battery=meson:1", "(interior damage)"),
    ],
)
def test_each_weapon_does_its_own_kind_of_damage(yard, parts, damage):
    (attack,) = engage(yard, f"hull_tons=2000 {parts}", "hull_tons=100").attacks
    assert attack.weapons.endswith(damage)


def test_sand_is_no_attack(yard):
    assert engage(yard, "hull_tons=200 battery=sand:2", "hull_tons=10").attacks == ()


def test_each_side_is_rated_by_its_own_pack(yard):
    house = Yard(
        "hybrid",
        """[weapons.plasma_gun]
        tl = 10
        tons = 1
        cost = 1
        fits = ["turret"]
        damage = ["surface"]
        rating = 900""",
    )
    fight = yard.system.engage(
        Combatant("Twin", house.pack, house.design("hull_tons=100 plasma_gun=1")),
        Combatant("Twin", yard.pack, yard.design(TRADER)),
    )
    assert fire(fight, "Twin") == [("as fitted", 900, 400, 2)]
    assert fight.ratings["Twin (second)"]["plasma_gun_defence"] == 400
