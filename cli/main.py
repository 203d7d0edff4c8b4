"""The `keelbook` program."""

import ast
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from keelbook.cli.call import BookOption
from keelbook.ledger.release import RELEASE

Runnable = Callable[..., None] | typer.Typer

# Help panel, then the module under `commands`, then its commands.
COMMANDS: dict[str, dict[str, str]] = {
    "Start": {"demo": "demo", "catalogue": "parts templates"},
    "Design": {"yard": "new roll clone fit remove commission acquire", "shipwright": "solve"},
    "In service": {
        "service": "retrofit damage destroy use repair transfer rename retire lose scrap note"
    },
    "Ask": {
        "show": "show",
        "fleet": "fleet",
        "price": "price",
        "log": "log",
        "ask": "diff blame trace title inspect engage",
        "query": "query",
    },
    "History": {"history": "undo redo revert amend reveal branch branches merge tag"},
    "Money": {
        "accounts": "costs statement value",
        "money": "finance pay income expense",
        "stores": "store sell",
    },
    "Owners and crew": {
        "balance": "balance",
        "owners": "deposit withdraw stake payout rename-owner",
        "crew": "hire dismiss crew",
    },
    "Share": {
        "rules": "rules",
        "importing": "import",
        "exchange": "export schema",
        "publish": "publish",
        "serve": "serve",
        "pull": "pull",
    },
    "Keep": {"keep": "verify rebuild backup dump restore upgrade"},
}
_HOMES = {
    name: (panel, module)
    for panel, modules in COMMANDS.items()
    for module, names in modules.items()
    for name in names.split()
}


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"keelbook {RELEASE}")
        raise typer.Exit


def _root(
    context: typer.Context,
    book: BookOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print it.")
    ] = False,
) -> None:
    """A ledger of starship designs, refits and sales. Start with: keelbook demo"""
    context.obj = book


def _imported(module: str, name: str) -> Runnable:
    command: Runnable = _named(vars(import_module(module)), name)
    return command


def _described(module: str, name: str) -> Runnable:
    """A stand-in for the list of commands, which would otherwise import the whole program."""

    def stand_in() -> None: ...

    stand_in.__doc__ = _named(_descriptions(module), name)
    return stand_in if stand_in.__doc__ else _imported(module, name)


@cache
def _descriptions(module: str) -> dict[str, str | None]:
    """Each function's docstring, and the `help` of each group of commands, from the source."""
    spec: Any = find_spec(module)
    found: dict[str, str | None] = {}
    for node in ast.parse(spec.loader.get_source(module) or "").body:
        match node:
            case ast.FunctionDef(name=name):
                found[name] = ast.get_docstring(node)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(keywords=keywords)):
                helps = (each.value for each in keywords if each.arg == "help")
                found[name] = next(
                    (str(h.value) for h in helps if isinstance(h, ast.Constant)), None
                )
    return found


def _named(members: Mapping[str, Any], name: str) -> Any:
    # `import` is a keyword, so its function is `import_`.
    return members.get(f"{name}_") or members.get(name.replace("-", "_"))


def build_app(
    names: Iterable[str] = _HOMES, find: Callable[[str, str], Runnable] = _imported
) -> typer.Typer:
    app = typer.Typer(
        name="keelbook",
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    for name in names:
        panel, module = _HOMES[name]
        command = find(f"keelbook.cli.commands.{module}", name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panel)
        else:
            app.command(name, rich_help_panel=panel)(command)
    return app


def needed(arguments: Sequence[str]) -> Iterable[str]:
    """Importing every command would take longer than most of them do, so find the one called."""
    words = list(arguments)
    if words[:1] == ["--book"]:
        del words[:2]
    elif words and words[0].startswith("--book="):
        del words[0]
    if words[:1] == ["--version"]:
        return ["show"]
    return words[:1] if words and words[0] in _HOMES else _HOMES


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if "_KEELBOOK_COMPLETE" in os.environ:
        app = build_app()
    elif sys.argv[1:] in ([], ["--help"], ["-h"]):
        app = build_app(find=_described)
    else:
        app = build_app(needed(sys.argv[1:]))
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
