"""Loans, payments, income and expenses."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.outcome import show_brief

Amount = Annotated[str, Argument(help="Such as Cr1,500,000, MCr1.5 or 1.5M.")]
Label = Annotated[str, Argument(help="What it was for.")]


@command("finance Beagle mortgage --shares 2", "stamped")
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


@command("pay Beagle --date 001-1107", "maybe_secret")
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


@command('income Beagle Cr82,000 "Freight"', "maybe_secret")
def income(call: Call, ship: a.Ship, amount: Amount, label: Label = "") -> None:
    """Record what a ship earned."""
    call.emit(call.book.income(ship, amount, label, **call.maybe_secret), show_brief)


@command('expense Beagle Cr11,000 "Fuel"', "maybe_secret")
def expense(call: Call, ship: a.Ship, amount: Amount, label: Label = "") -> None:
    """Record something paid on the spot."""
    call.emit(call.book.expense(ship, amount, label, **call.maybe_secret), show_brief)
