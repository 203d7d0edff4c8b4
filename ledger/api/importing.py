"""`Book`: importing. The importer is slow to load, so other commands do without it."""

from typing import TYPE_CHECKING, Unpack

from keelbook.ledger.engine.inputs import File
from keelbook.ledger.engine.stamps import Signed

if TYPE_CHECKING:
    from keelbook.ledger.book import Book
    from keelbook.ledger.imports.sources import Imported
    from keelbook.ledger.imports.spreadsheet.headings import ColumnNames


def import_file(
    book: "Book",
    file: File,
    *,
    name: str | None = None,
    owner: str | None = None,
    rules: File | None = None,
    column: "ColumnNames" = (),
    encoding: str | None = None,
    sheet: str | None = None,
    opening: str | None = None,
    dry_run: bool = False,
    **signed: Unpack[Signed],
) -> "Imported":
    """Read a design file, a Foundry actor, ships' descriptions, or a spreadsheet's new rows.

    The file `-` is standard input. In a spreadsheet, `column` maps its headings to ours, as in
    `When=date`, and `name`, `date`, `note` and `author` stand in for empty cells. An account
    sheet goes to the ship `name`, or else to `owner`. `opening` is `add` or `skip`, and says
    whether its opening balance is new to the purse.
    With `dry_run`, everything is checked and nothing is written.
    """
    from keelbook.ledger.imports.sources import Request, from_file  # noqa: PLC0415
    from keelbook.ledger.imports.spreadsheet.headings import Headings  # noqa: PLC0415

    source = "standard input" if file == "-" else str(file)
    request = Request(source, name, owner, rules, Headings(column), opening, dry_run, signed)
    return from_file(book, file, encoding, sheet, request)


def import_text(
    book: "Book",
    text: str,
    *,
    name: str | None = None,
    owner: str | None = None,
    rules: File | None = None,
    column: "ColumnNames" = (),
    opening: str | None = None,
    dry_run: bool = False,
    **signed: Unpack[Signed],
) -> "Imported":
    """As `import_file`, for what was pasted: descriptions, a design, an actor or rows."""
    from keelbook.ledger.imports.sources import Request, from_text  # noqa: PLC0415
    from keelbook.ledger.imports.spreadsheet.headings import Headings  # noqa: PLC0415

    request = Request("The text", name, owner, rules, Headings(column), opening, dry_run, signed)
    return from_text(book, text, request)
