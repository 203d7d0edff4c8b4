import pytest

from keelbook.ledger import Clash, IllegalDesign
from ships import KESTREL, POINT, SPEED_RETROFIT, beagle, kestrel, parts, refused


@pytest.fixture
def plan(book):
    kestrel(book)
    book.branch("Kestrel", "plan")
    return "Kestrel@plan"


def test_a_branch_is_frozen_at_its_fork_and_never_changes_its_parent(book):
    kestrel(book)
    refit = book.retrofit("Kestrel", "speed=+1")
    book.branch("Kestrel", "plan")
    main = book.undo("Kestrel").sheet
    assert book.show("Kestrel@PLAN").stats["speed"] == 4
    book.fit("Kestrel@plan", "cargo=20")
    assert book.show("Kestrel") == main
    assert book.undo("Kestrel@plan").paid == refit.paid
    with refused(book, "since the fork"):
        book.undo("Kestrel@plan")


def test_a_branch_forks_in_the_past_and_shares_what_came_before(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="001-1106")
    assert book.branch("Kestrel", "redesign", at="005-1105").sheet.status == "yard"
    assert "RetrofitApplied" not in [entry.type for entry in book.log("Kestrel@redesign")]
    assert book.show("Kestrel@redesign", at=book.log("Kestrel")[0].number).price == 0


def test_a_merge_is_one_retrofit_of_the_net_difference(book, plan):
    book.fit(plan, "speed=+2", "armour=9")
    book.remove(plan, "armour")
    book.remove(plan, "speed=1")
    book.transfer(plan, to="Somebody Else", price="9M")
    assert [(c.part, c.before, c.after) for c in book.diff(plan).parts] == [("speed", 3, 4)]
    assert book.merge(plan, quote=True).credits == SPEED_RETROFIT
    merged = book.merge(plan, date="001-1106")
    assert (merged.points, merged.paid) == (6, KESTREL + SPEED_RETROFIT)
    assert (merged.sheet.owner, book.store()) == ("Tern", [])
    assert book.undo("Kestrel").paid == KESTREL


def test_a_merge_is_the_base_of_the_next(book, plan):
    book.fit(plan, "speed=+1")
    book.merge(plan)
    assert not book.merge(plan).recorded
    book.retrofit("Kestrel", "speed=+1")
    book.fit(plan, "cargo=+2")
    assert [change.part for change in book.merge(plan).changes] == ["cargo"]


def test_an_undone_merge_can_be_merged_again(book, plan):
    book.fit(plan, "speed=+1")
    book.merge(plan)
    book.undo("Kestrel")
    assert book.merge(plan).credits == SPEED_RETROFIT


def test_a_merge_at_the_yard_costs_yard_prices(book):
    kestrel(book, commissioned=False)
    book.branch("Kestrel", "plan")
    book.fit("Kestrel@plan", "speed=+1")
    merged = book.merge("Kestrel@plan")
    assert (merged.credits, merged.points, merged.paid) == (3 * POINT, 3, 0)
    assert book.commission("Kestrel").paid == KESTREL + 3 * POINT


@pytest.mark.parametrize(("prefer", "speed"), [("ours", 4), ("theirs", 5)])
def test_a_conflict_is_named_and_either_side_may_win(book, plan, prefer, speed):
    book.fit(plan, "speed=5", "cargo=+1")
    book.retrofit("Kestrel", "speed=4")
    with refused(book, "(?s)speed was 3; main has 4 and the branch has 5.*'ours'.*'theirs'", Clash):
        book.merge(plan)
    stats = book.merge(plan, prefer=prefer).sheet.stats
    assert (stats["speed"], stats["cargo"]) == (speed, 11)
    assert not book.merge(plan).recorded


def test_parts_that_each_side_gave_one_number_do_not_conflict(book, plan):
    book.fit(plan, "custom=Shrine:0:100")
    book.retrofit("Kestrel", "custom=Galley:0:900")
    assert parts(book.merge(plan).sheet)["custom#2"] == "Shrine:0:100"
    book.remove(plan, "custom")
    assert [(c.part, c.after) for c in book.merge(plan).changes] == [("custom#2", None)]


def test_an_illegal_or_impossible_plan_is_not_merged(book, plan):
    assert not book.fit(plan, "armour=9").legal
    with refused(book, "tier cap", IllegalDesign):
        book.merge(plan)
    book.branch("Kestrel", "bigger", at="005-1105")
    book.fit("Kestrel@bigger", "scale=5")
    with refused(book, "cannot be retrofitted"):
        book.merge("Kestrel@bigger")


def test_a_what_if_battle_does_not_cross(book):
    beagle(book)
    book.branch("Beagle", "ambush")
    book.destroy("Beagle@ambush", "turret")
    assert not book.merge("Beagle@ambush").recorded


def test_a_branch_of_a_branch_brings_both_sets_of_changes(book, plan):
    book.fit(plan, "speed=+1")
    book.branch(plan, "roomy")
    book.fit("Kestrel@roomy", "cargo=+2")
    assert book.merge("Kestrel@roomy").credits == SPEED_RETROFIT + 2 * POINT * 5 // 2


def test_branches_are_listed_renamed_closed_and_reopened(book, plan):
    book.rename_branch(plan, "racer")
    book.close_branch("Kestrel@racer")
    assert [(b.name, b.closed) for b in book.branches("Kestrel")] == [
        ("main", False),
        ("racer", True),
    ]
    with refused(book, "is closed"):
        book.fit("Kestrel@racer", "speed=4")
    book.reopen_branch("Kestrel@racer")
    assert book.fit("Kestrel@racer", "speed=4").recorded
    with refused(book, "already has a branch main"):
        book.branch("Kestrel", "Main")
    with refused(book, "Only a what-if branch"):
        book.merge("Kestrel")


def test_diff_compares_two_moments(book):
    kestrel(book)
    book.retrofit("Kestrel", "speed=+1", date="001-1106")
    comparison = book.diff("Kestrel", at="365-1105")
    assert (comparison.price_change, comparison.paid_change) == (3 * POINT, SPEED_RETROFIT)
    assert [(d.name, d.before, d.after) for d in comparison.budgets] == [("points_used", 16, 22)]
