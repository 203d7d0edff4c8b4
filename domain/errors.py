"""Every way Keelbook says no. Each names its cause, its figures and the way out."""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple


class Option(NamedTuple):
    """An argument of `Book`, by its name there. `True` turns a switch on."""

    name: str
    value: str | bool | None = None


class Command:
    """A method of `Book`, by its name there, with any arguments that matter."""

    def __init__(self, name: str, *arguments: str | Option) -> None:
        self.name, self.arguments = name, arguments


Remedy = Sequence[str | Option | Command]
"""Words, and among them the options and commands that each front end names in its own way."""

Wording = Callable[[Option | Command], str]


def in_python(step: Option | Command) -> str:
    def spelt(each: str | Option) -> str:
        if isinstance(each, str):
            return repr(each)
        return f"{each.name}={'...' if each.value is None else repr(each.value)}"

    if isinstance(step, Option):
        return spelt(step)
    return f"Book.{step.name}({', '.join(map(spelt, step.arguments))})"


class Refusal(Exception):
    """Keelbook will not do what was asked, and has written nothing.

    `figures` are the values behind the `cause`, by name. `details` list its instances.
    """

    def __init__(
        self,
        cause: str = "",
        *remedy: str | Option | Command,
        details: "Iterable[str | Refusal]" = (),
        **figures: object,
    ) -> None:
        self.cause, self.remedy, self.figures = cause, remedy, figures
        self.details = tuple(details)
        super().__init__(self.worded(in_python))

    def worded(self, wording: Wording) -> str:
        steps = (step if isinstance(step, str) else wording(step) for step in self.remedy)
        told = (each if isinstance(each, str) else each.worded(wording) for each in self.details)
        listing = [textwrap.indent(each, "    ")[2:] for each in told]
        pieces = [self.cause, *listing, "".join(steps).strip()]
        return ("\n" if listing else " ").join(filter(None, pieces))

    def within(self, place: str, kind: "type[Refusal] | None" = None) -> "Refusal":
        """The same refusal, said of a file or of a place in one."""
        cause = f"{place}: {self.cause}"
        return (kind or type(self))(cause, *self.remedy, details=self.details, **self.figures)


class NotFound(Refusal):
    """No ship, branch, part or event goes by that name."""


class BadValue(Refusal):
    """A number, date, name or file cannot be read, or is past a limit."""


class BadPack(Refusal):
    """A file of house rules does not fit its system's pack."""


class IllegalDesign(Refusal):
    """The result would break a rule that has not been waived."""


class Clash(Refusal):
    """A change to the past, or a merge, contradicts other events."""


class BadBook(Refusal):
    """The book cannot be opened or written."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing when no known word is close."""
    spellings = {name.casefold(): name for name in known}
    typed = word.casefold()
    close = get_close_matches(typed, spellings, n=3, cutoff=0.7)
    close = close or [name for name in spellings if len(typed) > 2 and typed in name][:4]
    return f" Did you mean {' or '.join(spellings[name] for name in close)}?" if close else ""


def quoted(text: object) -> str:
    """The user's text for a message: short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


class Unassessable(BadPack):
    """One ship's rules cannot be had, or fail on it. The rest of the book is unharmed."""


@contextmanager
def assessing(ship: str) -> Iterator[None]:
    """Say whose rules failed. A system may be another's code, and so fail in any way."""
    place = f"{ship or 'The design'} cannot be assessed"
    try:
        yield
    except (Unassessable, BadBook, Clash, BadValue):
        raise
    except Refusal as error:
        raise error.within(place, Unassessable) from error
    except Exception as error:
        cause = f"{place}: its rules failed with {error!r}."
        raise Unassessable(cause, "Report that to whoever wrote the rule system.") from error


def no_such_owner(name: str, known: Iterable[str]) -> NotFound:
    hint = did_you_mean(name, known)
    remedy: Remedy = [hint] if hint else [Command("balance"), " lists the owners."]
    return NotFound(f"There is no owner called {quoted(name)}.", *remedy)
