"""Files in: designs, descriptions, spreadsheets and other programs' ships."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.exchange import show_import


@command("import beagle.toml --name Beagle", "founding")
def import_(
    call: Call,
    file: Annotated[Path, Argument(help="A .toml design, a .json actor or a .csv of refits.")],
    name: Annotated[str | None, Option(help="The ship's name, in place of the file's.")] = None,
    owner: a.Owner = None,
    rules: a.Rules = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Check it, and write nothing.")] = False,
) -> None:
    """Read a design file, a Foundry ship actor or a spreadsheet of past refits."""
    result = call.book.import_file(
        file, name=name, owner=owner, rules=rules, dry_run=dry_run, **call.signed
    )
    call.emit(result, show_import)
