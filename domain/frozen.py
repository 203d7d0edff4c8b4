"""Immutable records whose classes cost nothing until they are used."""

from collections.abc import Callable
from dataclasses import FrozenInstanceError, dataclass, field, fields
from functools import cache
from inspect import get_annotations, isfunction
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

_MAKING = RLock()


class _OnFirstUse:
    """Stands in for something that `dataclass` has yet to give a class."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        # `inspect.signature` binds `__init__` to the class itself.
        owner = instance if isinstance(instance, type) else owner
        kind: Any = next((base for base in owner.__mro__ if Frozen in base.__bases__), None)
        if kind is None:
            raise AttributeError(self._name)
        with _MAKING:
            if self._name not in vars(kind):
                # Without one, `dataclass` writes it from the signature, which is slow.
                kind.__doc__ = kind.__doc__ or kind.__name__
                dataclass(kind, frozen=True, eq=False, repr=False)
                compared = (each.name for each in fields(kind) if each.compare)
                kind._values = attrgetter("__class__", *compared)
        made = vars(kind)[self._name]
        return made.__get__(instance, owner) if isfunction(made) else made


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


@dataclass_transform(kw_only_default=True, frozen_default=True)
class ByKeyword:
    """For a family of classes that inherit fields. A field's default is its class attribute."""

    def __init__(self, /, **given: object) -> None:
        kind: type = type(self)
        if wrong := (given.keys() - fields_of(kind).keys()) | (_required(kind) - given.keys()):
            raise TypeError(f"{kind.__name__} is missing, or has no field, {sorted(wrong)}")
        vars(self).update(given)

    def replace(self, /, **changes: object) -> Self:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **changes)
        return copy

    def __setattr__(self, name: str, _: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")


@cache
def fields_of(kind: type) -> dict[str, Any]:
    """A class's annotations, with those that it inherits."""
    return {
        name: annotation
        for base in reversed(kind.__mro__)
        for name, annotation in get_annotations(base).items()
        if getattr(annotation, "__origin__", None) is not ClassVar
    }


@cache
def _required(kind: type) -> set[str]:
    return {name for name in fields_of(kind) if not hasattr(kind, name)}
