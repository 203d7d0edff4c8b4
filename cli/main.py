"""The `keelbook` program."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.main import get_group

from keelbook.cli.call import BookOption
from keelbook.cli.help import PlainGroup
from keelbook.ledger.release import RELEASE

# Each module under `commands`, with its heading in `--help`.
GROUPS = {
    "start": "Start",
    "design": "Design",
    "service": "In service",
    "ask": "Ask",
    "history": "History",
    "money": "Money",
    "owners": "Owners and crew",
    "share": "Share",
    "keep": "Keep",
}
# These hold `show`, `fleet` and `balance`, and so import no events or rules at the top.
_SEARCHED_FIRST = ("ask", "owners")


class LazyGroup(PlainGroup):
    """Imports the modules of commands until it has found the one that is called."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [name for group in GROUPS for name in _command_names(group)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            order = (*_SEARCHED_FIRST, *GROUPS)
            home = next((each for each in order if cmd_name in _command_names(each)), None)
            # For a mistyped name, typer suggests the nearest of those that are loaded.
            for group in [home] if home else GROUPS:
                self._load(group, cmd_name if home else None)
        return self.commands.get(cmd_name)

    def _load(self, group: str, name: str | None) -> None:
        """One command of the group, or all. typer is slow to build the options of each."""
        whole, part = _group_app(group), typer.Typer()
        part.registered_commands = [c for c in whole.registered_commands if name in (c.name, None)]
        part.registered_groups = [g for g in whole.registered_groups if name in (g.name, None)]
        command: Any
        for command in get_group(part).commands.values():
            command.rich_help_panel = GROUPS[group]
            self.add_command(command)


def _group_app(group: str) -> typer.Typer:
    group_app: typer.Typer = import_module(f"keelbook.cli.commands.{group}").app
    return group_app


def _command_names(group: str) -> list[str]:
    group_app = _group_app(group)
    return [str(each.name) for each in group_app.registered_commands + group_app.registered_groups]


app = typer.Typer(
    name="keelbook",
    cls=LazyGroup,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"keelbook {RELEASE}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    book: BookOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print it.")
    ] = False,
) -> None:
    """A ledger of starship designs, refits and sales. Start with: keelbook demo"""
    context.obj = book


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    with _explaining_lost_output():
        # On Windows, `2*turret` or a note with a `?` would be taken for a pattern of file names.
        app(prog_name="keelbook", windows_expand_args=False)


@contextmanager
def _explaining_lost_output() -> Iterator[None]:
    """Faults of the book and of named files are refusals, so what is left is standard output's."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        if error.filename:
            raise
        # Python would flush it once more on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        advice = "Send it elsewhere. Any change to the book stands."
        message = f"Error: The output is not whole: {error.strerror}. {advice}"
        sys.exit(1 if isinstance(error, BrokenPipeError) else message)
