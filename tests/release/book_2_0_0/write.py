"""How the frozen files beside this one were written. They are never written again."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from keelbook.ledger import Book
from keelbook.projections.json_form import dumps

HERE = Path(__file__).parent
SHEET = "Date,Description,Debit,Credit\n{},Charter,,9000\n,Berthing,400,\n"


def trade(book):
    book.use_rules("cepheus", settings="retrofit.terms=graded", date="001-1105")
    for owner, purse in (("Tern", "5M"), ("Auk", "30M"), ("Ana", 1_000)):
        book.deposit(owner, purse, "Mustering out")
    book.acquire("Beagle", template="merchant_trader", price="20M", owner="Tern", seller="Auk")
    book.acquire("Gig", template="launch", system="cepheus", price="4M", owner="Tern")
    signing = book.finance("Beagle", down="4M", lender="Auk").events[0].number
    book.amend(signing, price="8M")
    book.finance("Beagle", price=100_000, months=12, rate="7.5", lender="Yard")
    book.stake("Tern", "Ana=3", "Bren=2")
    book.hire("Beagle", "Ana", post="pilot", salary=7_000, date="005-1105")
    book.hire("Beagle", "Ana", post="navigator")
    book.expense("Beagle", 12_000, "Insurance", every="year")
    book.load("Beagle", "Textiles", 40, price=120_000)
    book.load("Beagle", "Mail", "2.5")
    book.today("+6w")
    book.damage("Beagle", "hold", "hull=2", seed=1)
    book.repair("Beagle", "hull", hits=1)
    book.unload("Beagle", "Textiles", 10, price=45_000)
    book.income("Beagle", 60_000, "Passengers", category="fares")
    book.expense("Beagle", 500, "Bribe", category="bribes", secret=True)
    book.withdraw("Tern", 300, "Dinner", category="meals")
    book.pay("Beagle", towards="wages")
    book.pay("Beagle", "1M", principal=True, loan=1)
    book.payout("Tern", 10_000)
    book.import_text(SHEET.format("044-1105"), name="Beagle")
    book.undo()
    book.redo()
    book.rename_owner("Ana", "Anna")


def refit_and_sell(book):
    book.retrofit("Beagle", "stateroom=+1", date="100-1105")
    book.branch("Beagle", "plan")
    book.fit("Beagle@plan", "low_berth=+2")
    book.merge("Beagle@plan")
    book.remove("Beagle", "stateroom=2")
    book.retrofit("Beagle", "missile=12", spare=True)
    book.new("Kestrel", template="shoiyan_picket", system="points", owner="Auk")
    book.commission("Kestrel", price="1M", days=0)
    book.transfer("Kestrel", to="Tern", tier="civilian", price="2M", date="200-1105")
    book.transfer("Beagle", to="Auk", price="25M", settle=True, crew_to="Gig", date="215-1105")
    book.scrap("Kestrel", price=5_000, date="001-1106")


def write():
    with TemporaryDirectory() as folder, Book(Path(folder, "a.keelbook"), author="referee") as book:
        trade(book)
        refit_and_sell(book)
        book.backup(Path(folder, "b.keelbook"))
        with Book(Path(folder, "b.keelbook"), author="second referee") as other:
            for copy, ship in ((book, "Beagle"), (other, "Gig")):
                copy.import_text(SHEET.format("002-1106"), name="Beagle")
                copy.note(ship, "Written in one copy.")
        book.pull(Path(folder, "b.keelbook"))
        book.backup(Path(folder, "frozen.keelbook"))
        expected = {
            "head": book.head()[1],
            "sheets": {ref: book.show(ref) for ref in book.ships(branches=True)},
            "balances": book.balance(),
            "store": book.store(),
            "cash": [(each.date, each.amount) for each in book.statement("Tern").entries],
        }
        for name, content in {
            "book.keelbook": Path(folder, "frozen.keelbook").read_bytes(),
            "dump.jsonl": "".join(book.dump()).encode(),
            "expected.json": dumps(expected).encode(),
        }.items():
            (HERE / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    write()
