"""How the frozen files beside this one were written. They are never written again."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from keelbook.ledger import Book
from keelbook.projections.json_form import dumps

HERE = Path(__file__).parent
# A warship's template, and something to add to it.
SHIPS = {
    "points": ("shoiyan_picket", "cargo=+1"),
    "cepheus": ("corvette", "low_berth=+2"),
    "modular": ("mercenary_cruiser", "cargo_hold=+1"),
    "bands": ("line_warship", "armour=standard"),
    "hybrid": ("line_battleship", "low_berth=+2"),
}


def last(outcome):
    return outcome.events[-1].number


def live(book, system, rules):
    template, part = SHIPS[system]
    ship = system.capitalize()
    book.new(ship, system=system, template=template, owner="Navy", date="001-1105")
    book.fit(ship, "custom=Shrine:0:1000", "custom=Mast:0:500")
    book.remove(ship, "custom=Mast")
    book.commission(ship, date="010-1105", yard="Slip 4", place="Highport")
    book.tag(ship, "as built")
    book.finance(ship)
    book.retrofit(ship, part, date="100-1106", price="1M", note="Žár & <friends>")
    book.undo(ship)
    book.redo(ship)
    book.amend(last(book.income(ship, 9_000, "Prize money")), price=8_000, why="A recount")
    book.revert(last(book.expense(ship, 700, "Fuel")))
    book.pay(ship, 5_000)
    book.branch(ship, "plan")
    book.fit(f"{ship}@plan", "custom=Galley:0:2000")
    book.merge(f"{ship}@plan", date="001-1107")
    book.rename_branch(f"{ship}@plan", "galley")
    book.close_branch(f"{ship}@galley")
    book.reopen_branch(f"{ship}@galley")
    book.damage(ship, "custom=Galley", date="200-1107")
    book.destroy(ship, "custom=Shrine")
    book.repair(ship)
    shrine, galley = book.remove(ship, "custom=all").stored
    book.retrofit(ship, from_store=shrine.item)
    book.sell(galley.item, price=300, to="Chandlers")
    book.retrofit(ship, "custom=Bell:0:40", date="300-1106", backdate=True, salvaged=True)
    book.adopt(ship, rules)
    book.note(ship, "Paid off.", date="001-1110")
    book.retire(ship)
    book.commission(ship)
    book.transfer(ship, to="Tern Freight", tier="civilian", price="2M", date="001-1111")
    book.clone(ship, f"{ship} II", at="as built")
    excess = "weapon=40x8D" if system == "bands" else "custom=Ballast:99999:0"
    overloaded = book.fit(f"{ship} II", excess).sheet
    waiver = {"waive": [breach.rule for breach in overloaded.violations], "note": "As found"}
    book.acquire(f"{ship} II", price="1M", condition="worn", age=9, seller="Brokers", **waiver)
    book.rename(f"{ship} II", f"{ship} Wreck")
    book.lose(f"{ship} Wreck")
    book.scrap(f"{ship} Wreck", price=100)


def write():
    with TemporaryDirectory() as folder, Book(HERE / "book.keelbook", author="referee") as book:
        rules = Path(folder, "rules.toml")
        rules.write_text("[retrofit]\ncredits = 3\n", encoding="utf-8")
        for system in SHIPS:
            live(book, system, rules)
        for system in ("bands", "modular"):
            book.roll(f"Rolled {system}", system=system, seed=1)
        book.new("Yacht", template="type_y_yacht")
        book.commission("Yacht", waive="slots_exceeded", note="As printed")
        book.new("Sparrow's Due", template="sparrows_due")
        book.new("Model 20", template="model_20", system="points")
        book.fit("Model 20", "acquisition=licensed")
        sheets = {ref: book.show(ref) for ref in book.ships(branches=True)}
        expected = {"head": book.head()[1], "sheets": json.loads(dumps(sheets))}
        (HERE / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", "utf-8")
        (HERE / "dump.jsonl").write_text("".join(book.dump()), "utf-8", newline="")


if __name__ == "__main__":
    write()
