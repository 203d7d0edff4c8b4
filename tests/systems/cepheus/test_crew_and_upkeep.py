from designs import Yard, total
from keelbook.domain.worksheet import Worksheet

YARD = Yard("cepheus")
SHIP = "hull_tons=200 jump_drive=A manoeuvre_drive=A power_plant=A fuel_tons=24 computer=1"
WARSHIP = (
    "hull_tons=2000 jump_drive=N manoeuvre_drive=N power_plant=N stateroom=30 computer=1"
    " turret=2xtriple:3xbeam_laser missile_bank meson_screen carried_craft=4xfighter"
)


def upkeep(design):
    design = YARD.design(design) if isinstance(design, str) else design
    sheet = Worksheet(YARD.pack)
    YARD.system.upkeep(sheet, design, YARD.assess(design))
    assert sheet.house_figures() == ()
    return sheet.bill()


def test_minimum_crew_is_three_posts_and_the_guns():
    assert YARD.assess(SHIP).stats["minimum_crew"] == 3
    assert YARD.assess(f"{SHIP} turret").stats["minimum_crew"] == 3
    assert YARD.assess(WARSHIP).stats["minimum_crew"] == 3 + 2 + 1 + 1


def test_software_replaces_the_navigator():
    assert YARD.assess(f"{SHIP} jump_control=1").stats["minimum_crew"] == 2
    assert YARD.assess(f"{SHIP} jump_drive=B jump_control=1").stats["minimum_crew"] == 3


def test_full_crew_follows_the_table():
    # Engineers: 135 tons / 35. The first 28 take 14 staterooms, which leaves 16 to be served.
    assert (
        "The full crew is 1 captain, 1 executive officer, 3 administrators, 3 pilots, 1 navigator,"
        " 4 engineers, 1 sensors operator, 2 turret gunners, 2 bay gunners, 4 screen operators,"
        " 4 craft pilots, 2 flight mechanics, 4 stewards and 1 medic."
    ) in YARD.assess(WARSHIP).remarks
    assert YARD.assess(f"{WARSHIP} complement=full").stats["crew"] == 33


def test_luxuries_do_a_stewards_work():
    assert YARD.assess(f"{WARSHIP} luxuries=2").stats["full_crew"] == 32


def test_passengers_take_the_staterooms_that_the_crew_leave():
    # As printed for this vessel: 8 high or 16 middle passengers, and 20 low.
    stats = YARD.assess(YARD.template("merchant_trader")).stats
    assert (stats["passenger_staterooms"], stats["low_passengers"], stats["passengers"]) == (
        8,
        20,
        36,
    )


def test_emergency_berths_and_barracks_take_no_passengers():
    stats = YARD.assess(f"{SHIP} stateroom=2 emergency_low_berth=2 barracks=10").stats
    assert (stats["emergency_low_places"], stats["passengers"]) == (8, 0)
    assert (stats["marines"], stats["minimum_crew"], stats["crew"]) == (10, 3, 13)


def test_too_few_staterooms_or_pods_draw_a_warning():
    assert YARD.assess(f"{SHIP} stateroom=1 escape_pod=2").warnings == (
        "a crew of 3 has too few staterooms: fit stateroom=2",
        "a crew of 3 has too few escape pods: fit escape_pod=3",
    )


def test_a_warship_is_told_its_armories_marine_limit_and_briefing_rooms():
    warnings = " ".join(YARD.assess(f"{WARSHIP} barracks=61").warnings)
    assert "fit armory=7" in warnings
    assert "allows this hull 60 marines, not 61" in warnings
    assert "fit briefing_room=3" in warnings


def test_a_month_costs_maintenance_life_support_and_salaries():
    # Cr34,839,000 / 12,000 is Cr2,903.25.
    lines = upkeep(YARD.template("merchant_trader"))
    assert [line.amount for line in lines] == [2903, 10 * 2000, 20 * 100, 6000, 5000, 4000]


def test_only_the_chief_is_paid_as_an_engineer():
    salaries = [line for line in upkeep(f"{WARSHIP} crew=full") if "Salary" in line.label]
    flying = 6000 + 7 * 6000 + 5000
    others = (1 + 3 + 3 + 1 + 2) * 1000
    assert total(salaries) == flying + 4000 + 8 * 1000 + 4 * 3000 + 2000 + others


def test_fission_and_antimatter_fuel_is_a_monthly_cost():
    def fuel(plant):
        return total(line for line in upkeep(f"{SHIP} {plant}") if line.part == "power_plant")

    assert (fuel("fusion"), fuel("antimatter")) == (0, 4 * 5000)
    assert fuel("fission power_plant=C") == 6 * 1_000_000 // 12


def test_the_mortgage_is_stated():
    terms = {"monthly_divisor": 240, "months": 480, "months_off_per_fifth_down": 120}
    terms["share_value"] = 2_000_000
    mortgage = YARD.pack["funding"]["mortgage"]
    assert {name: mortgage.read(name) for name in terms} == terms
    assert mortgage.origin(*terms) == "stated"
