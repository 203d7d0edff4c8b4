"""Questions about ships and their past."""

from typing import Annotated

from typer import Argument, Exit, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views import audit, lists
from keelbook.cli.views.plans import show_comparison
from keelbook.cli.views.trace import show_trace


@command("diff Kestrel Kestrel@racer Kestrel@hauler", players=True)
def diff(
    call: Call,
    ship: a.Ship,
    other: a.OtherShip = None,
    more: Annotated[
        list[str] | None, Argument(help="And any more.", autocompletion=a.complete_ships)
    ] = None,
    at: a.At = None,
    other_at: a.At = None,
) -> None:
    """Ships, plans or moments side by side, with what each plan would cost to merge.

    --at is the first one's moment and --other-at that of the rest.
    """
    call.emit(call.book.diff(ship, other, *more or (), at=at, other_at=other_at), show_comparison)


@command("blame Kestrel --all", players=True)
def blame(
    call: Call,
    ship: a.Ship,
    at: a.At = None,
    gone: Annotated[bool, Option("--all", help="Add the parts that have gone.")] = False,
) -> None:
    """For each part: when it came, by whom, under which owner and at what cost."""
    call.emit(call.book.blame(ship, at=at, gone=gone), audit.show_blame)


@command("trace Beagle jump_drive", players=True)
def trace(
    call: Call,
    ship: Annotated[
        str,
        Argument(
            metavar="ITEM_OR_SHIP",
            help="A store item such as 57-1, a thing such as T18-3, or a ship.",
            autocompletion=a.complete_ships,
        ),
    ],
    part: Annotated[
        str | None, Argument(help="One of that ship's parts.", autocompletion=a.complete_parts)
    ] = None,
    at: a.At = None,
) -> None:
    """One thing's life: bought, fitted, damaged, stripped, stored and sold."""
    call.emit(call.book.trace(ship, part, at=at), show_trace)


@command("title Kestrel", players=True)
def title(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """The chain of owners, with each stripping."""
    call.emit(call.book.title(ship, at=at), audit.show_title)


@command("inspect Kestrel", players=True)
def inspect(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """What a port inspection would find. Exits 1 if it finds anything."""
    inspection = call.book.inspect(ship, at=at)
    call.emit(inspection, lists.show_inspection)
    raise Exit(0 if inspection.clean else 1)


@command("engage Trader Corsair", players=True)
def engage(call: Call, ship: a.Ship, other: a.Ship, at: a.At = None) -> None:
    """Each side's combat ratings and hits a turn, in a system that has them."""
    call.emit(call.book.engage(ship, other, at=at), lists.show_engagement)
