"""Frozen dataclasses that cost nothing until they are used."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

_MAKING = RLock()


class _OnFirstUse:
    """Stands in for something that `dataclass` has yet to give a class."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        kind: Any = next((base for base in owner.__mro__ if Frozen in base.__bases__), None)
        if kind is None:
            raise AttributeError(self._name)
        with _MAKING:
            if self._name not in vars(kind):
                dataclass(kind, frozen=True, eq=False, repr=False)
                kind._values = attrgetter("__class__", *(each.name for each in fields(kind)))
        return getattr(owner if instance is None else instance, self._name)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A class that derives directly from this is a `@dataclass(frozen=True)`.

    Making a dataclass compiles its methods, and a command imports several times as many as it uses.
    """

    if TYPE_CHECKING:
        __dataclass_fields__: ClassVar[dict[str, Any]]
        _values: ClassVar[Callable[[Any], object]]
    else:
        __init__ = _OnFirstUse()
        __dataclass_fields__ = _OnFirstUse()
        __dataclass_params__ = _OnFirstUse()
        _values = _OnFirstUse()

    def __eq__(self, other: object) -> bool:
        values = type(self)._values
        return type(other) is type(self) and values(self) == values(other)

    def __hash__(self) -> int:
        return hash(type(self)._values(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__qualname__}({', '.join(shown)})"
