"""Hits on a Cepheus ship. Expected values are from the space combat chapter's tables."""

from contextlib import suppress

import pytest

from keelbook.domain.errors import Refusal
from keelbook.domain.rules.registry import get_system
from keelbook.domain.systems.cepheus.battle import hits_for
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.values.dice import Dice


@pytest.fixture
def corvette(book):
    """6 hull, 6 structure, 8 armour, jump 2, thrust 6, sensors +1 and three turrets."""
    book.acquire("C", template="corvette", price=1, owner="Tern", date="001-1105")
    return book


@pytest.fixture
def throws(monkeypatch):
    """Gives the faces that the dice will show, and checks that each is used."""
    faces = []
    monkeypatch.setattr(Dice, "_face", lambda *_: faces.pop(0))
    yield lambda *more: faces.extend(more)
    assert faces == []


def points(sheet):
    return tuple(sheet.stats[name] for name in ("armour", "hull_points", "structure_points"))


def hits(sheet):
    return [(each.part, each.count, each.hits) for each in sheet.damage]


@pytest.mark.parametrize(
    ("damage", "expected"),
    [
        *[(0, []), (1, [1]), (4, [1]), (5, [1, 1]), (12, [2]), (13, [1, 1, 1]), (20, [1, 1, 2])],
        *[(21, [2, 2]), (28, [3]), (29, [3, 1]), (36, [3, 2]), (37, [3, 2, 1]), (46, [3, 3])],
        *[(47, [3, 3, 1]), (50, [3, 3, 2]), (53, [3, 3, 2, 1])],
    ],
)
def test_damage_gives_hits(damage, expected):
    assert hits_for(figures_of(get_system("cepheus").pack).battle, damage) == expected


@pytest.mark.parametrize(
    ("part", "stat", "steps", "destroyed", "left"),
    [
        ("m_drive", "thrust", [5, 3, 0], (), (8, 5, 6)),
        ("jump_drive", "jump", [2, 0, 0], ("jump_drive=C",), (8, 6, 5)),
        ("power_plant", "thrust", [6, 6, 0], ("power_plant=J",), (8, 6, 5)),
        ("sensors", "sensors_dm", [-1, -4, -4], ("electronics=advanced",), (8, 5, 6)),
        ("bridge", "jump", [2, 0, 0], (), (8, 6, 5)),
        ("fuel", "fuel_tons", [96, 96, 0], ("fuel_tons=96",), (8, 6, 5)),
        ("hold", "usable_cargo_tons", [None, None, 0], (), (8, 6, 5)),
        ("turret#3", "hardpoints_used", [3, 3, 2], None, (8, 5, 6)),
    ],
)
def test_each_track_has_three_steps_and_then_overflows(
    corvette, part, stat, steps, destroyed, left
):
    sound = corvette.show("C")
    sheets = [corvette.damage("C", part).sheet for _ in range(4)]
    assert [sheet.stats.get(stat) for sheet in sheets[:3]] == steps
    assert len({sound.warnings, *(sheet.warnings for sheet in sheets[:2])}) == 3
    turret = ("turret=triple:beam_laser,beam_laser,beam_laser",)
    assert sheets[2].destroyed == (turret if destroyed is None else destroyed)
    assert (points(sheets[2]), points(sheets[3])) == ((8, 6, 6), left)
    mended = corvette.repair("C").sheet
    assert (mended.stats, mended.damage, mended.destroyed) == (sound.stats, (), ())
    assert corvette.verify().charge_differences == ()


def test_points_overflow_and_structure_0_loses_the_ship_in_one_command(corvette):
    assert points(corvette.damage("C", "armour").sheet) == (7, 6, 6)
    assert points(corvette.damage("C", "armour=9").sheet) == (0, 4, 6)
    assert points(corvette.damage("C", "hull=5").sheet) == (0, 0, 5)
    assert corvette.damage("C", "hull=5").sheet.status == "lost"
    sheet = corvette.undo("C").sheet
    assert (sheet.status, points(sheet)) == ("in service", (0, 0, 5))


