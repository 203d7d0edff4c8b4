"""Typed views of a pack, through which rules read its figures.

    class Hull(Figures):
        cost: int
        armour: int = 0         # a row may leave it out

    class OurFigures(CommonFigures):
        hulls: Rows[Hull]

A figure is an `int`, `Fraction`, `bool` or `str`, or a tuple of one of those. Rows may also
hold `Fraction | str`.
"""

import inspect
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from itertools import filterfalse
from types import UnionType
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin

from keelbook.domain.packs.table import Convert, Table
from keelbook.domain.values.origins import Origin

T = TypeVar("T")
_REQUIRED = object()


class _Field:
    def __init__(self, key: str, kind: Any, default: object) -> None:
        self.key, self.default = key, default
        self.kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        self._optional = default is not _REQUIRED
        self._convert, self._is_table = _reader(self.kind)

    def __get__(self, figures: "Figures", _: type) -> Any:
        if self._optional and self.key not in figures._table:
            return self.default
        if not self._is_table:
            return figures._table.figure(self.key, self._convert)
        # An inner table is made once. A figure is read, and so noted, every time.
        inner = figures.__dict__[self.key] = self._convert(figures._table[self.key])
        return inner


class Figures:
    """A table whose keys are known. Each annotation is a figure or an inner table."""

    _fields: ClassVar[dict[str, _Field]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._fields = dict(cls._fields)
        for name, kind in inspect.get_annotations(cls).items():
            # `class_` stands for a key that Python keeps for itself.
            key = name.removesuffix("_")
            cls._fields[key] = _Field(key, kind, vars(cls).get(name, _REQUIRED))
            setattr(cls, name, cls._fields[key])

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def about(self) -> str:
        return self._table.caption()

    def origin(self, *keys: str | int) -> Origin:
        """The weakest origin among the named figures, or among all of this table's."""
        if unknown := [key for key in keys if key not in self._fields and key not in self._table]:
            raise AttributeError(f"{type(self).__name__} has no figure {unknown[0]}")
        return self._table.origin(*keys)


class Rows(Figures, Generic[T]):
    """A table whose keys are the pack's to choose. A subclass may name figures beside the rows."""

    def __init__(self, table: Table, kind: Any) -> None:
        self._table = table
        self._convert, self._of_tables = _reader(kind)
        self._inner: dict[str | int, T] = {}

    def __getitem__(self, key: str | int) -> T:
        if not self._of_tables:
            figure: T = self._table.figure(key, self._convert)
            return figure
        if key not in self._inner:
            self._inner[key] = self._convert(self._table[key])
        return self._inner[key]

    def __contains__(self, key: object) -> bool:
        return key in self._table and key not in self._fields

    def __iter__(self) -> Iterator[str]:
        return filterfalse(self._fields.__contains__, self._table)

    def items(self) -> Iterator[tuple[str, T]]:
        return ((key, self[key]) for key in self)

    def values(self) -> Iterator[T]:
        return (self[key] for key in self)


def mismatches(kind: Any, value: object, path: str = "") -> Iterator[str]:
    """Where a pack's data and its model disagree."""
    model = get_origin(kind) or kind
    if not issubclass(model, Figures):
        if not _is_a(kind, value):
            yield f"{path} is no {model.__name__}"
        return
    if not isinstance(value, dict):
        yield f"{path} is no table"
        return
    for key in dict.fromkeys([*model._fields, *value]):
        field, place = model._fields.get(key), f"{path}.{key}".lstrip(".")
        if key not in value:
            if field and field.default is _REQUIRED:
                yield f"{place} is not in the pack"
        elif field or issubclass(model, Rows):
            yield from mismatches(field.kind if field else _row_kind(kind), value[key], place)
        elif key != "about":
            yield f"{place} is not in the model"


def _is_a(kind: Any, value: object) -> bool:
    if isinstance(kind, UnionType):
        return any(_is_a(each, value) for each in get_args(kind))
    if get_origin(kind) is tuple:
        return isinstance(value, list) and all(_is_a(get_args(kind)[0], each) for each in value)
    return isinstance(value, int | Decimal if kind is Fraction else kind)


@cache
def _reader(kind: Any) -> tuple[Convert, bool]:
    """The converter for an annotation, and whether it takes a table or a stored value."""
    model = get_origin(kind) or kind
    if issubclass(model, Rows):
        return partial(model, kind=_row_kind(kind)), True
    if model is UnionType:
        return (lambda value: value if isinstance(value, str) else Fraction(value)), False
    if model is tuple:
        return (lambda values: tuple(map(get_args(kind)[0], values))), False
    return model, issubclass(model, Figures)


def _row_kind(kind: Any) -> Any:
    return (get_args(kind) or get_args(kind.__orig_bases__[0]))[0]
