"""How the frozen files beside this one were written. They are never written again."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from keelbook.ledger import Book
from keelbook.projections.json_form import dumps

HERE = Path(__file__).parent
GAME = HERE.parents[2] / "examples" / "games" / "deep-lanes.toml"
# A warship's template, and something to add to it.
SHIPS = {
    "points": ("shoiyan_picket", "cargo=+1"),
    "cepheus": ("corvette", "low_berth=+2"),
    "modular": ("mercenary_cruiser", "cargo_hold=+1"),
    "bands": ("line_warship", "armour=standard"),
    "hybrid": ("line_battleship", "low_berth=+2"),
    "freeform": (None, "custom=Mast:0:500"),
}


def live(book, system):
    template, part = SHIPS[system]
    ship = system.capitalize()
    hull = () if template else ("hull=tramp",)
    book.new(ship, *hull, system=system, template=template, owner="Navy", date="001-1105")
    book.commission(ship, date="010-1105")
    book.finance(ship)
    book.stake(ship, "Navy=3", "Guild=1")
    book.hire(ship, "Pilot", post="pilot", salary=7_000)
    book.retrofit(ship, part, date="100-1105")
    book.branch(ship, "plan")
    book.fit(f"{ship}@plan", "custom=Galley:0:2000", "custom=Shrine:0:1000")
    book.merge(f"{ship}@plan", date="001-1106")
    book.damage(ship, "custom=Galley", date="200-1106")
    book.destroy(ship, "custom=Shrine")
    book.repair(ship)
    (bell,) = book.retrofit(ship, "custom=Bell:0:40", spare=True).stored
    book.sell(bell.item, price=30, to="Chandlers")
    book.note(ship, "The cook informs.", secret=True)
    book.reveal(book.retrofit(ship, "custom=Cache:0:900", secret=True).events[-1].number)
    book.payout(ship, 4_000)
    book.dismiss(ship, "Pilot")
    book.pay(ship, settle=True)


def write():
    with TemporaryDirectory() as folder, Book(Path(folder, "a.keelbook"), author="referee") as book:
        book.use_rules("freeform", GAME, date="001-1105")
        book.deposit("Guild", 90_000)
        book.withdraw("Guild", 10_000, to="Brokers")
        for system in SHIPS:
            live(book, system)
        book.damage("Cepheus", roll=21, seed=3)
        book.retrofit("Hybrid", "sand_canister=+2")
        book.use("Hybrid", "sand_canister")
        book.transfer("Points", to="Tern", tier="civilian", price="2M", date="001-1108")
        book.rename_owner("Tern", "Tern Freight")
        book.backup(Path(folder, "b.keelbook"))
        with Book(Path(folder, "b.keelbook"), author="second referee") as other:
            other.note("Bands", "Written in the other copy.")
        book.note("Modular", "Written in this copy.")
        book.pull(Path(folder, "b.keelbook"))
        book.backup(Path(folder, "frozen.keelbook"))
        expected = {
            "head": book.head()[1],
            "sheets": {ref: book.show(ref) for ref in book.ships(branches=True)},
            "balances": book.balance(),
            "store": book.store(),
        }
        for name, content in {
            "book.keelbook": Path(folder, "frozen.keelbook").read_bytes(),
            "dump.jsonl": "".join(book.dump()).encode(),
            "expected.json": dumps(expected).encode(),
        }.items():
            (HERE / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    write()
