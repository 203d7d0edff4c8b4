"""An event as it would be in another copy of the book, where events have other numbers.

A field that holds an event's number says so by its type, and is then renumbered wherever it is.
"""

import re
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel

from keelbook.domain.parts.lots import CRAFT

M = TypeVar("M", bound=BaseModel)


class Renumbering(NamedTuple):
    event: Callable[[int], int]
    position: Callable[[int], int]

    def first_in(self, text: str) -> str:
        return re.sub("[0-9]+", lambda found: str(self.event(int(found[0]))), text, count=1)

    def craft_in(self, mark: tuple[str, str]) -> tuple[str, str]:
        return (CRAFT, self.first_in(mark[1])) if mark[0] == CRAFT else mark


class Reference(NamedTuple):
    """Marks a type whose values hold an event's number."""

    renumber: Callable[[Renumbering, Any], Any]


EventNumber = Annotated[int, Reference(lambda numbers, event: numbers.event(event))]
BookPosition = Annotated[int, Reference(lambda numbers, event: numbers.position(event))]
"""The book as it stood after an event, and not the event itself."""
NumberedText = Annotated[str, Reference(Renumbering.first_in)]
"""Its first number is an event's, as in the id of an item or a lot."""
ThingMark = Annotated[tuple[str, str], Reference(Renumbering.craft_in)]


def renumbered(model: M, numbers: Renumbering) -> M:
    changes = {
        name: _mapped(field.rebuild_annotation(), value, numbers)
        for name, field in type(model).model_fields.items()
        if (value := getattr(model, name))
    }
    return model.model_copy(update=changes)


def _mapped(kind: Any, value: Any, numbers: Renumbering) -> Any:
    inner = get_args(kind)
    if isinstance(value, BaseModel):
        return renumbered(value, numbers)
    if get_origin(kind) is Annotated:
        marks = [each for each in inner if isinstance(each, Reference)]
        return marks[0].renumber(numbers, value) if marks else _mapped(inner[0], value, numbers)
    if get_origin(kind) is tuple:
        kinds = inner[:1] * len(value) if inner[-1] is ... else inner
        return tuple(_mapped(*each, numbers) for each in zip(kinds, value, strict=True))
    if type(None) in inner and value is not None:
        return _mapped(inner[0], value, numbers)
    return value
