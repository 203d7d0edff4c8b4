"""A system's parts and templates, as plain values from which a table or a picker can be made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from keelbook.domain.amounts import as_decimal
from keelbook.domain.assessment import Assessment
from keelbook.domain.errors import Refusal
from keelbook.domain.packs import Origin, Pack
from keelbook.domain.parts import Choice, Count, Flag, Level, Part, Role, Several
from keelbook.domain.rules.templates import (
    Template,
    misprints,
    template_design,
    templates,
    templates_suit,
)
from keelbook.domain.system import System
from keelbook.domain.values.names import snake
from keelbook.projections.sheet import Figure, Number
from keelbook.projections.sheet_building import shown

Kind = Literal["level", "count", "choice", "flag", "several"]


@dataclass(frozen=True)
class PartEntry:
    name: str
    group: str
    about: str
    syntax: str
    size: str
    cost: str
    origin: Origin
    aliases: tuple[str, ...]
    role: Role
    required: bool
    """`new` needs it, and it cannot be removed."""
    fixed: bool
    """It cannot change once the ship is in service."""
    kind: Kind
    default: str | None
    """What a ship without the part reads as. For `several`, what a bare `fit` adds."""
    options: tuple[str, ...] = ()
    """For a `choice` or a `flag`."""
    minimum: Number | None = None
    """For a `level` or a `count`, as are the next three."""
    maximum: Number | None = None
    step: Number | None = None
    """What a bare `fit` adds."""
    decimals: int = 0
    pattern: str = ""
    """For `several`, as are the next two."""
    example: str = ""
    vocabulary: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each capitalised word of `pattern`, what may stand there."""
    supplies: bool = False
    """It is bought at list price, and can be used up."""
    meanings: Mapping[str, str] = field(default_factory=dict)
    """What each of `options` stands for, where it is only a number."""


@dataclass(frozen=True)
class Misprint:
    name: str
    printed: Figure
    computed: Figure


@dataclass(frozen=True)
class TemplateEntry:
    system: str
    key: str
    name: str
    about: str
    aliases: tuple[str, ...]
    price: int
    legal: bool
    misprints: tuple[Misprint, ...]
    """Where its source prints one figure and the rules give another."""
    house_figures: tuple[str, ...]


# The workbench asks for the whole catalogue with every preview.
@lru_cache(maxsize=1024)
def part_entry(part: Part) -> PartEntry:
    entry = PartEntry(
        name=part.name,
        group=part.group,
        about=part.about,
        syntax=part.syntax,
        size=part.size,
        cost=part.cost,
        origin=part.origin,
        aliases=part.aliases,
        role=part.role,
        required=part.required,
        fixed=part.fixed,
        kind="several",
        default=part.base_value,
        supplies=part.nature == "supplies",
    )
    match part:
        case Level():
            return replace(
                entry,
                kind="count" if isinstance(part, Count) else "level",
                minimum=as_decimal(part.lowest),
                maximum=as_decimal(part.maximum),
                step=as_decimal(part.step),
                decimals=part.decimals,
            )
        case Choice():
            kind: Kind = "flag" if isinstance(part, Flag) else "choice"
            return replace(entry, kind=kind, options=part.options, meanings=dict(part.meanings))
        case Several():
            return replace(
                entry,
                default=part.default,
                pattern=part.pattern,
                example=part.example,
                vocabulary=dict(part.vocabulary),
            )
    raise TypeError(f"{type(part).__name__} is no known kind of part")


def mentions(texts: Iterable[str], wanted: Sequence[str]) -> bool:
    """Whether each wanted word, in any of its spellings, is somewhere in the texts."""
    searched = snake(" ".join(texts))
    return all(snake(word) in searched for word in wanted)


def search(entries: Iterable[PartEntry], wanted: Sequence[str]) -> list[PartEntry]:
    def texts(entry: PartEntry) -> Iterator[str]:
        yield from (entry.name, entry.group, entry.about, *entry.aliases, *entry.options)
        yield from (word for words in entry.vocabulary.values() for word in words)

    return [entry for entry in entries if mentions(texts(entry), wanted)]


def by_group(entries: Iterable[PartEntry]) -> dict[str, list[PartEntry]]:
    groups: dict[str, list[PartEntry]] = {}
    for entry in entries:
        groups.setdefault(entry.group, []).append(entry)
    return groups


# The workbench lists them again with every preview of a new ship.
@lru_cache(maxsize=32)
def template_entries(system: System, pack: Pack) -> tuple[TemplateEntry, ...]:
    """The templates that can be built under a pack."""
    entries = []
    for template in templates(system) if templates_suit(system, pack) else ():
        with suppress(Refusal):
            design = template_design(system, pack, template.key)
            entries.append(_template_entry(system, template, system.assess(pack, design)))
    return tuple(entries)


def _template_entry(system: System, template: Template, assessment: Assessment) -> TemplateEntry:
    return TemplateEntry(
        system=system.name,
        key=template.key,
        name=template.name,
        about=template.about,
        aliases=template.aliases,
        price=assessment.price,
        legal=not assessment.violations,
        misprints=tuple(
            Misprint(name, shown(printed), shown(computed))
            for name, (printed, computed) in misprints(template.printed, assessment).items()
        ),
        house_figures=assessment.house_figures,
    )
