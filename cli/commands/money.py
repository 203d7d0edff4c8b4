"""Running costs, loans, payments, income, expenses and stores."""

from functools import partial
from typing import Annotated

from typer import Argument, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.money import show_costs, show_statement, show_store, show_value
from keelbook.cli.views.outcome import show_brief

app = Typer()


@command(app, "costs Beagle", players=True)
def costs(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """The monthly bill: upkeep, crew and any loan."""
    call.emit(call.book.costs(ship, at=at), show_costs)


@command(app, "statement Beagle --from 001-1106 --to 365-1106", players=True)
def statement(
    call: Call,
    ship: a.Ship,
    since: Annotated[str | None, Option("--from", help="The first day.")] = None,
    until: Annotated[str | None, Option("--to", help="The last. By default, today.")] = None,
    itemised: Annotated[bool, Option("--all", help="List every entry.")] = False,
    at: a.At = None,
) -> None:
    """What was due, paid and owed, by owner, and the total cost of ownership."""
    result = call.book.statement(ship, since=since, until=until, at=at)
    call.emit(result, partial(show_statement, itemised=itemised))


@command(app, "value Beagle", players=True)
def value(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """What a ship would fetch, what is owed on it, and each holder's equity."""
    call.emit(call.book.value(ship, at=at), show_value)


@command(app, "finance Beagle mortgage --shares 2", "stamped")
def finance(
    call: Call,
    ship: a.Ship,
    model: Annotated[str, Argument(help="One of those that `costs` lists.")] = "mortgage",
    price: Annotated[
        str | None, Option(metavar="CREDITS", help="The sum, if not what the owner paid.")
    ] = None,
    down: Annotated[str | None, Option(metavar="CREDITS", help="Paid at signing.")] = None,
    shares: Annotated[int, Option(help="Ship shares put towards it.")] = 0,
    lender: Annotated[str, Option(help="Who lends it.")] = "",
    additional: Annotated[bool, Option("--additional", help="Keep the loans that it has.")] = False,
    quote: a.Quote = False,
) -> None:
    """Take a mortgage, or another of the pack's funding models."""
    result = call.book.finance(
        ship,
        model,
        price=price,
        down=down,
        shares=shares,
        lender=lender,
        additional=additional,
        quote=quote,
        **call.stamped,
    )
    call.emit(result, show_brief)


@command(app, "pay Beagle --date 001-1107", "maybe_secret")
def pay(
    call: Call,
    ship: a.Ship,
    amount: Annotated[str | None, Argument(help="By default, all that is owed.")] = None,
    by: Annotated[str | None, Option(help="A former owner, settling old bills.")] = None,
    settle: Annotated[bool, Option("--settle", help="Pay off the loans as well.")] = False,
    loan: Annotated[int | None, Option(metavar="N", help="Only this one. See `costs`.")] = None,
) -> None:
    """Pay towards the monthly bills, or settle a loan early."""
    call.emit(
        call.book.pay(ship, amount, by=by, settle=settle, loan=loan, **call.maybe_secret),
        show_brief,
    )


@command(app, 'income Beagle Cr82,000 "Freight"', "maybe_secret")
def income(call: Call, ship: a.Ship, amount: a.Amount, label: a.Label = "") -> None:
    """Record what a ship earned."""
    call.emit(call.book.income(ship, amount, label, **call.maybe_secret), show_brief)


@command(app, 'expense Beagle Cr11,000 "Fuel"', "maybe_secret")
def expense(call: Call, ship: a.Ship, amount: a.Amount, label: a.Label = "") -> None:
    """Record something paid on the spot."""
    call.emit(call.book.expense(ship, amount, label, **call.maybe_secret), show_brief)


@command(app, 'store "Tern Freight" --all', players=True)
def store(
    call: Call,
    keeper: Annotated[str | None, Argument(help="Whose. By default, everyone's.")] = None,
    gone: Annotated[bool, Option("--all", help="Add those since sold or fitted.")] = False,
) -> None:
    """Removed, stripped and spare parts, and who keeps them."""
    call.emit(call.book.store(keeper, gone=gone), show_store)


@command(app, "sell 57-1:4 --price Cr40,000", "stamped")
def sell(
    call: Call,
    item: Annotated[str, Argument(help="An item's number in `store`. Add :N for N of a lot.")],
    price: Annotated[str | None, Option(metavar="CREDITS", help="Leave it out for a gift.")] = None,
    to: Annotated[str, Option(help="The buyer. An owner in the book keeps it in store.")] = "",
) -> None:
    """Sell or give a part from a store."""
    call.emit(call.book.sell(item, price=price, to=to, **call.stamped), show_brief)
