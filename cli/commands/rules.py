"""A system's figures, and a table's own."""

import os
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.help import PlainGroup
from keelbook.cli.output import write_output
from keelbook.cli.printing import say
from keelbook.cli.views.rules import show_adoption, show_figures, show_use
from keelbook.domain.errors import Refusal
from keelbook.domain.rules.registry import SYSTEM_NAMES, installed_systems

app = Typer(
    cls=PlainGroup,
    help="A system's figures, and your table's own.\n\nExample: keelbook rules show points caps",
    no_args_is_help=True,
)

HouseOnly = Annotated[bool, Option("--house-only", help="Only what the rule text does not give.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="One figure, such as retrofit.terms=graded."),
]
MoreSettings = Annotated[list[str] | None, Argument(hidden=True)]
OfShip = Annotated[
    str | None,
    Option(help="The pack that this ship has in the book.", autocompletion=a.complete_ships),
]


@command(app, "rules show points caps civilian")
def show(
    call: Call,
    system: a.AnySystem = None,
    words: a.Words = None,
    house_only: HouseOnly = False,
    rules: a.Rules = None,
    ship: OfShip = None,
    at: a.At = None,
) -> None:
    """Each figure of a pack, with its origin: stated, derived or house."""
    _need_a_pack(system, ship)
    if ship is not None and system is not None and not _is_a_system(system):
        # A ship implies its system, so this is already a search word.
        words = [system, *(words or ())]
        system = None
    figures = call.book.figures(
        system, rules=rules, ship=ship, at=at, house_only=house_only, matching=words or ()
    )
    call.emit(figures, show_figures)


@command(app, "rules export points --house-only --output ours.toml")
def export(
    call: Call,
    system: a.AnySystem = None,
    house_only: HouseOnly = False,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="The file to write.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace that file if it is there.")] = False,
    rules: a.Rules = None,
    ship: OfShip = None,
    at: a.At = None,
) -> None:
    """A commented file of house rules, ready for the figures in your own rule text."""
    _need_a_pack(system, ship)
    file = call.book.export_rules(system, rules=rules, ship=ship, at=at, house_only=house_only)
    if output is None or output == "-":
        call.emit(file, lambda _: write_output(call, None, file.text))
        return
    if not force and os.path.isfile(output):  # noqa: PTH113
        raise Refusal(
            f"{output} is there already.", "Name a new file, or add --force to replace it."
        )
    write_output(call, output, file.text)
    call.emit(file, lambda _: say(f"Wrote {output}. Its first lines say how to fill it in."))


@command(app, "rules adopt Kestrel ours.toml --quote", "stamped")
def adopt(
    call: Call,
    ship: a.Ship,
    pack: Annotated[str | None, Argument(help="A TOML file of house rules.")] = None,
    built_in: Annotated[
        bool, Option("--built-in", help="Go to this release's own pack, with no house rules.")
    ] = False,
    settings: Settings = None,
    quote: a.Quote = False,
    more: MoreSettings = None,
) -> None:
    """Judge a ship by other figures from now on. What was paid stays as it was."""
    file, lines = _file_and_settings(pack, more, settings, built_in)
    result = call.book.adopt(
        ship, file, settings=lines, built_in=built_in, quote=quote, **call.stamped
    )
    call.emit(result, show_adoption)


@command(app, "rules use points --set retrofit.terms=graded --all", "stamped")
def use(
    call: Call,
    system: a.OneSystem,
    file: Annotated[str | None, Argument(help="A TOML file of house rules, or a game.")] = None,
    every: Annotated[
        bool, Option("--all", help="Adopt them on the system's old ships too.")
    ] = False,
    built_in: Annotated[bool, Option("--built-in", help="Go back to no house rules.")] = False,
    settings: Settings = None,
    quote: a.Quote = False,
    more: MoreSettings = None,
) -> None:
    """Set the book's rules for a system's new ships. What was paid stays as it was."""
    rules, lines = _file_and_settings(file, more, settings, built_in)
    result = call.book.use_rules(
        system, rules, settings=lines, built_in=built_in, all=every, quote=quote, **call.stamped
    )
    call.emit(result, show_use)


def _file_and_settings(
    first: str | None, more: list[str] | None, settings: list[str] | None, built_in: bool
) -> tuple[str | None, list[str]]:
    """After one --set, further settings need none."""
    words = [word for word in (first, *(more or ())) if word is not None]
    files = [word for word in words if not (settings and "=" in word)]
    lines = [*(settings or ()), *(word for word in words if word not in files)]
    if len(files) + built_in > 1 or not (files or built_in or lines):
        raise BadParameter("Give a file of house rules or --built-in, or --set KEY=VALUE.")
    return next(iter(files), None), lines


def _need_a_pack(system: str | None, ship: str | None) -> None:
    if system is None and ship is None:
        raise BadParameter(f"Name a system ({', '.join(SYSTEM_NAMES)}), or a --ship.")


def _is_a_system(word: str) -> bool:
    return word.casefold() in SYSTEM_NAMES or word.casefold() in installed_systems()
