"""Every way Keelbook says no. A message names the cause and the way out."""

from collections.abc import Iterable


class Refusal(Exception):
    """Keelbook will not do what was asked, and has written nothing."""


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
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    typed = word.casefold()
    close = get_close_matches(typed, spellings, n=3, cutoff=0.7)
    close = close or [name for name in spellings if len(typed) > 2 and typed in name][:4]
    return f" Did you mean {' or '.join(spellings[name] for name in close)}?" if close else ""


def quoted(text: object) -> str:
    """The user's text for a message: short, and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")