def test_a_roll_takes_armour_off_and_records_its_dice(corvette, throws):
    # 25 - 8 = 17: two single hits and a double. 7 is armour, 9 fuel, and 5 a turret.
    throws(3, 4, 4, 5, 6, 1, 4, 2)
    result = corvette.damage("C", roll=25, seed=1)
    assert hits(result.sheet) == [("armour", 1, 1), ("fuel_tons", 1, 1), ("turret#2", 1, 2)]
    assert "  It leaks 6 tons an hour." in result.remarks
    assert result.events[0].seed == 1
    assert result.events[0].summary.startswith("Rolled 25 for damage, 7 for hit location, 9 for")
    assert corvette.undo("C").sheet.damage == ()


def test_a_hit_past_the_last_hull_point_goes_to_its_own_row_inside(corvette, throws):
    corvette.damage("C", "hull=5")
    throws(6, 6, 1, 1)  # 12, twice: the hull, then the bridge, whose crew hit is a 2.
    sheet = corvette.damage("C", roll=8 + 9).sheet
    assert (points(sheet), hits(sheet)[-1]) == ((8, 0, 6), ("bridge", 1, 1))
    throws(2, 2)  # 4 is now the jump drive, not the manoeuvre drive.
    assert hits(corvette.damage("C", roll=8 + 1).sheet)[-1] == ("jump_drive", 1, 1)


def test_meson_fire_ignores_armour_hits_inside_and_irradiates(corvette, throws):
    throws(2, 3, 5, 6, 3, 4)  # 5 is a bay, and there is none. Crew hit 11: all take 2D6 x 10.
    result = corvette.damage("C", roll=4, weapon="meson")
    assert points(result.sheet) == (8, 6, 5)
    assert "Radiation crew hit 11: everyone takes 70 rads." in result.remarks


def test_armour_shields_the_crew_and_reflec_stops_only_lasers(corvette, throws):
    throws(6, 6)
    assert (
        "Radiation crew hit 4: nobody is hurt."
        in corvette.damage("C", roll=8, weapon="fusion").remarks
    )
    corvette.retrofit("C", "reflec")
    assert corvette.damage("C", roll=11, weapon="laser").sheet.damage == ()
    throws(3, 3)
    assert points(corvette.damage("C", roll=11).sheet) == (8, 5, 6)


def test_small_craft_have_their_own_column(book, throws):
    book.acquire("F", template="fighter", price=1, date="001-1105")
    throws(1, 2)
    assert hits(book.damage("F", roll=1).sheet) == [("power_plant", 1, 1)]
    assert book.destroy("F", "bridge").sheet.destroyed == ("controls=cockpit_1",)
    throws(3, 3)  # It has no hull points, and one of structure.
    assert book.damage("F", roll=1).sheet.status == "lost"


def test_a_spare_takes_over_and_is_disabled_before_the_original_is_destroyed(corvette, throws):
    corvette.retrofit("C", "spare=jump_drive:B")
    seen = []
    for _ in range(5):
        throws(2, 2, 1, 1)
        sheet = corvette.damage("C", roll=1, weapon="meson").sheet
        seen.append((sheet.stats["jump"], sheet.stats.get("jump_dm"), sheet.destroyed))
    gone = ("jump_drive=C",)
    assert seen == [(2, -2, ()), (1, None, ()), (1, -2, ()), (0, None, ()), (0, None, gone)]


def test_a_triple_hit_destroys_one_bay_of_several(book, throws):
    book.new(
        "D",
        "hull_tons=1000",
        "manoeuvre_drive=E",
        "power_plant=E",
        "fuel_tons=50",
        "fusion_gun=3",
        system="cepheus",
    )
    book.commission("D")
    throws(2, 3, 2, 1, 1)
    sheet = book.damage("D", roll=25, weapon="meson").sheet
    assert (sheet.damage, sheet.destroyed) == ((), ("fusion_gun=1",))


