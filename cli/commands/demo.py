"""A first book to look at."""

from keelbook.cli.call import Call, command, locate
from keelbook.cli.printing import heading, say, table
from keelbook.cli.views.sheet import show_sheet
from keelbook.ledger.demo import BRANCH, SHIP, told, write_demo
from keelbook.projections.sheet import Sheet

NEXT_STEPS = {
    f"price {SHIP} speed": "what its speed has cost, and why",
    f"log {SHIP} --all": "all that happened, mistakes too",
    f"trace {SHIP} fire_control_core": "where a stripped part went",
    f"title {SHIP}": "its owners, and the stripping",
    f"show {SHIP} --at 001-1107": "the ship in its customs days",
    f"diff {SHIP} {SHIP}@{BRANCH}": "the what-if beside the truth",
    f"retrofit {SHIP} cargo=+4 --quote": "what a bigger hold would cost",
    f"export {SHIP} --output kestrel.html": "a dossier for the browser",
}


@command("demo")
def demo(call: Call) -> None:
    """Write a new book with years of a ship's life, and show it."""
    book = call.book
    write_demo(book)

    def tour(sheet: Sheet) -> None:
        say(f"Wrote {book.label}.")
        say()
        for paragraph in told(book):
            say(paragraph)
            say()
        show_sheet(sheet)
        heading("Try next")
        if call.location != locate(None):
            say("Give each the same --book.")
        say("In a clone, put `uv run` before each.", "dim")
        table(
            ["=", ""], [(f"keelbook {line}", why) for line, why in NEXT_STEPS.items()], headed=False
        )

    call.emit(book.show(SHIP), tour)
