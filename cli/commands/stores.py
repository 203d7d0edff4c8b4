"""Stores."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli.call import Call, command
from keelbook.cli.views.lists import show_store
from keelbook.cli.views.outcome import show_brief


@command('store "Tern Freight" --all', players=True)
def store(
    call: Call,
    keeper: Annotated[str | None, Argument(help="Whose. By default, everyone's.")] = None,
    gone: Annotated[bool, Option("--all", help="Add those since sold or fitted.")] = False,
) -> None:
    """Removed, stripped and spare parts, and who keeps them."""
    call.emit(call.book.store(keeper, gone=gone), show_store)


@command("sell 57-1:4 --price Cr40,000", "stamped")
def sell(
    call: Call,
    item: Annotated[str, Argument(help="An item's number in `store`. Add :N for N of a lot.")],
    price: Annotated[str | None, Option(metavar="CREDITS", help="Leave it out for a gift.")] = None,
    to: Annotated[str, Option(help="The buyer. An owner in the book keeps it in store.")] = "",
) -> None:
    """Sell or give a part from a store."""
    call.emit(call.book.sell(item, price=price, to=to, **call.stamped), show_brief)
