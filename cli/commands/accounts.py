"""What a ship costs to run, has cost, and is worth."""

from functools import partial
from typing import Annotated

from typer import Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.accounts import show_costs, show_statement, show_value


@command("costs Beagle", players=True)
def costs(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """The monthly bill: upkeep, crew and any loan."""
    call.emit(call.book.costs(ship, at=at), show_costs)


@command("statement Beagle --from 001-1106 --to 365-1106", players=True)
def statement(
    call: Call,
    ship: a.Ship,
    since: Annotated[str | None, Option("--from", help="The first day.")] = None,
    until: Annotated[str | None, Option("--to", help="The last. By default, the latest.")] = None,
    itemised: Annotated[bool, Option("--all", help="List every entry.")] = False,
    at: a.At = None,
) -> None:
    """What was due, paid and owed, by owner, and the total cost of ownership."""
    result = call.book.statement(ship, since=since, until=until, at=at)
    call.emit(result, partial(show_statement, itemised=itemised))


@command("value Beagle", players=True)
def value(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """What a ship would fetch, what is owed on it, and each holder's equity."""
    call.emit(call.book.value(ship, at=at), show_value)
