"""A `Book` method's parameters as a form's fields, and the fields back as a call."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from werkzeug.datastructures import MultiDict

from keelbook.domain.amounts import parse_whole
from keelbook.domain.errors import Refusal
from keelbook.ledger import Book
from keelbook.projections.sheet import Sheet

Form = MultiDict[str, str]
Arguments = dict[str, Any]

_SUPPLIED = ("ship", "system", "quote", "dry_run", "author")
"""The page gives these, and never the user."""
_LARGEST_WHOLE = 10**18


@dataclass(frozen=True)
class Upload:
    """A file that was sent. It is read from our own copy, and spoken of by the user's name."""

    name: str
    path: Path
    digest: str = ""
    """A form that comes back names it by this, if it is kept."""

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


@dataclass
class Visit:
    """One request: what it concerns, and what was typed."""

    book: Book
    ship: str | None
    system: str
    sent: Form
    uploads: Mapping[str, Upload] = field(default_factory=dict)

    @cached_property
    def sheet(self) -> Sheet:
        return self.book.show(self.ship or "")


class FieldChoice(NamedTuple):
    value: str
    label: str
    counted: bool = False
    """It takes a number, as in `missile=12`."""


class IncompleteForm(Refusal):
    """A form is not filled in yet, which is no fault until it is to be recorded."""


Kind = Literal[
    "text", "whole", "area", "lines", "tick", "choice", "picks", "counts", "rows", "file"
]

_FEWEST_ROWS = 10


@dataclass(frozen=True)
class Field:
    label: str
    hint: str = ""
    kind: Kind = "text"
    choices: Callable[[Visit], Iterable[FieldChoice]] = lambda _: ()
    """For a text, these are suggestions."""
    rare: bool = False
    """It is shown under "More"."""
    required: bool = False
    name: str = ""
    columns: tuple["Field", ...] = ()
    """Those of each of its rows."""

    def read(self, visit: Visit) -> object:
        """The argument, or `None` to leave it out."""
        text = visit.sent.get(self.name, "").replace("\r\n", "\n")
        match self.kind:
            case "file":
                return visit.uploads.get(self.name)
            case "tick":
                return bool(text) or None
            case "picks":
                return list(self._picked(visit.sent)) or None
            case "counts":
                counts = prefixed(visit.sent, f"{self.name}:")
                return [f"{value}={count}" for value, count in counts if count] or None
            case "rows":
                return list(self._filled(visit)) or None
            case "lines":
                return [line.strip() for line in text.splitlines() if line.strip()] or None
            case "whole" if text.strip():
                return parse_whole(text.strip(), self.label, _LARGEST_WHOLE)
            case "area" if text.strip():
                return text
        return text.strip() or None

    def rows(self, sent: Form) -> list[tuple["Field", ...]]:
        """Enough to hold what was sent and more. A later row's fields are named like `amount.2`."""
        rows = [self.columns]
        while len(rows) < _FEWEST_ROWS or any(
            _is_used(row, sent) for row in rows[-_FEWEST_ROWS // 2 :]
        ):
            ending = f".{len(rows) + 1}"
            rows.append(tuple(replace(each, name=each.name + ending) for each in self.columns))
        return rows

    def _filled(self, visit: Visit) -> Iterator["Row"]:
        for row in self.rows(visit.sent):
            if _is_used(row, visit.sent):
                values, names = _read(row, visit), [each.name for each in self.columns]
                yield Row(dict(zip(names, values.values(), strict=True)), row)

    def _picked(self, sent: Form) -> Iterator[str]:
        """A number counts only beside a box that is ticked."""
        for value in sent.getlist(self.name):
            count = sent.get(f"{self.name}:{value}", "").strip()
            yield f"{value}={count}" if count else value


class Row(NamedTuple):
    values: Arguments
    """By the names of the columns."""
    fields: tuple[Field, ...]


def _is_used(row: Iterable[Field], sent: Form) -> bool:
    return any(sent.get(each.name, "").strip() for each in row if each.kind != "choice")


def _read(fields: Sequence[Field], visit: Visit) -> Arguments:
    given = {each.name: each.read(visit) for each in fields}
    for each in fields:
        if each.required and given[each.name] is None:
            first = next((column for column in each.columns if column.required), each)
            verb = "Choose" if first.kind in ("choice", "picks", "file") else "Fill in"
            raise IncompleteForm(f"{verb} “{first.label}”.", field=first.name)
    return given


def prefixed(form: Form, prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in form.items():
        if name.startswith(prefix):
            yield name.removeprefix(prefix), value.strip()


def parameters(method: str) -> Mapping[str, Parameter]:
    _book, *others = signature(getattr(Book, method)).parameters.values()
    return {each.name: each for each in others}


def fields_of(method: str, wording: Mapping[str, Field | None]) -> Iterator[Field]:
    """A field for each parameter. One that `wording` forgets is an error; `None` leaves it out."""
    for name, parameter in parameters(method).items():
        needed = parameter.default is Parameter.empty and "VAR" not in parameter.kind.name
        signed = parameter.kind is Parameter.VAR_KEYWORD
        for each in get_args(parameter.annotation)[0].__annotations__ if signed else [name]:
            if each not in _SUPPLIED and (worded := wording[each]):
                yield replace(worded, name=each, required=worded.required or needed)


def arguments(method: str, fields: Sequence[Field], visit: Visit) -> Arguments:
    known, given = parameters(method), _read(fields, visit)
    if "ship" in known:
        given["ship"] = visit.ship
    if "system" in known and not given.get("ship"):
        given["system"] = visit.system
    return {name: value for name, value in given.items() if value is not None}


def call(book: Book, method: str, given: Arguments) -> Any:
    keywords, leading = dict(given), []
    for name, parameter in parameters(method).items():
        if parameter.kind is Parameter.VAR_POSITIONAL:
            leading += keywords.pop(name, ())
        elif parameter.kind is Parameter.POSITIONAL_OR_KEYWORD:
            default = None if parameter.default is Parameter.empty else parameter.default
            leading.append(keywords.pop(name, default))
    return getattr(book, method)(*leading, **keywords)
