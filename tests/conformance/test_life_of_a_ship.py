"""Everything that the ledger does to a ship, in every system."""

from pathlib import Path

import pytest

from keelbook.conformance.checks import house_rules, parts, refused, total
from keelbook.domain.values.formatting import spoken
from keelbook.ledger import Clash


def state(sheet):
    return parts(sheet), sheet.stats, sheet.budgets, sheet.price, sheet.paid, sheet.pack


def saved(case, rules):
    Path("ours.toml").write_text(house_rules(case, rules), encoding="utf-8")
    return "ours.toml"


@pytest.fixture
def warship(book, case):
    book.new("Warship", system=case.system, template=case.warship, owner="Navy")
    return book.commission("Warship", days=0).sheet


def test_commissioning_pays_the_yard_price_and_ends_free_fitting(book, case, drawn):
    assert (drawn.status, drawn.legal, drawn.paid) == ("yard", True, 0)
    assert book.fit("Ship", case.order).price == drawn.price + case.cost
    result = book.commission("Ship")
    assert result.credits == result.paid == total(result.lines) == drawn.price + case.cost
    assert result.sheet.status == "in service"
    with refused(book, "retrofit"):
        book.fit("Ship", case.order)


def test_a_retrofit_costs_two_and_a_half_times_the_yard_price(book, case, built):
    head = book.head()
    quote = book.retrofit("Ship", case.order, quote=True)
    assert book.head() == head
    result = book.retrofit("Ship", case.order)
    assert result.credits == quote.credits == total(result.lines) == case.cost * 5 // 2
    assert (result.price, result.paid) == (built.price + case.cost, built.paid + result.credits)


def test_the_hull_cannot_be_retrofitted(book, case, built):
    (hull,) = [entry for entry in book.catalogue("Ship") if entry.required]
    now = parts(built)[hull.name]
    others = [option for option in hull.options if option != str(now)]
    other = now * 3 // 2 if hull.kind == "level" else others[-1]
    with refused(book, f"{spoken(hull.name)} is settled at the yard"):
        book.retrofit("Ship", f"{hull.name}={other}")


def test_undo_and_redo_restore_the_sheet(book, case, built):
    refitted = book.retrofit("Ship", case.order).sheet
    assert state(book.undo("Ship").sheet) == state(built) != state(refitted)
    assert state(book.redo("Ship").sheet) == state(refitted)


def test_a_merge_charges_the_net_change_of_a_branch(book, case, built):
    book.branch("Ship", "plan")
    book.fit("Ship@plan", "custom=Folly:0:Cr7,000")
    book.remove("Ship@plan", "custom=Folly")
    planned = book.fit("Ship@plan", case.order).sheet
    assert state(book.show("Ship")) == state(built)
    assert [change.part for change in book.diff("Ship", "Ship@plan").parts] == [case.part]
    merged = book.merge("Ship@plan")
    assert (merged.credits, parts(merged.sheet)) == (case.cost * 5 // 2, parts(planned))


def test_damage_is_mended_for_a_quarter_and_a_wreck_replaced_as_a_retrofit(book, case, drawn):
    book.fit("Ship", case.order)
    whole = book.commission("Ship", days=0).sheet
    (line,) = [line for line in book.price("Ship").lines if line.part == case.part]
    assert book.damage("Ship", case.part).sheet.damaged
    mended = book.repair("Ship")
    assert (mended.credits * 4, mended.sheet.damaged) == (line.amount, ())
    assert book.destroy("Ship", case.part).price == drawn.price
    assert book.store() == []
    replaced = book.repair("Ship")
    assert (replaced.credits, parts(replaced.sheet)) == (case.cost * 5 // 2, parts(whole))


def test_a_legal_sale_strips_the_ship_and_records_every_change(book, case, warship):
    sale = book.transfer("Warship", to="Verge Salvage", tier="civilian", price="MCr1")
    changed = {key for key, value in parts(warship).items() if parts(sale.sheet).get(key) != value}
    assert case.restricted in changed <= {change.part for change in sale.stripped}
    assert (sale.paid, sale.sheet.owner) == (warship.paid, "Verge Salvage")
    assert sale.price < warship.price
    assert book.inspect("Warship").findings == ()
    assert {item.keeper for item in book.store()} == {"Navy"}
    assert state(book.undo("Warship").sheet) == state(warship)
    assert book.store() == []


def test_an_inspection_finds_an_unstripped_sale(book, case, warship):
    sale = book.transfer("Warship", to="Verge Salvage", tier="civilian", unstripped=True)
    assert (sale.stripped, parts(sale.sheet)) == ((), parts(warship))
    findings = " ".join(book.inspect("Warship").findings).casefold()
    assert all(word in findings for word in spoken(case.restricted).casefold().split())


def test_a_stored_part_goes_into_one_other_ship_for_the_labour(book, case, built):
    book.clone("Ship", "Sister")
    book.commission("Sister", days=0)
    book.retrofit("Ship", case.order)
    removal = book.remove("Ship", case.part)
    (item,) = removal.stored
    assert (removal.credits, removal.price) == (0, built.price)
    fitted = book.retrofit("Sister", from_store=item.item)
    assert (fitted.credits, fitted.price) == (case.cost * 3 // 2, built.price + case.cost)
    with refused(book, "fitted to Sister", Clash):
        book.retrofit("Ship", from_store=item.item)
    with refused(book, item.item, Clash):
        book.undo("Ship")


def test_the_price_trail_sums_and_every_view_agrees(book, case, built):
    book.retrofit("Ship", case.order, price=case.cost * 2)
    trail, sheet, (entry,) = book.price("Ship"), book.show("Ship"), book.fleet()
    assert (
        total(trail.lines) == trail.price == sheet.price == entry.price == built.price + case.cost
    )
    assert total(trail.payments) == trail.paid == sheet.paid == built.price + case.cost * 2
    assert (trail.day_one, trail.retrofit_premium) == (case.cost, case.cost)
    assert book.query("SELECT sum(credits) AS paid FROM spending").rows == ({"paid": sheet.paid},)


def test_a_custom_part_and_a_house_part_add_their_price_and_are_marked(book, case, drawn):
    book.adopt("Ship", saved(case, 'parts.smelter = { size = 0.5, cost = "Cr90,000" }'))
    sheet = book.fit("Ship", "smelter", "custom=Shrine:0.5:Cr4,000").sheet
    assert sheet.price == drawn.price + 94_000
    assert "custom#1" in sheet.house_figures
    assert any(figure.startswith("parts.smelter") for figure in sheet.house_figures)
    origins = {line.part: line.origin for line in book.price("Ship").lines}
    assert origins["smelter"] == origins["custom#1"] == "house"
    book.commission("Ship", days=0)
    assert book.retrofit("Ship", "custom=Pennant:0:Cr100").credits == 250


def test_adopting_house_rules_reprices_the_ship_and_leaves_what_was_paid(book, case, built):
    refitted = book.retrofit("Ship", case.order).sheet
    adopted = book.adopt("Ship", saved(case, case.dearer)).sheet
    assert (adopted.price, adopted.paid) == (built.price + case.dearer_cost, refitted.paid)
    assert state(book.undo("Ship").sheet) == state(refitted)
    assert state(book.redo("Ship").sheet) == state(adopted)
    assert state(book.adopt("Ship", None).sheet) == state(refitted)


def test_monthly_costs_sum_and_gain_a_loans_instalment(book, case, built):
    costs = book.costs("Ship")
    assert costs.total == total(costs.lines) > 0
    book.finance("Ship", "mortgage")
    assert book.costs("Ship").total == costs.total + costs.offers["mortgage"].monthly
