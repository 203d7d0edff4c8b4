"""Typed values to and from JSON, by pydantic's core.

`pydantic.BaseModel` would derive the same schemas, but importing it and declaring the events with
it takes longer than most commands do.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Self, Union, dataclass_transform, get_args, get_origin

from pydantic_core import SchemaSerializer, SchemaValidator, core_schema
from pydantic_core.core_schema import CoreSchema

from keelbook.domain.frozen import ByKeyword, fields_of

_PLAIN: dict[type, CoreSchema] = {
    str: core_schema.str_schema(),
    int: core_schema.int_schema(),
    bool: core_schema.bool_schema(),
    Decimal: core_schema.decimal_schema(),
}


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Value(ByKeyword):
    """Checked against its annotations as it is made."""

    __slots__ = ("__pydantic_extra__", "__pydantic_fields_set__", "__pydantic_private__")

    def __init__(self, /, **given: object) -> None:
        reader(type(self)).validate_python(given, self_instance=self)

    def replace(self, /, **changes: object) -> Self:
        """A copy with other values, which are not checked until it is stored."""
        copy = super().replace(**changes)
        object.__setattr__(copy, "__pydantic_extra__", None)
        return copy

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"


@cache
def _schema(kind: Any) -> CoreSchema:
    origin, inner = get_origin(kind), get_args(kind)
    if origin is None:
        return _PLAIN.get(kind) or _record(kind)
    if origin is Literal:
        return core_schema.literal_schema(list(inner))
    if origin in (Union, UnionType) and inner[1:] == (NoneType,):
        return core_schema.nullable_schema(_schema(inner[0]))
    if origin in (dict, Mapping):
        return core_schema.dict_schema(_schema(inner[0]), _schema(inner[1]))
    if origin is tuple and inner[-1] is ...:
        return core_schema.tuple_schema([_schema(inner[0])], variadic_item_index=0)
    if origin is tuple:
        return core_schema.tuple_schema([_schema(each) for each in inner])
    raise TypeError(f"{kind} has no stored form")


def _record(kind: Any) -> CoreSchema:
    """A named tuple is stored as a list. A `Value` or a dataclass is stored by name."""
    schemas = {name: _schema(annotation) for name, annotation in fields_of(kind).items()}
    if issubclass(kind, tuple):
        row = core_schema.tuple_schema(list(schemas.values()))
        return core_schema.no_info_after_validator_function(kind._make, row)
    for name in (name for name in schemas if hasattr(kind, name)):
        schemas[name] = core_schema.with_default_schema(schemas[name], default=getattr(kind, name))
    if issubclass(kind, Value):
        fields = {name: core_schema.model_field(schema) for name, schema in schemas.items()}
        model = core_schema.model_fields_schema(fields, extra_behavior="forbid")
        return core_schema.model_schema(kind, model)
    given = [core_schema.dataclass_field(name, schema) for name, schema in schemas.items()]
    arguments = core_schema.dataclass_args_schema(kind.__name__, given, extra_behavior="forbid")
    return core_schema.dataclass_schema(kind, arguments, list(schemas))


reader: Callable[[type], SchemaValidator] = cache(lambda kind: SchemaValidator(_schema(kind)))
writer: Callable[[type], SchemaSerializer] = cache(lambda kind: SchemaSerializer(_schema(kind)))
