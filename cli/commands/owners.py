"""Owners' purses, stakes and names, and the crew."""

from typing import Annotated

from typer import Argument, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.outcome import show_brief
from keelbook.cli.views.owners import show_balances, show_renaming, show_roster

app = Typer()


@command(app, "balance Tern --at 365-1106", players=True)
def balance(
    call: Call,
    owner: Annotated[str | None, Argument(help="By default, every owner.")] = None,
    at: a.At = None,
) -> None:
    """Cash, debts, ships, cargo, stakes and net worth."""
    call.emit(call.reader.balance(owner, at=at), show_balances)


Owner = Annotated[str, Argument(help="An owner's name.")]


@command(app, 'deposit Tern Cr250,000 "Mustering out"', "maybe_secret")
def deposit(
    call: Call, owner: Owner, amount: a.Amount, label: a.Label = "", category: a.Category = ""
) -> None:
    """Put money that no ship earned into an owner's purse."""
    call.emit(
        call.book.deposit(owner, amount, label, category=category, **call.maybe_secret), show_brief
    )


@command(app, 'withdraw Tern Cr5,000 "A loan repaid" --to Ana', "maybe_secret")
def withdraw(
    call: Call,
    owner: Owner,
    amount: a.Amount,
    label: a.Label = "",
    to: Annotated[str | None, Option(metavar="OWNER", help="Who receives it.")] = None,
    category: a.Category = "",
) -> None:
    """Take money out of an owner's purse, or pass it to another owner."""
    call.emit(
        call.book.withdraw(owner, amount, label, to=to, category=category, **call.maybe_secret),
        show_brief,
    )


@command(app, "stake Beagle Ana=3 Bren=2", "stamped")
def stake(
    call: Call,
    ship: a.ShipOrOwner,
    stakes: Annotated[list[str], Argument(metavar="HOLDER=SHARES", help="0 ends a stake.")],
    owner: a.IsOwner = False,
) -> None:
    """Record who holds how many shares in a ship, or in an owner as a company."""
    call.emit(call.book.stake(ship, *stakes, owner=owner, **call.stamped), show_brief)


@command(app, "payout Beagle Cr50,000", "stamped")
def payout(
    call: Call, ship: a.ShipOrOwner, amount: a.Amount, label: a.Label = "", owner: a.IsOwner = False
) -> None:
    """Pay a profit from the owner's purse into the holders', by their shares."""
    call.emit(call.book.payout(ship, amount, label, owner=owner, **call.stamped), show_brief)


@command(app, 'rename-owner Tern "Tern and Daughters"', "signed")
def rename_owner(
    call: Call, owner: Owner, name: Annotated[str, Argument(help="New, or another owner's.")]
) -> None:
    """Rename an owner, or join them to another. Ships, stores, stakes and purse follow."""
    call.emit(call.book.rename_owner(owner, name, **call.signed), show_renaming)


Name = Annotated[str, Argument(help="The hand's name.")]


@command(app, "hire Beagle Ana --post pilot --salary Cr7,000", "stamped")
def hire(
    call: Call,
    ship: a.Ship,
    name: Name,
    post: Annotated[str, Option(help="`show` lists the vacant ones.")],
    salary: Annotated[
        str | None, Option(metavar="CREDITS", help="A month's. By default, the rule's wage.")
    ] = None,
) -> None:
    """Take a hand on, in place of the rule's wage, or give a hand another post."""
    call.emit(call.book.hire(ship, name, post=post, salary=salary, **call.stamped), show_brief)


@command(app, "dismiss Beagle Ana Bren", "stamped")
def dismiss(
    call: Call,
    ship: a.Ship,
    names: Annotated[list[str] | None, Argument(metavar="NAME", help="Who leaves.")] = None,
    everyone: Annotated[bool, Option("--all", help="The whole crew.")] = False,
    to: Annotated[str | None, Option(metavar="SHIP", help="They move to this ship.")] = None,
) -> None:
    """Take hands off the payroll, or move them to another ship."""
    result = call.book.dismiss(ship, *(names or ()), everyone=everyone, to=to, **call.stamped)
    call.emit(result, show_brief)


@command(app, "crew Beagle --all", players=True)
def crew(
    call: Call,
    ship: a.Ship,
    at: a.At = None,
    gone: Annotated[bool, Option("--all", help="Add those who have left.")] = False,
) -> None:
    """The roster: posts, salaries and dates."""
    call.emit(call.book.crew(ship, at=at, gone=gone), show_roster)
