"""Work whose cost must grow no faster than its input.

Each case prepares a book for an input of some size, and gives the command to time on it.
"""

from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from keelbook.domain.values.dates import add_days
from keelbook.ledger import Book

START, LATER = "001-1105", "001-1120"


def _in_service(book: Book) -> None:
    book.new("Subject", system="cepheus", template="merchant_trader", owner="Tern", date=START)
    book.commission("Subject", date=START)


def _importing(*rows: str, backdated: bool) -> Callable[[Book, Path, int], list[str]]:
    def prepare(book: Book, folder: Path, size: int) -> list[str]:
        _in_service(book)
        book.finance("Subject", "mortgage")
        if backdated:
            book.retrofit("Subject", "stateroom", date=LATER)
        lines = (
            f"{add_days(START, 5 * n)},Subject,{row},Row {n}\n"
            for n, row in zip(range(1, size + 1), cycle(rows))
        )
        file = folder / f"rows-{size}.csv"
        file.write_text("date,ship,action,part,value,price,note\n" + "".join(lines), "utf-8")
        return ["import", str(file)]

    return prepare


def _account_sheet(*whose: str) -> Callable[[Book, Path, int], list[str]]:
    def prepare(book: Book, folder: Path, size: int) -> list[str]:
        _in_service(book)
        lines = ["Date,Description,Debit,Credit,Balance"]
        for n in range(1, size // 2 + 1):
            lines += [f"{add_days(START, n)},Freight {n},,900,{500 * n + 400}"]
            lines += [f",Fuel,400,,{500 * n}"]
        file = folder / f"accounts-{size}.csv"
        file.write_text("\n".join(lines), "utf-8")
        return ["import", str(file), *whose]

    return prepare


def _many_parts(part: str) -> Callable[[Book, Path, int], list[str]]:
    def prepare(book: Book, _: Path, size: int) -> list[str]:
        _in_service(book)
        return ["retrofit", "Subject", *(part.format(n=n) for n in range(size)), "--json"]

    return prepare


def _early_amend(book: Book, _: Path, size: int) -> list[str]:
    def play(book: Book) -> None:
        _in_service(book)
        early = book.income("Subject", 1_000, "Freight").events[0].number
        for n in range(size // 4):
            date = add_days(START, 5 * n)
            book.income("Subject", 1_000 + n, "Freight", date=date)
            book.note("Subject", f"Crossing {n}", date=date)
            book.retrofit("Subject", "low_berth", date=date)
            book.undo("Subject")
        book.amend(early, price=2_000)

    book.batch(play)
    return ["verify"]


_REFITS = ("add,low_berth,1,", "remove,low_berth,1,")

# Each is timed at its size, and at ten times that.
CASES = {
    "Importing backdated refit rows": (100, _importing(*_REFITS, backdated=True)),
    "Importing backdated income rows": (100, _importing("income,,Freight,Cr900", backdated=True)),
    "Importing `pay` rows": (100, _importing("pay,,,Cr900", backdated=False)),
    "Importing a ship's account sheet": (300, _account_sheet("--name", "Subject")),
    "Importing an owner's account sheet": (300, _account_sheet("--owner", "Tern")),
    "One retrofit of like parts": (200, _many_parts("custom=1xPlaque:0:100")),
    "One retrofit of parts that all differ": (200, _many_parts("custom=1xPlaque {n}:0:1{n}")),
    "`verify` after one early `amend`": (100, _early_amend),
}
