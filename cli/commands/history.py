"""Corrections, branches and tags."""

from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.history import show_branches, show_tags, show_today
from keelbook.cli.views.outcome import show_brief, show_correction, show_outcome

app = Typer()


Target = Annotated[
    list[str],
    Argument(metavar="[SHIP] EVENT", help="An event's number in the log, and perhaps a branch."),
]


def _ship_and_event(target: list[str]) -> tuple[str | None, str]:
    if len(target) > 2:
        raise BadParameter("Give one event's number, with at most a ship before it.")
    return (target[0] if len(target) == 2 else None), target[-1]


@command(app, "today +2w", players=True)
def today(
    call: Call,
    date: Annotated[
        str | None, Argument(help="A date, or a step from today: +14, +2w, +3m or +1y.")
    ] = None,
    owner: Annotated[str | None, Option(help="List only this owner's bills.")] = None,
    note: Annotated[str, Option(help="What happened meanwhile, for the log.")] = "",
    author: Annotated[str | None, Option(help="Who. Else $KEELBOOK_AUTHOR, else login.")] = None,
) -> None:
    """Say the campaign's date, or move it on and see what fell due meanwhile."""
    call.emit(call.book.today(date, owner=owner, note=note, author=author), show_today)


@command(app, "undo", "signed")
def undo(call: Call, ship: a.AnyShip = None) -> None:
    """Take back the last thing done, in the book or to one ship. Repeat it to go further."""
    call.emit(call.book.undo(ship, **call.signed), show_correction)


@command(app, "redo", "signed")
def redo(call: Call, ship: a.AnyShip = None) -> None:
    """Put back what was last undone, at the price it had."""
    call.emit(call.book.redo(ship, **call.signed), show_correction)


@command(app, 'revert 14 --note "The deal fell through"', "signed")
def revert(call: Call, target: Target) -> None:
    """Take back an old command and keep later ones, unless they depend on it."""
    ship, event = _ship_and_event(target)
    call.emit(call.book.revert(event, ship=ship, **call.signed), show_outcome)


@command(app, 'amend 14 --price Cr15,000 --why "The yard gave a discount"')
def amend(
    call: Call,
    target: Target,
    date: Annotated[str | None, Option(help="The right date.")] = None,
    note: Annotated[str | None, Option(help="The right note.")] = None,
    price: Annotated[
        str | None,
        Option(
            "--price", "--down", metavar="CREDITS", help="The right price, or a loan's money down."
        ),
    ] = None,
    why: Annotated[str, Option(metavar="REASON", help="The reason for the correction.")] = "",
    author: Annotated[str | None, Option(help="Who corrects it.")] = None,
) -> None:
    """Correct an event's date, note or agreed price. The log shows both."""
    ship, event = _ship_and_event(target)
    result = call.book.amend(
        event, ship=ship, date=date, note=note, price=price, why=why, author=author
    )
    call.emit(result, show_brief)


@command(app, "reveal 57", "signed")
def reveal(call: Call, event: Annotated[str, Argument(help="Its number in the log.")]) -> None:
    """Let the players know of something that was kept secret."""
    call.emit(call.book.reveal(event, **call.signed), show_brief)


@command(app, "branch Kestrel racer --at 001-1106", "signed")
def branch(
    call: Call,
    ship: a.Ship,
    name: Annotated[str, Argument(help="The branch's name.")],
    at: a.At = None,
) -> None:
    """Fork a what-if branch. SHIP@NAME then works wherever SHIP does."""
    call.emit(call.book.branch(ship, name, at=at, **call.signed), show_brief)


@command(app, "branches Kestrel@racer --close", "signed", players=True)
def branches(
    call: Call,
    ship: a.Ship,
    rename: Annotated[str | None, Option(metavar="NAME", help="Rename the branch.")] = None,
    close: Annotated[bool, Option("--close", help="Close the branch.")] = False,
    reopen: Annotated[bool, Option("--reopen", help="Open it again.")] = False,
) -> None:
    """List a ship's branches and their cost to merge, or rename, close or reopen SHIP@NAME."""
    if (rename is not None) + close + reopen > 1:
        raise BadParameter("Give one of --rename, --close and --reopen.")
    if rename is not None:
        call.emit(call.book.rename_branch(ship, rename, **call.signed), show_brief)
    elif close:
        call.emit(call.book.close_branch(ship, **call.signed), show_brief)
    elif reopen:
        call.emit(call.book.reopen_branch(ship, **call.signed), show_brief)
    else:
        call.emit(call.book.branches(ship), show_branches)


@command(app, "merge Kestrel@racer --quote", "stamped")
def merge(
    call: Call,
    ship: a.Ship,
    into: Annotated[
        list[str] | None,
        Option(
            metavar="SHIP",
            help="Refit this ship by the plan. Repeat it for sisters.",
            autocompletion=a.complete_ships,
        ),
    ] = None,
    quote: a.Quote = False,
    ours: Annotated[bool, Option("--ours", help="In a conflict, keep main's part.")] = False,
    theirs: Annotated[bool, Option("--theirs", help="In a conflict, take the branch's.")] = False,
    keep: Annotated[
        list[str] | None, Option(metavar="PART", help="In a conflict over this part, keep main's.")
    ] = None,
    take: Annotated[
        list[str] | None, Option(metavar="PART", help="In a conflict over it, take the branch's.")
    ] = None,
    price: a.AgreedPrice = None,
    days: a.Days = None,
    yard: a.Yard = "",
    place: a.Place = "",
    waive: a.Waive = None,
) -> None:
    """Apply a branch's net difference to main, or to several ships, as one retrofit."""
    if ours and theirs:
        raise BadParameter("Give --ours or --theirs, not both.")
    by_part = dict.fromkeys(keep or (), "ours") | dict.fromkeys(take or (), "theirs")
    if by_part and (ours or theirs or {*(keep or ())} & {*(take or ())}):
        raise BadParameter("Give each part in conflict one --keep or --take, and no other side.")
    merged = partial(call.book.merge_into, into=into) if into else call.book.merge
    result = merged(
        ship,
        prefer="ours" if ours else "theirs" if theirs else by_part,
        price=price,
        days=days,
        yard=yard,
        place=place,
        waive=waive or (),
        quote=quote,
        **call.stamped,
    )
    call.emit(result, show_outcome)


@command(app, "tag Kestrel before-the-war", "signed", players=True)
def tag(
    call: Call,
    ship: a.Ship,
    name: Annotated[str | None, Argument(help="Leave it out to list the tags.")] = None,
    at: a.At = None,
) -> None:
    """Name a moment, for use with --at."""
    if name is None:
        call.emit(call.book.tags(ship), show_tags)
    else:
        call.emit(call.book.tag(ship, name, at=at, **call.signed), show_brief)
