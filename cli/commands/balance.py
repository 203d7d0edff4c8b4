"""What each owner has and owes."""

from typing import Annotated

from typer import Argument

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.balances import show_balances


@command("balance Tern --at 365-1106", players=True)
def balance(
    call: Call,
    owner: Annotated[str | None, Argument(help="By default, every owner.")] = None,
    at: a.At = None,
) -> None:
    """Cash, unpaid bills, loans, the ships' value and net worth."""
    call.emit(call.book.balance(owner, at=at), show_balances)
