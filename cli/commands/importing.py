"""Files in: designs, descriptions, spreadsheets and other programs' ships."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.exchange import show_import


@command("import beagle.toml --name Beagle", "founding")
def import_(
    call: Call,
    file: Annotated[
        str, Argument(help="A design, actor, description, CSV or workbook; - for stdin.")
    ],
    name: Annotated[str | None, Option(help="The ship's name, in place of the file's.")] = None,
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
    dry_run: Annotated[bool, Option("--dry-run", help="Check it, and write nothing.")] = False,
) -> None:
    """Read a design file, a Foundry actor, ships' descriptions or a campaign log."""
    result = call.book.import_file(
        file,
        name=name,
        owner=owner,
        rules=rules,
        column=column or (),
        encoding=encoding,
        sheet=sheet,
        dry_run=dry_run,
        **call.signed,
    )
    call.emit(result, show_import)
