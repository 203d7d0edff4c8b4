"""Imports, exports, the players' site, the workbench, and joining two copies of a book."""

import json
import os
import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.commands import rules
from keelbook.cli.output import write_output
from keelbook.cli.printing import say
from keelbook.cli.views.share import show_import, show_publication, show_pull, show_shared
from keelbook.domain.errors import Refusal
from keelbook.ledger import Book
from keelbook.ledger.players import PlayersBook
from keelbook.projections.exports import format_called, format_for, formats

app = Typer()
app.add_typer(rules.app, name="rules")


@command(app, "import beagle.toml --name Beagle", "founding")
def import_(
    call: Call,
    file: Annotated[
        str, Argument(help="A design, actor, description, CSV or workbook; - for stdin.")
    ],
    name: Annotated[str | None, Option(help="The ship's name, or whose accounts.")] = None,
    owner: a.Owner = None,
    rules: a.Rules = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="THEIRS=OURS", help="Read a heading as one of ours: When=date. Repeatable."),
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="The text's encoding, such as windows-1251.")
    ] = None,
    sheet: Annotated[
        str | None, Option(metavar="NAME", help="Which sheet of a workbook to read.")
    ] = None,
    opening: Annotated[
        str | None,
        Option(metavar="add|skip", help="Whether a sheet's opening balance is new to the purse."),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Check it, and write nothing.")] = False,
) -> None:
    """Read a design file, a Foundry actor, descriptions, a log or an account sheet."""
    result = call.book.import_file(
        file,
        name=name,
        owner=owner,
        rules=rules,
        column=column or (),
        encoding=encoding,
        sheet=sheet,
        opening=opening,
        dry_run=dry_run,
        **call.signed,
    )
    call.emit(result, show_import)


Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Else standard output.")
]


class SchemaKind(StrEnum):
    DESIGN = "design"
    PACK = "pack"


def _complete_formats() -> list[str]:
    return formats()


@command(app, "export Kestrel --format markdown --output kestrel.md", players=True)
def export(
    call: Call,
    ship: Annotated[
        str | None,
        Argument(
            help="A ship, or an owner for their cash book. With none, the whole book's accounts.",
            autocompletion=a.complete_ships,
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            help="toml, markdown, csv, json, html, svg, beancount, or for cepheus usd and twodsix."
            " By default the output's suffix, else toml.",
            autocompletion=_complete_formats,
        ),
    ] = None,
    output: Output = None,
    at: a.At = None,
    owner: a.IsOwner = False,
) -> None:
    """Write a ship as a design file, a sheet, a dossier, accounts or a Foundry actor."""
    if ship is None and not (format or Path(output or "").suffix):
        format = "beancount"
    chosen = format_called(format) if format else format_for(Path(output or "").suffix)
    _write_export(call, output, chosen, call.book.export(ship, chosen, at=at, owner=owner))


@command(app, "schema design cepheus --output cepheus.schema.json")
def schema(
    call: Call,
    kind: Annotated[SchemaKind, Argument(case_sensitive=False, help="The kind of file.")],
    system: Annotated[str, Argument(help="Its rule system.", autocompletion=a.complete_systems)],
    output: Output = None,
) -> None:
    """The JSON Schema of a design file or of house rules, for an editor to complete them by."""
    document = Book.schema(kind, system)
    _write_export(call, output, "json", json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _write_export(call: Call, output: str | None, format: str, text: str) -> None:
    if output not in (None, "-"):
        # Without the mark, Excel would read anything but ASCII in its own code page.
        mark = "\ufeff" if format == "csv" and not text.isascii() else ""
        write_output(call, output, mark + text)
        call.emit({"format": format, "path": output}, lambda _: say(f"Wrote {output} ({format})."))
    elif format == "json":
        write_output(call, None, text)
    else:
        call.emit({"format": format, "text": text}, lambda _: write_output(call, None, text))


Party = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Show the players only this owner's ships and purse. Repeat it."),
]


@command(app, "publish site --owner Tern")
def publish(
    call: Call,
    folder: Annotated[str, Argument(help="Where the pages go. It is made if need be.")],
    owner: Party = None,
) -> None:
    """Write a site for the players: the fleet, each ship's dossier and the purse. No secrets."""
    call.emit(
        call.book.publish(folder, owner=owner or ()),
        partial(show_publication, folder=folder, chosen=bool(owner)),
    )


@command(app, "serve --open", players=True)
def serve(
    call: Call,
    port: Annotated[int, Option(min=0, max=65_535, help="0 takes any free port.")] = 8105,
    read_only: Annotated[
        bool, Option("--read-only", help="Allow looking and quotes, but no writing.")
    ] = False,
    open_browser: Annotated[bool, Option("--open", help="Open it in a browser.")] = False,
    share: Annotated[
        bool, Option("--share", help="Also serve the players' view to phones on the local network.")
    ] = False,
    host: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="This computer's address for --share. Else it is found."),
    ] = None,
    owner: Party = None,
) -> None:
    """Run the workbench, for a browser on this computer, and with --share for players' phones."""
    try:
        from keelbook.cli.web import servers, share_address, share_code  # noqa: PLC0415
        from keelbook.cli.web.app import create_app  # noqa: PLC0415
    except ModuleNotFoundError as missing:
        raise Refusal(
            f"The workbench needs {missing.name}.",
            'In a clone, run `uv sync --extra web` or `pip install ".[web]"`.',
        ) from None

    read_only, owners = read_only or call.players, owner or []
    # A file that is no book is refused here, and not on every page.
    with call.book as book:
        book.exists()
    if host is not None and not share:
        raise Refusal("--host names the address for the players' phones.", "Add --share.")
    if owners and not (call.players or share):
        raise Refusal("--owner narrows the players' view.", "Add --players or --share.")
    if owners:
        with PlayersBook(call.location, owner=owners) as party:
            party.ships()
    hosts = []
    if host is not None:
        hosts = [share_address.checked_address(host)]
    elif share:
        hosts = share_address.local_addresses()

    def show_addresses(listening: servers.Listening) -> None:
        say(f"The workbench for {listening.book}{', read-only,' if read_only else ''} is at")
        say(listening.url)
        if link := listening.share_url:
            show_shared(link, share_code.code_in_blocks(link), owners, hosts[1:])
        say("Ctrl+C stops it.", "dim")

    def ready(url: str, link: str | None) -> None:
        call.emit(servers.Listening(url, book.label, read_only, link), show_addresses)
        sys.stdout.flush()
        if open_browser:
            typer.launch(url)

    workbench = create_app(
        call.location,
        read_only=read_only,
        author=os.environ.get("KEELBOOK_AUTHOR"),
        players=call.players,
        owners=owners,
    )
    sharing = servers.Sharing(call.location, hosts[0], owners) if share else None
    servers.serve_forever(workbench, port, ready, sharing)


@command(app, "pull laptop.keelbook")
def pull(
    call: Call,
    other: Annotated[str, Argument(help="Another copy of this book, or its dump.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Check it, and write nothing.")] = False,
) -> None:
    """Bring in what was written in another copy of the book."""
    call.emit(call.book.pull(other, dry_run=dry_run), show_pull)
