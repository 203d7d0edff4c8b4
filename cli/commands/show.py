"""`show`, alone in its module so that it imports nothing it does not need."""

from keelbook.cli.arguments import At, Ship
from keelbook.cli.call import Call, command
from keelbook.cli.views.sheet import show_sheet


@command("show Kestrel --at 200-1106", players=True)
def show(call: Call, ship: Ship, at: At = None) -> None:
    """A ship's sheet: stats, parts, budgets, price and violations."""
    call.emit(call.reader.show(ship, at=at), show_sheet)
