"""Running costs, loans, payments, income, expenses, cargo and stores."""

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


@command(app, "statement Tern --from 001-1106 --to 365-1106", players=True)
def statement(
    call: Call,
    ship: a.ShipOrOwner,
    since: Annotated[str | None, Option("--from", metavar="DATE", help="The first day.")] = None,
    until: Annotated[
        str | None, Option("--to", metavar="DATE", help="The last. By default, today.")
    ] = None,
    itemised: Annotated[
        bool, Option("--detail", "--all", help="List a ship's every entry.")
    ] = False,
    at: a.At = None,
    owner: a.IsOwner = False,
) -> None:
    """An owner's cash book, or a ship's bills, payments and profit."""
    result = call.book.statement(ship, since=since, until=until, at=at, owner=owner)
    call.emit(result, partial(show_statement, itemised=itemised))


@command(app, "value Beagle", players=True)
def value(call: Call, ship: a.ShipOrOwner, at: a.At = None, owner: a.IsOwner = False) -> None:
    """What a ship or a company is worth, what it owes, and each holder's part."""
    call.emit(call.book.value(ship, at=at, owner=owner), show_value)


@command(app, "finance Beagle mortgage --shares 2", "stamped")
def finance(
    call: Call,
    ship: a.Ship,
    model: Annotated[
        str | None, Argument(help="One that `costs` lists. By default, mortgage.")
    ] = None,
    price: Annotated[
        str | None, Option(metavar="CREDITS", help="The sum, if not what the owner paid.")
    ] = None,
    down: Annotated[str | None, Option(metavar="CREDITS", help="Paid at signing.")] = None,
    months: Annotated[int | None, Option(metavar="N", help="The term of a plain loan.")] = None,
    rate: Annotated[str | None, Option(metavar="PERCENT", help="Its yearly interest.")] = None,
    shares: Annotated[int, Option(help="Ship shares put towards it.")] = 0,
    lender: Annotated[str, Option(help="Who lends it.")] = "",
    additional: Annotated[bool, Option("--additional", help="Keep the loans that it has.")] = False,
    quote: a.Quote = False,
) -> None:
    """Take a mortgage or other funding, or with --months a plain loan."""
    result = call.book.finance(
        ship,
        model,
        price=price,
        down=down,
        months=months,
        rate=rate,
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
    by: Annotated[
        str | None, Option(metavar="OWNER", help="A former owner, settling old bills.")
    ] = None,
    towards: Annotated[
        str | None, Option("--for", metavar="WHAT", help="wages, upkeep, loan, or one creditor.")
    ] = None,
    principal: Annotated[bool, Option("--principal", help="Take the sum off a loan.")] = False,
    settle: Annotated[bool, Option("--settle", help="Pay off the loans as well.")] = False,
    loan: Annotated[int | None, Option(metavar="N", help="Only this one. See `costs`.")] = None,
) -> None:
    """Pay towards the bills, or pay off a loan or part of one."""
    call.emit(
        call.book.pay(
            ship,
            amount,
            by=by,
            towards=towards,
            settle=settle,
            principal=principal,
            loan=loan,
            **call.maybe_secret,
        ),
        show_brief,
    )


@command(app, 'income Beagle Cr82,000 "Six passengers" --category fares', "maybe_secret")
def income(
    call: Call, ship: a.Ship, amount: a.Amount, label: a.Label = "", category: a.Category = ""
) -> None:
    """Record what a ship earned."""
    result = call.book.income(ship, amount, label, category=category, **call.maybe_secret)
    call.emit(result, show_brief)


@command(app, 'expense Beagle Cr11,000 "Fuel"', "maybe_secret")
def expense(
    call: Call,
    ship: a.Ship,
    amount: a.Amount,
    label: a.Label = "",
    category: a.Category = "",
    every: Annotated[
        str | None, Option(metavar="month|year", help="A regular bill. An amount of 0 ends it.")
    ] = None,
) -> None:
    """Record something paid on the spot, or a regular bill of your own."""
    result = call.book.expense(
        ship, amount, label, category=category, every=every, **call.maybe_secret
    )
    call.emit(result, show_brief)


Cargo = Annotated[str, Argument(help="What the lot is called.")]
WholePrice = Annotated[str | None, Option(metavar="CREDITS", help="For all those tons.")]


@command(app, "load Beagle Textiles 20 --price Cr60,000", "maybe_secret")
def load(
    call: Call,
    ship: a.Ship,
    name: Cargo,
    tons: Annotated[str, Argument(help="How many tons.")],
    price: WholePrice = None,
) -> None:
    """Take cargo aboard. Freight has no price."""
    call.emit(call.book.load(ship, name, tons, price=price, **call.maybe_secret), show_brief)


@command(app, "unload Beagle Textiles --price Cr75,000", "maybe_secret")
def unload(
    call: Call,
    ship: a.Ship,
    name: Cargo,
    tons: Annotated[str | None, Argument(help="By default, the whole lot.")] = None,
    price: WholePrice = None,
) -> None:
    """Sell or deliver cargo, and see its margin."""
    call.emit(call.book.unload(ship, name, tons, price=price, **call.maybe_secret), show_brief)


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
