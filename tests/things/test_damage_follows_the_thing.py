import pytest

from ships import STATEROOM, parts, refused


def test_a_drive_that_was_replaced_is_not_put_back(book, trader):
    book.destroy("B", "jump_drive")
    assert book.retrofit("B", "jump_drive=B", "power_plant=B").sheet.destroyed == ()
    book.damage("B", "stateroom")
    repair = book.repair("B")
    assert (repair.credits, parts(repair.sheet)["jump_drive"]) == (STATEROOM // 4, "B")


def test_undoing_the_replacement_brings_the_wreck_back(book, trader):
    book.destroy("B", "jump_drive")
    book.retrofit("B", "jump_drive=B", "power_plant=B")
    assert book.undo("B").sheet.destroyed == ("jump_drive=A",)


def test_any_turret_makes_good_the_loss_of_one(book, used):
    used("C", "corvette")
    book.destroy("C", "turret#1")
    book.retrofit("C", "turret=single:sandcaster")
    with refused(book, "Nothing aboard"):
        book.repair("C")


def test_a_better_module_makes_good_the_loss_of_its_kind(book, used):
    used("F", "free_trader")
    book.destroy("F", "m_drive_basic")
    book.branch("F", "w")
    assert book.fit("F@w", "m_drive_enhanced").sheet.destroyed == ()


def test_a_galley_is_no_answer_to_the_loss_of_a_shrine(book, trader):
    book.retrofit("B", "custom=Shrine:1:1000")
    book.destroy("B", "custom=Shrine")
    assert book.retrofit("B", "custom=Galley:1:500").sheet.destroyed == ("custom=Shrine:1:1000",)


def test_thinned_armour_stays_damaged(book, used):
    used("M", "system_monitor")
    book.damage("M", "armour")
    assert [each.part for each in book.retrofit("M", "armour=8").sheet.damage] == ["armour"]
    assert book.repair("M").credits > 0


def test_two_spellings_of_a_change_leave_the_same_damage(book, used):
    sheets = []
    for name, order in (("K", "cargo=13"), ("L", "cargo=+1")):
        used(name, "kharos_freighter")
        book.damage(name, "cargo")
        sheets.append(book.retrofit(name, order).sheet)
    assert [str(each) for each in sheets[0].damage] == ["cargo: 12 of 13 damaged"]
    assert sheets[0].damage == sheets[1].damage


def test_one_damaged_room_is_one_after_a_spell_in_store(book, trader):
    book.damage("B", "stateroom")
    (item,) = book.remove("B", "stateroom").stored
    book.retrofit("B", from_store=item.item)
    assert book.repair("B", quote=True).credits == STATEROOM // 4


def test_a_destroyed_core_leaves_none(book, used):
    used("K", "kharos_freighter")
    wrecked = book.destroy("K", "ai_core").sheet
    assert (wrecked.stats["ai_core"], wrecked.destroyed) == ("none", ("ai_core=basic",))
    assert book.repair("K").sheet.stats["ai_core"] == "basic"


@pytest.mark.parametrize("verb", ["damage", "destroy"])
def test_a_drawback_is_no_thing_aboard(book, used, verb):
    used("S", "sparrows_due")
    with refused(book, "no thing aboard"):
        getattr(book, verb)("S", "sluggish")
    assert book.remove("S", "sluggish").stored == ()


def test_a_turret_stays_damaged_when_it_loses_a_weapon(book, used):
    used("A", "merchant_trader", "turret=triple:particle_beam,sandcaster")
    book.damage("A", "turret#1")
    assert book.destroy("A", "sandcaster").sheet.damaged == ("turret#1",)
    book.undo("A")
    assert book.remove("A", "sandcaster").stored[0].damaged
    assert book.repair("A", quote=True).credits == (1_000_000 + 4_000_000) // 4


def test_a_few_of_many_are_damaged(book, used):
    used("D", "dreadnought")
    (damage,) = book.damage("D", "low_berth=3").sheet.damage
    assert (damage.part, damage.count, damage.hits, damage.of) == ("low_berth", 3, 1, 223)
    for format in ("html", "markdown"):
        assert "3 of 223 damaged" in book.export("D", format)
    with refused(book, "223"):
        book.damage("D", "low_berth=224")


def test_hull_points_are_lost_by_the_number(book, trader):
    assert book.damage("B", "hull=2").sheet.stats["hull_points"] == 200 // 50 - 2
