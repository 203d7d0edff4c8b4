from fractions import Fraction

import pytest


def test_one_engineer_serves_35_tons_of_all_four_drives(stats):
    drives = "hull_tons=200 jump_drive=C manoeuvre_drive=C power_plant=C"
    assert stats(drives)["engineers"] == 1  # 20 + 5 + 10 tons
    assert stats(f"{drives} refinery=A")["engineers"] == 2
    assert stats("hull_tons=200")["engineers"] == 0


def test_each_battery_and_the_spinal_mount_has_a_gunner(stats):
    armed = "hull_tons=5000 battery=laser:9 battery=sand:2 spinal_mount=meson screen=damper"
    assert stats(armed)["gunners"] == 3


def test_one_steward_serves_8_high_and_medium_passengers(stats):
    assert stats("hull_tons=200 high_passengers=3 medium_passengers=5 low_berth=9")["stewards"] == 1
    assert stats("hull_tons=200 high_passengers=4 medium_passengers=5")["stewards"] == 2


def test_one_medic_serves_20_passengers_and_crew_rounded_down(stats):
    # A pilot, a cargo handler and two stewards make 4; a third steward makes 5.
    assert stats("hull_tons=200 passengers=15")["medics"] == 0
    assert stats("hull_tons=200 passengers=16")["medics"] == 1


def test_one_commander_leads_6_crew_rounded_down(stats):
    # A pilot and a cargo handler, with three gunners or four.
    assert stats("hull_tons=200 battery=3xlaser")["command"] == 0
    assert stats("hull_tons=200 battery=4xlaser")["command"] == 1


def test_medics_and_command_count_each_other(stats):
    # Pilot, handler and 3 stewards are 5. With 17 passengers they need a medic, who is the sixth.
    by_medic = stats("hull_tons=200 passengers=17")
    assert (by_medic["medics"], by_medic["command"], by_medic["crew"]) == (1, 1, 7)
    # Pilot, handler, 2 stewards and 2 gunners need a commander: the twentieth, with 13 passengers.
    by_command = stats("hull_tons=200 passengers=13 battery=2xlaser")
    assert (by_command["medics"], by_command["command"], by_command["crew"]) == (1, 1, 8)


def test_the_largest_crew_satisfies_both_ratios(stats):
    sheet = stats("hull_tons=900000 jump=2 power_plant=2 passengers=999")
    assert sheet["medics"] == (sheet["crew"] + 999) // 20
    assert sheet["command"] == sheet["crew"] // 6


def test_a_fighter_needs_no_medic_or_commander(yard, stats):
    sheet = stats(yard.template("picket_fighter"))
    assert (sheet["pilots"], sheet["medics"], sheet["command"]) == (1, 0, 0)


@pytest.mark.parametrize(("tons", "levels"), [(1, 1), (200, 1), (201, 2), (900_000, 4_500)])
def test_pilots_are_one_skill_level_for_200_tons(stats, tons, levels):
    sheet = stats(f"hull_tons={tons}")
    assert (sheet["pilot_skill_levels"], sheet["pilots"]) == (levels, levels)


def test_better_pilots_are_fewer(stats):
    sheet = stats("hull_tons=800 pilot_skill=3")
    assert (sheet["pilot_skill_levels"], sheet["pilots"]) == (4, 2)


def test_a_ship_over_200_tons_has_an_astrogator(stats):
    assert [stats(f"hull_tons={tons}")["astrogators"] for tons in (200, 201, 9_000)] == [0, 1, 1]


def test_one_handler_to_400_tons_turns_a_hold_round_in_8_hours(stats):
    full = stats("hull_tons=420")
    assert (full["cargo_tons"], full["cargo_handlers"]) == (400, 1)
    assert (full["cargo_loading_hours"], full["cargo_turnaround_hours"]) == (4, 8)
    assert stats("hull_tons=421")["cargo_handlers"] == 2


def test_handlers_divide_the_time_down_to_an_hour_each_way(stats):
    assert stats("hull_tons=420 cargo_handlers=3")["cargo_loading_hours"] == Fraction(4, 3)
    assert stats("hull_tons=420 cargo_handlers=9")["cargo_turnaround_hours"] == 2


def test_too_few_handlers_or_staterooms_is_only_advice(yard):
    # 3 pilots, an astrogator and a handler.
    ship = yard.assess("hull_tons=600 cargo_handlers=1 stateroom=2")
    assert ship.violations == ()
    assert "A hold of this size should have 2 cargo handlers." in ship.warnings
    assert "Too few staterooms to sleep 5: fit stateroom=3." in ship.warnings
