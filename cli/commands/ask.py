"""Questions about ships and their past."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, as_typed, command
from keelbook.cli.printing import print_error, say
from keelbook.cli.views.ask import (
    show_answer,
    show_blame,
    show_engagement,
    show_fleet,
    show_inspection,
    show_title,
    show_trace,
)
from keelbook.cli.views.price import LATEST, show_part_price, show_price
from keelbook.cli.views.sheet import show_sheet
from keelbook.domain import limits
from keelbook.domain.errors import Unassessable
from keelbook.projections.tables.query import SECONDS

app = Typer()


Keys = Annotated[
    bool,
    Option("--keys", help="Name stats and parts by their keys, as files and queries do."),
]


@command(app, "show Kestrel --at 200-1106", players=True)
def show(
    call: Call, ship: a.Ship, at: a.At = None, keys: Keys = False, detail: a.Detail = False
) -> None:
    """A ship's sheet: stats, parts, budgets, price and violations."""
    call.emit(call.reader.show(ship, at=at), partial(show_sheet, keys=keys, detail=detail))


@command(app, "fleet --at 100-1107", players=True)
def fleet(
    call: Call,
    at: a.At = None,
    owner: Annotated[str | None, Option(help="Only this owner's.")] = None,
) -> None:
    """Every ship in the book, who is laid up or in arrears, and the totals."""
    call.emit(call.reader.fleet(at=at, owner=owner), show_fleet)


@command(app, "price Kestrel speed", players=True)
def price(
    call: Call,
    ship: a.Ship,
    part: Annotated[
        str | None, Argument(help="One part or weapon.", autocompletion=a.complete_parts)
    ] = None,
    at: a.At = None,
    detail: a.Detail = False,
) -> None:
    """What has changed since the ship was built, and its bill. Or one part's arithmetic."""
    book = call.book
    if part is not None:
        call.emit(book.price_part(ship, part, at=at), show_part_price)
        return
    call.emit(
        book.price(ship, at=at),
        lambda trail: show_price(
            trail,
            book.price_part(ship, at=at, last=LATEST if detail else len(trail.changes)),
            detail=detail,
        ),
    )


@command(app, "log Kestrel --type retrofit --from 001-1106", players=True)
def log(
    call: Call,
    ship: a.AnyShip = None,
    at: a.At = None,
    all_branches: Annotated[bool, Option("--all", help="Every branch, as a graph.")] = False,
    since: Annotated[
        str | None, Option("--from", "--since", metavar="DATE", help="From this date.")
    ] = None,
    until: Annotated[
        str | None, Option("--to", "--until", metavar="DATE", help="Up to this date.")
    ] = None,
    types: Annotated[
        list[str] | None, Option("--type", metavar="TYPE", help="Of this type of event.")
    ] = None,
    by: Annotated[str | None, Option("--author", metavar="AUTHOR", help="By this author.")] = None,
    part: Annotated[
        str | None, Option(help="Touching this part or weapon.", autocompletion=a.complete_parts)
    ] = None,
    search: Annotated[
        str | None,
        Option(metavar="WORDS", help="With all these words. With no ship, in the whole book."),
    ] = None,
    detail: a.Detail = False,
) -> None:
    """A ship's events in date order, with their sums."""
    from keelbook.cli.views.history import show_graph, show_log  # noqa: PLC0415

    entries = call.book.log(
        ship,
        at=at,
        all_branches=all_branches,
        since=since,
        until=until,
        types=types or (),
        author=by,
        part=part,
        search=search,
    )
    # What was picked out is shown as it was found.
    detail = detail or bool(search or part or types)
    if all_branches and ship and entries:
        call.emit(entries, partial(show_graph, detail=detail))
    else:
        call.emit(entries, partial(show_log, detail=detail, with_ships=bool(search) and not ship))
    if ship is None:
        if not call.as_json and not search:
            say("This leaves out the ships' own events: see `keelbook log SHIP`.", "dim")
        return
    try:
        call.book.show(ship)
    except Unassessable as fault:
        # The events need no rules, so they are listed all the same.
        print_error(fault.worded(as_typed), "Warning")


@command(app, "diff Kestrel Kestrel@racer Kestrel@hauler", players=True)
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
    from keelbook.cli.views.history import show_comparison  # noqa: PLC0415

    call.emit(call.book.diff(ship, other, *more or (), at=at, other_at=other_at), show_comparison)


@command(app, "blame Kestrel --all", players=True)
def blame(
    call: Call,
    ship: a.Ship,
    at: a.At = None,
    gone: Annotated[bool, Option("--all", help="Add the parts that have gone.")] = False,
) -> None:
    """For each part: when it came, by whom, under which owner and at what cost."""
    call.emit(call.book.blame(ship, at=at, gone=gone), show_blame)


@command(app, "trace Beagle jump_drive", players=True)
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


@command(app, "title Kestrel", players=True)
def title(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """The chain of owners, with each stripping."""
    call.emit(call.book.title(ship, at=at), show_title)


@command(app, "inspect Kestrel", players=True)
def inspect(call: Call, ship: a.Ship, at: a.At = None) -> None:
    """What a port inspection would find. Exits 1 if it finds anything."""
    inspection = call.book.inspect(ship, at=at)
    call.emit(inspection, show_inspection)
    raise Exit(0 if inspection.clean else 1)


@command(app, "engage Trader Corsair", players=True)
def engage(call: Call, ship: a.Ship, other: a.Ship, at: a.At = None) -> None:
    """Each side's combat ratings and hits a turn, in a system that has them."""
    call.emit(call.book.engage(ship, other, at=at), show_engagement)


@command(app, 'query "SELECT ship, paid FROM fleet WHERE owner = :who" --param who=Tern')
def query(
    call: Call,
    sql: Annotated[str, Argument(help="One SELECT, in SQLite's dialect.")],
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A value for :NAME.")
    ] = None,
    max_rows: Annotated[
        int, Option(min=1, metavar="N", help="Refuse a longer answer.")
    ] = limits.ROWS,
    max_seconds: Annotated[int, Option(min=1, metavar="N", help="Stop a slower query.")] = SECONDS,
) -> None:
    """Ask your own question in SQL. It can only read.

    Views: fleet, history, parts_aboard, part_changes, spending, cash, transfers, store, trace.

    "PRAGMA table_list" lists every table, and "PRAGMA table_info(fleet)" the columns of one.
    """
    values = dict(map(_named_value, param or ()))
    answer = call.book.query(sql, values or (), max_rows=max_rows, max_seconds=max_seconds)
    call.emit(answer, show_answer)


def _named_value(typed: str) -> tuple[str, int | str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise BadParameter("Write --param NAME=VALUE.")
    # To SQLite any text is greater than any number, so `price > :least` needs a real one.
    whole = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value)
    return name.strip().removeprefix(":"), int(value) if whole else value
