"""Checking a book and keeping it safe."""

import sys
from collections.abc import Iterable
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from keelbook.cli.call import Call, command
from keelbook.cli.output import write_output
from keelbook.cli.views.keep import show_upgrade, show_verification, shown_as
from keelbook.ledger.api.keep import Kept
from keelbook.ledger.files.atomic import file_path

app = Typer()


@command(app, "verify --head 3f9a1c07be52")
def verify(
    call: Call,
    head: Annotated[
        str | None, Option(metavar="HASH", help="A head hash noted earlier, to find in the chain.")
    ] = None,
    chain: Annotated[bool, Option("--chain", help="Check the hashes only.")] = False,
) -> None:
    """Check that the book has not been altered, and print its head hash. Exits 1 if it has."""
    report = call.book.verify(head=head, chain=chain)
    call.emit(report, show_verification)
    raise Exit(0 if report.ok else 1)


@command(app, "rebuild")
def rebuild(call: Call) -> None:
    """Make the book's tables again from its events."""
    call.emit(call.book.rebuild(), shown_as("Rebuilt the tables of"))


@command(app, "backup campaign-1107.keelbook")
def backup(call: Call, file: Annotated[str, Argument(help="A new file.")]) -> None:
    """Copy the book to a new file, even while others write to it."""
    call.emit(call.book.backup(file), shown_as("Backed up to"))


@command(app, "dump --output campaign.jsonl")
def dump(
    call: Call,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write it to this file.")
    ] = None,
) -> None:
    """The whole book as JSON Lines, fit for git."""
    dumped = call.book.dump()
    if output is None or output == "-":
        _stream(dumped)
    else:
        write_output(call, file_path(output), dumped)
        call.emit(Kept(output, dumped.events, dumped.head), shown_as("Dumped to"))


@command(app, "restore campaign.jsonl --book new.keelbook")
def restore(
    call: Call,
    file: Annotated[str, Argument(help="What `backup` or `dump` wrote.")],
    replace: Annotated[
        bool, Option("--replace", help="Put it in the place of the book, and keep a copy of that.")
    ] = False,
) -> None:
    """Fill a new book from a backup or a dump, or put one back."""
    call.emit(call.book.restore(file, replace=replace), shown_as("Restored"))


@command(app, "upgrade")
def upgrade(
    call: Call,
    backup: Annotated[
        str | None, Option(metavar="FILE", help="Back up here, not beside the book.")
    ] = None,
) -> None:
    """Back up a book from an older release, and convert it to this one's format."""
    call.emit(call.book.upgrade(backup=backup), show_upgrade)


def _stream(lines: Iterable[str]) -> None:
    # As bytes, so that lines end in LF on Windows too.
    sys.stdout.buffer.writelines(line.encode() for line in lines)
