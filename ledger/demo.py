"""Seven years of one ship's life, written through the same methods as any other book."""

from keelbook.domain.amounts import credits
from keelbook.domain.errors import Option, Refusal
from keelbook.domain.pricing.charge import spent
from keelbook.domain.values.formatting import listed, said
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

    book.batch(story, one_act=False)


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


def told(book: Book) -> list[str]:
    """The story in paragraphs, with every figure read back from the book."""
    built, faster, screens = book.price_part(SHIP).charges
    first, sale = book.title(SHIP)[0], book.title(SHIP)[-1]
    (speed,) = faster.workings
    stored, plan = book.store(), book.branches(SHIP)[-1].merge
    assert plan is not None
    kept = listed(said(item.part, item.value) for item in stored)
    return [
        f"{SHIP} was built for {first.owner}, as a military hull, and delivered on {built.date}"
        f" for {spent(built.amount, built.points)}.",
        f"The smugglers got faster, so on {faster.date} it was refitted for one more step of"
        f" speed. In the yard that would have cost {spent(speed.at_the_yard, speed.yard_points)}."
        f" A refit takes twice the points, {faster.points}, and the bill was:\n"
        f"  {speed.arithmetic}",
        f"A bigger hold was entered by mistake, and undone. Screens followed on {screens.date},"
        f" for {spent(screens.amount, screens.points)}.",
        f"On {sale.date} it was sold to {sale.owner} for {credits(sale.price or 0)}. A civilian"
        f" may not own a warship, so it was stripped: {listed(c.said for c in sale.stripped)}.",
        f"What came out in one piece went to the store of {stored[0].keeper}, and is there"
        f" still: {kept}.",
        f"Its new pilot wants it faster again. That plan is the branch {BRANCH}, and would cost"
        f" {spent(plan.credits, plan.points)}.",
    ]