@pytest.mark.parametrize(
    ("parts", "credits", "days"),
    [
        (["jump_drive"], 30_000_000 // 4, 3),
        (["jump_drive"] * 2, 30_000_000 // 2, 3),
        (["m_drive"] * 3, 36_000_000, 3),
        (["stateroom=9"] * 2, 9 * 500_000 // 4, 3),
        (["hull=2", "hold"], 3 * 10_000, 6),
        (["fuel"], 40_000 // 4, 3),
        (["fuel"] * 2, 40_000 // 2, 3),
        (["structure=2"], 2 * 500_000, 42),
    ],
)
def test_repairs_are_at_house_rates(corvette, parts, credits, days):
    corvette.damage("C", *parts)
    quote = corvette.repair("C", quote=True)
    assert (quote.credits, quote.days) == (credits, days)
    assert {line.origin for line in quote.lines} == {"house"}


def test_a_stored_part_keeps_its_place_on_the_track(corvette):
    corvette.damage("C", "turret#3", "turret#3")
    (item,) = corvette.remove("C", "turret#3").stored
    corvette.retrofit("C", from_store=item.item)
    assert len(corvette.damage("C", "turret#3").sheet.destroyed) == 1
    steps = [step.what for step in corvette.trace(item.item).steps]
    assert steps[-1] == "destroyed"


def test_a_backdated_hit_adds_to_later_ones_and_to_no_repair(corvette):
    corvette.damage("C", "hull", "stateroom", date="100-1105")
    corvette.repair("C", date="200-1105")
    corvette.damage("C", "hull", "stateroom", date="050-1105", backdate=True)
    assert hits(corvette.show("C", at="150-1105")) == [("hull", 2, 1), ("stateroom", 2, 1)]
    assert hits(corvette.show("C")) == [("hull", 1, 1), ("stateroom", 1, 1)]


def test_a_backdated_hit_goes_into_the_store_with_the_part(corvette):
    (item,) = corvette.remove("C", "turret#3", date="100-1105").stored
    corvette.damage("C", "turret#3", date="050-1105", backdate=True)
    assert hits(corvette.retrofit("C", from_store=item.item).sheet) == [("turret#3", 1, 1)]
    with pytest.raises(Refusal):
        corvette.damage("C", "turret#3", "turret#3", date="060-1105", backdate=True)


@pytest.mark.parametrize(
    ("later", "earlier"),
    [(["jump_drive"] * 2, "jump_drive"), (["structure=5"], "structure"), (["hull=6"], "hull")],
)
def test_a_backdated_hit_cannot_change_what_a_later_one_did(corvette, later, earlier):
    before = corvette.damage("C", *later, date="100-1105").sheet
    with pytest.raises(Refusal, match="clashes"):
        corvette.damage("C", earlier, date="050-1105", backdate=True)
    assert corvette.show("C").damage == before.damage


def test_what_hits_destroy_on_a_branch_never_crosses(corvette):
    corvette.branch("C", "w")
    corvette.damage("C@w", *["turret#1"] * 4)
    corvette.fit("C@w", "low_berth=1")
    sheet = corvette.merge("C@w").sheet
    assert (sheet.damage, sheet.destroyed, sheet.stats["hardpoints_used"]) == ((), (), 3)


@pytest.mark.slow
def test_any_volley_repeats_by_its_seed_and_can_be_undone_or_repaired(corvette):
    sound = corvette.show("C")
    for seed in range(12):
        shot = {"roll": 20 + 4 * seed, "seed": seed, "weapon": "meson" if seed % 3 == 0 else ""}
        first = corvette.damage("C", **shot)
        assert corvette.undo("C").sheet.stats == sound.stats
        again = corvette.damage("C", **shot)
        assert (again.remarks, again.sheet.damage) == (first.remarks, first.sheet.damage)
        after = corvette.undo("C") if again.sheet.status == "lost" else corvette.repair("C")
        assert after.sheet.stats == sound.stats
    assert corvette.verify().charge_differences == ()


@pytest.mark.parametrize(
    "line",
    [
        *["hull=0", "hull=13", "hull=1.5", "hull#2", "bridge#2", "fusion_gun", "turret#9"],
        *[
            "--roll -1",
            "--roll 1001",
            "hull --roll 5",
            "hull --weapon laser",
            "--roll 5 --weapon spoon",
        ],
    ],
)
def test_bad_damage_is_refused(corvette, keelbook, line):
    before = len(corvette.log("C"))
    assert keelbook.refused(f"damage C {line}")
    assert len(corvette.log("C")) == before


@pytest.mark.parametrize(
    "rule",
    [
        'battle.locations.external = ["hull"]',
        f"battle.locations.internal = {['galley'] * 11}",
        "battle.hits.4 = [1000]",
        "battle.points_per_extra_hit = 0",
    ],
)
def test_bad_tables_are_refused(book, tmp_path, rule):
    (rules := tmp_path / "rules.toml").write_text(f'pack.system = "cepheus"\n{rule}\n')
    with pytest.raises(Refusal, match="battle"):
        book.new("X", "hull_tons=100", system="cepheus", rules=rules)


def harm(sheet):
    return [(each.kind, each.amount) for each in sheet.harm]


def test_a_leak_and_lost_fuel_stay_on_the_sheet_until_the_tank_is_repaired(corvette, throws):
    throws(4, 5, 6, 3)  # 9 is the fuel, twice: it leaks 6 tons, and then loses 30%.
    corvette.damage("C", roll=8 + 9)
    corvette.damage("C", "hull")
    corvette.repair("C", "hull", date="200-1105")
    sheet = corvette.show("C")
    assert harm(sheet) == [("leak", 6), ("fuel", 30)]
    told = "fuel leaks 6 tons an hour, and then 30% of the fuel is lost"
    assert f"the fuel tank is ruptured: {told}" in sheet.warnings
    logged = "Harm: fuel leaks 6 tons an hour; 30% of the fuel is lost"
    assert logged in [entry.summary for entry in corvette.log("C")]
    assert corvette.repair("C").sheet.harm == ()
    assert harm(corvette.undo("C").sheet) == harm(sheet)


def test_hits_on_the_hold_lose_shares_of_the_cargo_and_then_all(corvette, throws):
    throws(4, 5, 2, 5, 1, 1)  # 9 inside is the hold, twice. The radiation hit is a 2.
    corvette.damage("C", roll=9, weapon="meson")
    sheet = corvette.damage("C", "hold", "hold").sheet
    assert harm(sheet) == [("cargo", 20), ("cargo", 50), ("cargo", 100)]


def test_harm_to_the_crew_is_on_the_sheet_for_thirty_days(corvette, throws):
    throws(3, 4, 3, 3, 2, 6, 5, 6, 3, 4)  # 7 is the crew: a 6, so one takes 2D6. Then an 11.
    corvette.damage("C", roll=1, weapon="meson", date="010-1105")
    sheet = corvette.show("C", at="039-1105")
    assert harm(sheet) == [("injury", 8), ("radiation", 70)]
    assert "on 010-1105, everyone takes 70 rads" in sheet.warnings
    later = corvette.show("C", at="040-1105")
    assert (later.harm, later.warnings) == ((), corvette.show("C", at="009-1105").warnings)


def test_every_target_can_be_hit_and_a_bare_hull_size_is_none(corvette):
    targets = {each.part: each.count for each in corvette.show("C").targets}
    assert {"hull": 6, "structure": 6, "bridge": None, "hold": None}.items() <= targets.items()
    for part in targets:
        assert part in [each.part for each in corvette.damage("C", part).sheet.damage]
        corvette.undo("C")
    assert "hull_tons" not in targets
    for name in ("hull_tons", "300-ton hull"):
        with pytest.raises(Refusal, match="Name what was hit: hull, structure"):
            corvette.damage("C", name)


@pytest.fixture
def trader(book):
    """Drives and plant A, a Model 1 computer, the standard suite, and a crew of three."""
    book.acquire("B", template="merchant_trader", price=1, owner="Tern", date="001-1105")
    return book


@pytest.mark.parametrize("spare", ["power_plant:A", "jump_drive:A", "m_drive:A", "computer:2"])
def test_a_ship_that_runs_on_its_spare_is_as_it_was(trader, spare):
    before = trader.retrofit("B", f"spare={spare}", "evade=1").sheet
    after = trader.destroy("B", spare.partition(":")[0]).sheet
    assert after.legal
    for stat in ("jump", "thrust", "crew", "jumps", "plant_fuel_tons_per_week", "computer_rating"):
        assert after.stats[stat] == before.stats[stat], stat
    assert after.vacant == before.vacant


def test_a_spare_drive_serves_a_ship_that_has_no_other(book):
    book.acquire("L", template="launch", price=1)
    book.retrofit("L", "spare=manoeuvre_drive:sA")
    assert book.destroy("L", "m_drive").sheet.legal


def test_a_spare_is_no_plant_on_the_drawing_board(book):
    parts = ("hull_tons=200", "manoeuvre_drive=A", "fuel_tons=2", "spare=power_plant:A")
    sheet = book.new("X", *parts, system="cepheus").sheet
    assert [each.rule for each in sheet.violations] == ["no_power_plant"]


def test_only_the_first_standard_suite_and_tanks_are_free(trader):
    assert trader.retrofit("B", "spare=electronics:standard", quote=True).credits == 20_000 * 2.5
    trader.retrofit("B", "electronics=standard")
    trader.damage("B", "sensors")
    assert trader.repair("B", quote=True).credits == 20_000 // 4
    trader.destroy("B", "electronics", "fuel")
    with suppress(Refusal):
        trader.retrofit("B", "electronics=none")
    assert trader.show("B").stats["sensors"] == "none"
    assert trader.repair("B").credits == (20_000 + 40_000) * 2.5
    assert trader.verify().charge_differences == ()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *[("pulse_laser", "laser"), ("Beam Lasers", "laser"), ("smart missile", "missile")],
        *[("missile_rack", "missile"), ("nuclear_missile", "nuclear"), ("meson_gun", "meson")],
        *[("particle beam bay", "particle"), ("fusion_gun", "fusion")],
    ],
)
def test_a_weapon_of_the_catalogue_fires_as_its_kind(corvette, name, kind):
    corvette.retrofit("C", "reflec")
    by_kind = corvette.damage("C", roll=14, weapon=kind, seed=5).remarks
    corvette.undo("C")
    assert corvette.damage("C", roll=14, weapon=name, seed=5).remarks == by_kind


def test_screens_guard_the_crew_from_radiation(book, throws):
    parts = "hull_tons=1000 manoeuvre_drive=E power_plant=E fuel_tons=50 meson_screen=2"
    book.new("D", *parts.split(), "nuclear_damper", system="cepheus")
    book.commission("D")
    throws(4, 4)  # Less 2 for each meson screen.
    told = book.damage("D", roll=0, weapon="meson").remarks
    assert "Radiation crew hit 4: nobody is hurt." in told
    assert not any(
        "Radiation" in each for each in book.damage("D", roll=0, weapon="nuclear").remarks
    )


def test_a_vault_outlasts_its_ship(trader):
    trader.retrofit("B", "vault")
    sheet = trader.damage("B", "structure=all").sheet
    assert (
        "Each vault outlasts the ship, with 4 hull and 4 structure points of its own."
        in sheet.remarks
    )
