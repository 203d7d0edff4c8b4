"""`fleet`, apart from the other questions because it needs no events or rules."""

from typing import Annotated

from typer import Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views import lists


@command("fleet --at 100-1107", players=True)
def fleet(
    call: Call,
    at: a.At = None,
    owner: Annotated[str | None, Option(help="Only this owner's.")] = None,
) -> None:
    """Every ship in the book, who is laid up or in arrears, and the totals."""
    call.emit(call.book.fleet(at=at, owner=owner), lists.show_fleet)
