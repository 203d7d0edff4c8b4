"""Files out: exports, and schemas for editors."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.output import write_output
from keelbook.cli.printing import say
from keelbook.ledger import Book
from keelbook.projections.exports import format_called, format_for, formats

Output = Annotated[
    str | None, Option("--output", "-o", metavar="FILE", help="Else standard output.")
]


class SchemaKind(StrEnum):
    DESIGN = "design"
    PACK = "pack"


def _complete_formats() -> list[str]:
    return formats()


@command("export Kestrel --format markdown --output kestrel.md", players=True)
def export(
    call: Call,
    ship: Annotated[
        str | None,
        Argument(
            help="A ship or branch. Without one, the whole book's accounts.",
            autocompletion=a.complete_ships,
        ),
    ] = None,
    format: Annotated[
        str | None,
        Option(
            "--format",
            "-f",
            help="toml, markdown, csv, json, html, beancount, or for cepheus usd and twodsix."
            " By default the output's suffix, else toml.",
            autocompletion=_complete_formats,
        ),
    ] = None,
    output: Output = None,
    at: a.At = None,
) -> None:
    """Write a ship as a design file, a sheet, a dossier, accounts or a Foundry actor."""
    if ship is None and not (format or Path(output or "").suffix):
        format = "beancount"
    chosen = format_called(format) if format else format_for(Path(output or "").suffix)
    _deliver(call, output, chosen, call.book.export(ship, chosen, at=at))


@command("schema design cepheus --output cepheus.schema.json")
def schema(
    call: Call,
    kind: Annotated[SchemaKind, Argument(case_sensitive=False, help="The kind of file.")],
    system: Annotated[str, Argument(help="Its rule system.", autocompletion=a.complete_systems)],
    output: Output = None,
) -> None:
    """The JSON Schema of a design file or of house rules, for an editor to complete them by."""
    document = Book.schema(kind, system)
    _deliver(call, output, "json", json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def _deliver(call: Call, output: str | None, format: str, text: str) -> None:
    if output not in (None, "-"):
        # Without the mark, Excel would read anything but ASCII in its own code page.
        mark = "\ufeff" if format == "csv" and not text.isascii() else ""
        write_output(call, output, mark + text)
        call.emit({"format": format, "path": output}, lambda _: say(f"Wrote {output} ({format})."))
    elif format == "json":
        write_output(call, None, text)
    else:
        call.emit({"format": format, "text": text}, lambda _: write_output(call, None, text))
