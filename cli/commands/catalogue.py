"""What there is to build with."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.catalogue import show_parts, show_templates

OneSystem = Annotated[str, Argument(help=a.SYSTEMS, autocompletion=a.complete_systems)]
AnySystem = Annotated[str | None, Argument(help=a.SYSTEMS, autocompletion=a.complete_systems)]
Words = Annotated[
    list[str] | None, Argument(metavar="[WORD]...", help="Only what mentions all of these.")
]
# `new` and `roll` take the system as an option, so people will try that here too.
_Named = Annotated[str | None, Option("--system", hidden=True)]


@command("parts cepheus turret")
def parts(
    call: Call,
    system: OneSystem,
    words: Words = None,
    rules: a.Rules = None,
) -> None:
    """A system's catalogue: how to write each part, its size, its cost and their origin."""
    entries = call.book.offer(system, rules, matching=words or ()).parts
    call.emit(entries, lambda found: show_parts(found, in_full=bool(words)))


@command("templates cepheus")
def templates(call: Call, system: AnySystem = None, named: _Named = None) -> None:
    """The built-in ships, with their prices and where their printed figures differ."""
    call.emit(call.book.templates(system or named), show_templates)
