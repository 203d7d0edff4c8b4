"""A site for the players."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from keelbook.cli.call import Call, command
from keelbook.cli.printing import complain, say
from keelbook.domain.values.formatting import many
from keelbook.ledger.api.share import Publication


@command("publish site")
def publish(
    call: Call,
    folder: Annotated[str, Argument(help="Where the pages go. It is made if need be.")],
) -> None:
    """Write a site for the players: the fleet, each ship's dossier and the purse. No secrets."""

    def view(result: Publication) -> None:
        say(f"Published the fleet, the purse and {many(len(result.ships), 'dossier')}.")
        if result.removed:
            say(f"Removed, as out of date: {', '.join(result.removed)}.")
        for ship in result.left_out:
            complain(f"{ship.fault} It is listed without a dossier.", "Warning")
        say(f"Open {Path(folder) / result.index} in a browser, or share the whole folder.")

    call.emit(call.book.publish(folder), view)
