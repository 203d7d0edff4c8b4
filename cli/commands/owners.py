"""Owners: their purses, stakes and names."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.commands.money import Amount, Label
from keelbook.cli.views.outcome import show_brief
from keelbook.cli.views.owners import show_renaming

Owner = Annotated[str, Argument(help="An owner's name.")]


@command('deposit Tern Cr250,000 "Mustering out"', "maybe_secret")
def deposit(call: Call, owner: Owner, amount: Amount, label: Label = "") -> None:
    """Put money that no ship earned into an owner's purse."""
    call.emit(call.book.deposit(owner, amount, label, **call.maybe_secret), show_brief)


@command('withdraw Tern Cr5,000 "A loan repaid" --to Ana', "maybe_secret")
def withdraw(
    call: Call,
    owner: Owner,
    amount: Amount,
    label: Label = "",
    to: Annotated[str | None, Option(metavar="OWNER", help="Who receives it.")] = None,
) -> None:
    """Take money out of an owner's purse, or pass it to another owner."""
    call.emit(call.book.withdraw(owner, amount, label, to=to, **call.maybe_secret), show_brief)


@command("stake Beagle Ana=3 Bren=2", "stamped")
def stake(
    call: Call,
    ship: a.Ship,
    stakes: Annotated[list[str], Argument(metavar="HOLDER=SHARES...", help="0 ends a stake.")],
) -> None:
    """Record who holds how many shares in a ship. Other holders keep theirs."""
    call.emit(call.book.stake(ship, *stakes, **call.stamped), show_brief)


@command("payout Beagle Cr50,000", "stamped")
def payout(call: Call, ship: a.Ship, amount: Amount, label: Label = "") -> None:
    """Pay a profit from the owner's purse into the holders', by their shares."""
    call.emit(call.book.payout(ship, amount, label, **call.stamped), show_brief)


@command('rename-owner Tern "Tern and Daughters"', "signed")
def rename_owner(
    call: Call, owner: Owner, name: Annotated[str, Argument(help="New, or another owner's.")]
) -> None:
    """Rename an owner, or join them to another. Ships, stores, stakes and purse follow."""
    call.emit(call.book.rename_owner(owner, name, **call.signed), show_renaming)
