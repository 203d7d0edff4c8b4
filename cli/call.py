"""What every command shares: the book, the common options, and how it ends."""

import inspect
import os
import shlex
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from keelbook.cli.help import PlainCommand
from keelbook.cli.printing import print_error, track
from keelbook.domain.errors import BadValue, Command, Option, Refusal
from keelbook.ledger.engine.reader import Reader
from keelbook.projections.json_form import dumps

if TYPE_CHECKING:
    from keelbook.ledger import Book
    from keelbook.ledger.engine.stamps import MaybeSecret, Signed, Stamped

T = TypeVar("T")
DEFAULT_BOOK = "campaign.keelbook"

BookOption = Annotated[
    str | None,
    typer.Option(
        "--book",
        metavar="FILE_OR_URL",
        help=f"The campaign's book. Else $KEELBOOK_BOOK, else ./{DEFAULT_BOOK}.",
    ),
]


def _common(name: str, kind: Any, default: object, flag: str, **settings: Any) -> inspect.Parameter:
    option = typer.Option(flag, rich_help_panel="Common options", **settings)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


_ALWAYS = [
    _common("as_json", bool, False, "--json", help="Print the result as JSON."),
    _common("book", str | None, None, "--book", hidden=True),
]
_SIGNED = [
    _common("date", str | None, None, "--date", help="A date, or +14 or +2w. By default, today."),
    _common("note", str, "", "--note", help="Why, for the log."),
    _common("author", str | None, None, "--author", help="Who. Else $KEELBOOK_AUTHOR, else login."),
]
_BACKDATE = _common("backdate", bool, False, "--backdate", help="Allow an earlier date.")
_SECRET = _common("secret", bool, False, "--secret", help="Keep it from the players.")
_PLAYERS = _common("players", bool, False, "--players", help="As the players know it: no secrets.")
_CALENDAR = _common(
    "calendar", str | None, None, "--calendar", help="For a new book: imperial or iso."
)
_OPTIONS = {
    None: [],
    "signed": _SIGNED,
    "founding": [*_SIGNED, _CALENDAR],
    "stamped": [*_SIGNED, _BACKDATE],
    "maybe_secret": [*_SIGNED, _BACKDATE, _SECRET],
}


def locate(given: str | None) -> str:
    return given or os.environ.get("KEELBOOK_BOOK") or DEFAULT_BOOK


@dataclass
class Call:
    """One run of one command."""

    location: str
    as_json: bool
    options: dict[str, Any]
    exits: ExitStack = field(default_factory=ExitStack)

    @cached_property
    def book(self) -> "Book":
        from keelbook.ledger.book import Book  # noqa: PLC0415
        from keelbook.ledger.players import PlayersBook  # noqa: PLC0415

        kind = PlayersBook if self.players else Book
        author, calendar = os.environ.get("KEELBOOK_AUTHOR"), self.options.get("calendar")
        return self.exits.enter_context(
            kind(self.location, author=author, calendar=calendar, track=track)
        )

    @cached_property
    def reader(self) -> "Reader | Book":
        """For `show`, `fleet` and `balance`, which start sooner without the rest of `Book`."""
        if self.players:
            return self.book
        return self.exits.enter_context(Reader(self.location, track=track))

    @property
    def signed(self) -> "Signed":
        given = self.options
        return {"date": given["date"], "note": given["note"], "author": given["author"]}

    @property
    def stamped(self) -> "Stamped":
        return {**self.signed, "backdate": self.options["backdate"]}

    @property
    def maybe_secret(self) -> "MaybeSecret":
        return {**self.stamped, "secret": self.options["secret"]}

    @property
    def players(self) -> bool:
        return bool(self.options.get("players"))

    def emit(self, result: T, view: Callable[[T], None]) -> None:
        if self.as_json:
            typer.echo(dumps(result, indent=2))
        else:
            view(result)


def _must_be_text(context: typer.Context, values: dict[str, Any]) -> None:
    """Python passes on the bytes that it cannot decode, and no database or screen takes them."""
    for parameter in context.command.params:
        value = values.get(parameter.name or "")
        try:
            for each in value if isinstance(value, list | tuple) else [value]:
                str(each).encode()
        except UnicodeEncodeError:
            # It is not quoted, since an address may hold a password.
            name = parameter.opts[0] if parameter.opts[0][0] == "-" else parameter.opts[0].upper()
            raise BadValue(
                f"{name} holds bytes that are not text.",
                "Type it again, with the terminal set to UTF-8.",
            ) from None


Writes = Literal["signed", "founding", "stamped", "maybe_secret"] | None


def command(
    app: typer.Typer, example: str, writes: Writes = None, *, players: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add to `app` a command made of a function whose first parameter is a `Call`.

    It gains the common options and the example, and a `Refusal` becomes one message and exit 1.
    """
    common = [*_OPTIONS[writes], *([_PLAYERS] if players else []), *_ALWAYS]

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        def run(context: typer.Context, **arguments: Any) -> None:
            options = {option.name: arguments.pop(option.name) for option in common}
            call = Call(locate(options["book"] or context.obj), options["as_json"], options)
            try:
                _must_be_text(context, {**arguments, **options, "book": call.location})
                with call.exits:
                    function(call, **arguments)
            except Refusal as refusal:
                print_error(refusal.worded(as_typed))
                raise typer.Exit(1) from None

        _, *own = inspect.signature(function).parameters.values()
        parameters = [inspect.signature(run).parameters["context"], *own, *common]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        # `import` is a keyword, so its function is `import_`.
        name = function.__name__.removesuffix("_").replace("_", "-")
        text = f"{inspect.getdoc(function)}\n\nExample: keelbook {example}"
        app.command(name, cls=PlainCommand, help=text)(run)
        return function

    return decorate


_COMMANDS = {"adopt": "rules adopt", "use_rules": "rules use", "reopen_branch": "branches --reopen"}
_FLAGS = {
    "towards": "for",
    "everyone": "all",
    "location": "book",
    "settings": "set",
    "until": "to",
    "params": "param NAME=VALUE",
}


def as_typed(step: Option | Command) -> str:
    if isinstance(step, Option):
        return _flag(step)
    arguments = (each if isinstance(each, str) else _flag(each) for each in step.arguments)
    return f"`{' '.join(['keelbook', _COMMANDS.get(step.name, step.name), *arguments])}`"


def _flag(option: Option) -> str:
    if option.name == "prefer":
        return f"--{option.value}"
    flag = f"--{_FLAGS.get(option.name, option.name).replace('_', '-')}"
    return f"{flag} {shlex.quote(option.value)}" if isinstance(option.value, str) else flag
