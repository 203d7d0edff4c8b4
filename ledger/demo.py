"""Seven years of one ship's life, written through the same methods as any other book."""

from keelbook.domain.errors import Option, Refusal
from keelbook.ledger.book import Book

SHIP = "Kestrel"
BRANCH = "runner"


def write_demo(book: Book) -> None:
    """Fill a book that does not exist yet."""
    taken = Refusal(
        f"{book.label} already exists, and the demo never overwrites a book.",
        "Name a new one with ",
        Option("location", "demo.keelbook"),
        ".",
    )
    if book.exists():
        raise taken

    def story(book: Book) -> None:
        if book.head()[0]:
            raise taken
        _build(book)
        _serve(book)
        _sell_on(book)

    book.batch(story)


def _build(book: Book) -> None:
    hull = ("scale=4", "tier=military", "builder=kharos")
    book.new(SHIP, *hull, system="points", owner="Verge Customs", date="001-1105", author="referee")
    parts = "speed=4 handling=-1 armour=4 hardpoints=6 hull_points=20 cargo=6 sensors=military"
    book.fit(SHIP, *parts.split(), "slipstream_drive", date="012-1105", author="referee")
    book.fit(SHIP, "mount=heavy", "mount=standard", "weapon=heavy", author="gunner")
    book.commission(SHIP, date="030-1105", yard="Kharos Slip 4", author="referee")


def _serve(book: Book) -> None:
    book.retrofit(
        SHIP, "speed=+1", date="140-1106", note="The smugglers got faster.", author="engineer"
    )
    book.note(SHIP, "Ran down an ore barge with a false hold.", date="302-1106", author="referee")
    book.retrofit(SHIP, "cargo=+12", date="055-1108", author="engineer")
    book.undo(SHIP, note="That order was for another ship.", author="referee")
    book.retrofit(
        SHIP,
        "deflection_fore=1",
        "heat_dissipation=+1",
        date="061-1108",
        note="Screens, after a close call.",
        author="engineer",
    )


def _sell_on(book: Book) -> None:
    book.transfer(
        SHIP,
        to="Tern Freight",
        tier="civilian",
        price="Cr410,000",
        date="090-1110",
        note="Sold as surplus.",
        author="referee",
    )
    book.branch(SHIP, BRANCH, date="200-1111", note="What if it were fast?", author="pilot")
    book.fit(f"{SHIP}@{BRANCH}", "speed=+1", "handling=+1", date="200-1111", author="pilot")
