"""Joining two copies of a book."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli.call import Call, command
from keelbook.cli.printing import say
from keelbook.domain.values.formatting import many
from keelbook.ledger.api.pulling import Pulled


@command("pull laptop.keelbook")
def pull(
    call: Call,
    other: Annotated[str, Argument(help="Another copy of this book, or its dump.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Check it, and write nothing.")] = False,
) -> None:
    """Bring in what was written in another copy of the book."""
    call.emit(call.book.pull(other, dry_run=dry_run), _show)


def _show(pulled: Pulled) -> None:
    if not pulled.events:
        say(f"{pulled.origin} has nothing new.")
        return
    events = many(pulled.events, "event")
    ships = f", for {', '.join(pulled.ships)}" if pulled.ships else ""
    if not pulled.recorded:
        say(f"{pulled.origin} has {events} to pull{ships}. Nothing was written.")
        return
    say(f"Pulled {events} from {pulled.origin}{ships}.")
    say(
        "The two copies are now the same."
        if pulled.identical
        else f"If {pulled.origin} lacks work that was done here, pull this copy into it too."
    )
    print(f"Head hash: {pulled.head}")
