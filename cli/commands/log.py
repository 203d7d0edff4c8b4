"""A ship's log."""

from typing import Annotated

from typer import Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.flags import as_typed
from keelbook.cli.printing import complain, say
from keelbook.cli.views.log import show_graph, show_log
from keelbook.domain.errors import Unassessable


@command("log Kestrel --type retrofit --from 001-1106", players=True)
def log(
    call: Call,
    ship: a.AnyShip = None,
    at: a.At = None,
    all_branches: Annotated[bool, Option("--all", help="Every branch, as a graph.")] = False,
    since: Annotated[str | None, Option("--from", "--since", help="From this date.")] = None,
    until: Annotated[str | None, Option("--to", "--until", help="Up to this date.")] = None,
    types: Annotated[list[str] | None, Option("--type", help="Of this type of event.")] = None,
    by: Annotated[str | None, Option("--author", help="By this author.")] = None,
    part: Annotated[
        str | None, Option(help="Touching this part or weapon.", autocompletion=a.complete_parts)
    ] = None,
) -> None:
    """A ship's events, oldest first."""
    entries = call.book.log(
        ship,
        at=at,
        all_branches=all_branches,
        since=since,
        until=until,
        types=types or (),
        author=by,
        part=part,
    )
    call.emit(entries, show_graph if all_branches and entries else show_log)
    if ship is None:
        if not call.as_json:
            say("This leaves out the ships' own events: see `keelbook log SHIP`.", "dim")
        return
    try:
        call.book.show(ship)
    except Unassessable as fault:
        # The events need no rules, so they are listed all the same.
        complain(fault.worded(as_typed), "Warning")
