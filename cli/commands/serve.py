"""The workbench in a browser."""

import os
import sys
from typing import Annotated

import typer

from keelbook.cli.call import Call, command
from keelbook.cli.printing import say
from keelbook.domain.errors import Refusal


@command("serve --open", players=True)
def serve(
    call: Call,
    port: Annotated[int, typer.Option(min=0, max=65_535, help="0 takes any free port.")] = 8105,
    read_only: Annotated[
        bool, typer.Option("--read-only", help="Allow looking and quotes, but no writing.")
    ] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Open it in a browser.")] = False,
) -> None:
    """Run the workbench, for a browser on this computer only."""
    try:
        from keelbook.cli.web.server import Address, run  # noqa: PLC0415
    except ModuleNotFoundError as missing:
        raise Refusal(
            f"The workbench needs {missing.name}.",
            'In a clone, run `uv sync --extra web` or `pip install ".[web]"`.',
        ) from None

    read_only = read_only or call.players
    # A file that is no book is refused here, and not on every page.
    with call.book as book:
        book.exists()

    def tell(address: Address) -> None:
        say(f"The workbench for {address.book}{', read-only,' if read_only else ''} is at")
        say(address.url)
        say("Ctrl+C stops it.", "dim")

    def ready(url: str) -> None:
        call.emit(Address(url, book.label, read_only), tell)
        sys.stdout.flush()
        if open_browser:
            typer.launch(url)

    author = os.environ.get("KEELBOOK_AUTHOR")
    run(call.location, port, ready, read_only=read_only, author=author, players=call.players)
