"""Arguments and options that several commands take, with their shell completion."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer

from keelbook.cli.call import locate
from keelbook.domain.errors import Refusal
from keelbook.domain.rules.registry import SYSTEM_NAMES, installed_systems
from keelbook.ledger.engine.reader import Reader


def _location(context: typer.Context) -> str:
    return locate(context.params.get("book") or context.find_root().params.get("book"))


def _starting(typed: str, names: list[str]) -> list[str]:
    # Names match in any letter case, and the shell keeps only those that begin as typed.
    cut = len(typed)
    return [typed + name[cut:] for name in names if name[:cut].casefold() == typed.casefold()]


def complete_ships(context: typer.Context, incomplete: str) -> Iterator[str]:
    with suppress(Refusal), Reader(_location(context)) as book:
        yield from _starting(incomplete, book.ships(branches=True))


def complete_parts(context: typer.Context, incomplete: str) -> Iterator[str]:
    from keelbook.ledger import Book  # noqa: PLC0415

    # Until its last argument has begun, a command's first is not parsed yet.
    ship = context.params.get("ship") or next(iter(context.args), "")
    with suppress(Refusal), Book(_location(context)) as book:
        yield from _starting(incomplete, [part.name for part in book.catalogue(ship)])


def complete_systems() -> list[str]:
    return installed_systems()


SYSTEMS = f"{', '.join(SYSTEM_NAMES)}, or a plugin's."
Ship = Annotated[
    str, typer.Argument(help="A ship's name, or SHIP@BRANCH.", autocompletion=complete_ships)
]
AnyShip = Annotated[
    str | None,
    typer.Argument(
        help="A ship or branch, if it is to be about one.",
        autocompletion=complete_ships,
    ),
]
ShipOrOwner = Annotated[
    str, typer.Argument(help="A ship's name, or an owner's.", autocompletion=complete_ships)
]
IsOwner = Annotated[
    bool, typer.Option("--owner", help="The owner is meant, though a ship has the same name.")
]
Category = Annotated[
    str, typer.Option(metavar="WORD", help="Such as fuel. By default, the one its label last had.")
]
OtherShip = Annotated[
    str | None, typer.Argument(help="Another ship or branch.", autocompletion=complete_ships)
]
Parts = Annotated[
    list[str] | None,
    typer.Argument(metavar="PART[=VALUE]", help="See `parts`.", autocompletion=complete_parts),
]
At = Annotated[
    str | None, typer.Option(metavar="EVENT_OR_DATE", help="An event number, a date or a tag.")
]
System = Annotated[str | None, typer.Option(help=SYSTEMS, autocompletion=complete_systems)]
Owner = Annotated[str | None, typer.Option(help="Who owns it.")]
Rules = Annotated[str | None, typer.Option(metavar="PACK.toml", help="A file of house rules.")]
AgreedPrice = Annotated[
    str | None, typer.Option(metavar="CREDITS", help="An agreed price, in place of the rule's.")
]
Days = Annotated[int | None, typer.Option(help="Days in the yard, in place of the rule's.")]
Yard = Annotated[str, typer.Option(help="The yard that does the work.")]
Place = Annotated[str, typer.Option(help="Where.")]
Waive = Annotated[
    list[str] | None, typer.Option(metavar="RULE", help="Allow a broken rule. Needs --note.")
]
Quote = Annotated[bool, typer.Option("--quote", help="Show the result, and write nothing.")]
Salvaged = Annotated[bool, typer.Option("--salvaged", help="Found parts: pay the labour alone.")]
Custom = Annotated[str | None, typer.Option(metavar="NAME", help="Add a one-off part.")]
CustomSize = Annotated[
    str | None, typer.Option("--size", metavar="SIZE", help="Its tons or slots.")
]
CustomCost = Annotated[
    str | None, typer.Option("--cost", metavar="CREDITS", help="Its yard price.")
]
Label = Annotated[str, typer.Argument(help="What it was for.")]
Amount = Annotated[str, typer.Argument(help="Such as Cr1,500,000, MCr1.5 or 1.5M.")]
Words = Annotated[
    list[str] | None, typer.Argument(metavar="WORD", help="Only what mentions all of these.")
]
AnySystem = Annotated[str | None, typer.Argument(help=SYSTEMS, autocompletion=complete_systems)]
OneSystem = Annotated[str, typer.Argument(help=SYSTEMS, autocompletion=complete_systems)]


def with_custom(
    parts: list[str] | None, name: str | None, size: str | None, cost: str | None
) -> list[str]:
    """The parts typed, and the one that `--custom NAME --size --cost` describes."""
    if name is None:
        if size or cost:
            raise typer.BadParameter("--size and --cost describe a part named by --custom.")
        return parts or []
    whole = name.count(":") >= 2 and not (size or cost)
    return [*(parts or []), f"custom=1x{name if whole else f'{name}:{size or 0}:{cost or 0}'}"]


def required(parts: list[str] | None) -> list[str]:
    if not parts:
        raise typer.BadParameter("Name at least one part. `keelbook parts SYSTEM` lists them.")
    return parts


Detail = Annotated[
    bool, typer.Option("--detail", help="Give all that the short answer leaves out.")
]
