"""A first book to look at, and what there is to build with."""

from typing import Annotated

from typer import Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command, locate
from keelbook.cli.printing import heading, say, table
from keelbook.cli.views.sheet import show_sheet
from keelbook.cli.views.start import show_parts, show_templates
from keelbook.ledger.demo import BRANCH, SHIP, told, write_demo
from keelbook.projections.sheet import Sheet

app = Typer()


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


@command(app, "demo")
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


# `new` and `roll` take the system as an option, so people will try that here too.
_Named = Annotated[str | None, Option("--system", hidden=True)]


@command(app, "parts cepheus turret")
def parts(
    call: Call,
    system: a.OneSystem,
    words: a.Words = None,
    rules: a.Rules = None,
) -> None:
    """A system's catalogue: how to write each part, its size, its cost and their origin."""
    entries = call.book.offer(system, rules, matching=words or ()).parts
    call.emit(entries, lambda found: show_parts(found, in_full=bool(words)))


@command(app, "templates cepheus")
def templates(call: Call, system: a.AnySystem = None, named: _Named = None) -> None:
    """The built-in ships, with their prices and where their printed figures differ."""
    call.emit(call.book.offered_templates(system or named), show_templates)
