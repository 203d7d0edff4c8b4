"""How a price was reached."""

from typing import Annotated

from typer import Argument

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.price import LATEST, show_part_price, show_price


@command("price Kestrel speed", players=True)
def price(
    call: Call,
    ship: a.Ship,
    part: Annotated[
        str | None, Argument(help="One part or weapon.", autocompletion=a.complete_parts)
    ] = None,
    at: a.At = None,
) -> None:
    """The bill and what was paid, or one part's arithmetic, from the rule to the credit."""
    book = call.book
    if part is not None:
        call.emit(book.price_part(ship, part, at=at), show_part_price)
        return
    call.emit(
        book.price(ship, at=at),
        lambda trail: show_price(trail, book.price_part(ship, at=at, last=LATEST)),
    )
