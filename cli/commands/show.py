"""`show`, alone in its module so that it imports nothing it does not need."""

from functools import partial
from typing import Annotated

import typer

from keelbook.cli.arguments import At, Ship
from keelbook.cli.call import Call, command
from keelbook.cli.views.sheet import show_sheet

Keys = Annotated[
    bool,
    typer.Option("--keys", help="Name stats and parts by their keys, as files and queries do."),
]


@command("show Kestrel --at 200-1106", players=True)
def show(call: Call, ship: Ship, at: At = None, keys: Keys = False) -> None:
    """A ship's sheet: stats, parts, budgets, price and violations."""
    call.emit(call.reader.show(ship, at=at), partial(show_sheet, keys=keys))
