"""A pack's figures in everyday words: how one is said, and how one is found."""

from collections.abc import Iterable, Sequence

from keelbook.domain.values.formatting import capital, spoken
from keelbook.domain.values.names import snake

_ALIKE = (
    ("cost", "price", "credits"),
    ("tons", "tonnage", "size"),
    ("retrofit", "refit", "upgrade"),
    ("salary", "salaries", "wage", "pay"),
    ("funding", "loan", "finance"),
    ("drive", "engine"),
    ("plant", "power", "reactor"),
    ("stateroom", "cabin"),
    ("manoeuvre", "m_drive", "thruster"),
    ("jump", "j_drive"),
    ("defence", "defense"),
    ("labour", "labor"),
    ("maintenance", "upkeep"),
    ("electronics", "sensor"),
    ("weapon", "gun"),
)
_FILLERS = {"a", "an", "the", "of", "for", "per"}


def said_figure(key: str) -> str:
    return " \u203a ".join(
        capital(name) if name.islower() else name for name in map(spoken, key.split("."))
    )


def found(keys: Iterable[str], wanted: Sequence[str]) -> list[str]:
    """The keys that hold every word. Failing any, those that hold a like word for each."""
    typed = " ".join(wanted).split()
    # A lone capital is the letter of a drive, and no article.
    words = [word for word in typed if word not in _FILLERS] or typed
    texts = {key: snake(f"{key} {said_figure(key)}") for key in keys}
    for forms in (_as_typed, _alike):
        spelt = [forms(snake(word)) for word in words]
        if hits := [
            key for key, text in texts.items() if all(_holds(text, each) for each in spelt)
        ]:
            return hits
    return []


def _as_typed(word: str) -> set[str]:
    return {word, word.removesuffix("s")} if len(word) > 3 else {word}


def _alike(word: str) -> set[str]:
    forms = _as_typed(word)
    return forms.union(*(group for group in _ALIKE if forms.intersection(group)))


def _holds(text: str, forms: set[str]) -> bool:
    """A single letter must stand alone, or it would be in every key."""
    return any(form in (text if form[1:] else text.replace(".", "_").split("_")) for form in forms)
