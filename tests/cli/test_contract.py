"""The commands, exit codes and JSON keys that other programs rely on."""

import pytest

from ships import KESTREL, SPEED_RETROFIT


@pytest.fixture
def kestrel(keelbook):
    keelbook("new Kestrel --system points scale=4 tier=civilian builder=kharos --owner Tern")
    keelbook("fit Kestrel speed=3 cargo=10 --author engineer --note 'First draft'")
    keelbook("commission Kestrel --date 010-1105")


def test_show_gives_the_sheet_with_numbers_as_numbers(keelbook, kestrel):
    sheet = keelbook.json("show Kestrel")
    expected = {"ship": "Kestrel", "system": "points", "status": "in service", "owner": "Tern"}
    expected |= {"legal": True, "violations": [], "price": KESTREL, "paid": KESTREL}
    assert expected.items() <= sheet.items()
    assert (sheet["stats"]["speed"], sheet["budgets"]["points"]) == (3, {"used": 16, "limit": 190})
    assert sheet["house_figures"]


def test_fractions_of_a_ton_are_json_numbers(keelbook):
    keelbook("new Gig --system cepheus hull_tons=20 fuel_tons=0.4")
    assert keelbook.json("show Gig")["stats"]["cargo_tons"] == 18.6  # and a ton of fire control


def test_retrofit_price_log_and_fleet_agree(keelbook, kestrel):
    for flag in ("--quote", "--date 100-1106"):
        refit = keelbook.json(f"retrofit Kestrel speed=+1 {flag}")
        assert (refit["credits"], refit["points"]) == (SPEED_RETROFIT, 6)
    trail = keelbook.json("price Kestrel")
    for lines, total in (("lines", KESTREL + 6_750), ("payments", KESTREL + SPEED_RETROFIT)):
        assert sum(line["amount"] for line in trail[lines]) == total
        assert all({"label", "event", "origin"} <= set(line) for line in trail[lines])
    assert keelbook.json("price Kestrel --at 099-1106")["paid"] == KESTREL
    assert keelbook.json("fleet")[0]["price"] == trail["price"]
    fitted = keelbook.json("log Kestrel --author engineer")[0]
    assert (fitted["type"], fitted["date"], fitted["note"]) == (
        "DriveFitted",
        "001-1105",
        "First draft",
    )


def test_transfer_lists_what_was_stripped_and_inspect_exits_1_on_a_finding(keelbook):
    keelbook("new Picket --system points scale=4 tier=military armour=4")
    keelbook("commission Picket")
    keelbook("transfer Picket --to Tern --tier civilian --unstripped")
    assert "armour 4" in keelbook("inspect Picket", status=1).stdout
    keelbook("undo Picket")
    sale = keelbook.json("transfer Picket --to Tern --tier civilian --price MCr0.5")
    assert {"part": "armour", "before": 4, "after": 2} in sale["stripped"]
    assert "finds nothing" in keelbook("inspect Picket").stdout


def test_fit_prints_the_change_the_budget_left_the_price_and_the_mend(keelbook):
    keelbook("new Beagle --system cepheus hull_tons=200 power_plant=A")
    shown = " ".join(keelbook("fit Beagle jump_drive=B").stdout.split())
    for expected in ("jump drive B", "169 left", "Cr37,000,000 (+Cr20,000,000)"):
        assert expected in shown  # 200 tons less bridge 10, plant 4, drive 15, fire control 2
    assert 'power plant A is below jump drive B: fit "power plant=B"' in shown


def test_a_custom_part_has_its_own_size_and_price(keelbook):
    before = keelbook.json("new Beagle --system cepheus hull_tons=200")["sheet"]
    after = keelbook.json("fit Beagle --custom '4x4 rover' --size 4 --cost 90k")["sheet"]
    assert after["price"] - before["price"] == 90_000
    assert after["stats"]["cargo_tons"] == before["stats"]["cargo_tons"] - 4
    assert keelbook.json("remove Beagle custom")["price"] == before["price"]


def test_a_refusal_is_exit_1_on_stderr_and_a_usage_error_is_exit_2(keelbook, kestrel):
    assert "Did you mean speed?" in keelbook.refused("retrofit Kestrel sped=4 --json")
    for line in ("fit Kestrel", "transfer Kestrel", "merge Kestrel@a --ours --theirs", "shwo"):
        assert keelbook(line, status=2).stdout == ""


def test_the_log_draws_branches_and_merges(keelbook, kestrel):
    for line in (
        "branch Kestrel plan",
        "fit Kestrel@plan speed=4",
        "note Kestrel Hm",
        "merge Kestrel@plan",
    ):
        keelbook(line)
    rows = keelbook("log Kestrel --all").stdout.splitlines()
    assert [row[:3] for row in rows[-5:]] == ["+-*", "| *", "* |", "   ", "*-+"]


def test_engage_reproduces_the_trader_and_corsair(keelbook):
    for name in ("trader", "corsair"):
        keelbook(f"new {name} --system hybrid --template {name}")
    attacks = keelbook.json("engage trader corsair")["attacks"]
    seen = {(a["attacker"], a["offence"], a["defence"], a["hits"]) for a in attacks}
    assert {("corsair", 1_440, 800, 1), ("corsair", 1_440, 400, 3)} <= seen
    assert "1,440" in keelbook("engage trader corsair").stdout
