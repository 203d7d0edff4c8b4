"""The catalogue of parts, and the list of templates."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

from rich.text import Text

from keelbook.cli.printing import Cell, format_value, heading, say, stacked, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import spoken
from keelbook.projections.reports.catalogue import PartEntry, TemplateEntry, by_group

_LONGEST_SYNTAX = 28


def show_parts(entries: Sequence[PartEntry], *, in_full: bool) -> None:
    if not entries:
        say("No part mentions that. Try fewer words, or none.")
        return
    for place, (group, members) in enumerate(by_group(entries).items()):
        heading(group) if place else say(group, "bold")
        if in_full:
            for entry in members:
                _describe(entry)
        else:
            _list(members)
    if not in_full:
        say()
        say("Add a word to read about the parts that mention it, with all their options.", "dim")


def _list(entries: Sequence[PartEntry]) -> None:
    rows = [(stacked(*_syntax(e), _standing(e)), e.size, e.cost, e.origin) for e in entries]
    table(["=Part", "Size", "Cost", "=Origin"], rows)


def _syntax(entry: PartEntry) -> Sequence[str]:
    """A long list of options goes beneath the name, where it can wrap between words."""
    name, _, value = entry.syntax.partition("=")
    if len(entry.syntax) > _LONGEST_SYNTAX and "|" in value:
        return f"{name}=OPTION", *wrap(value.replace("|", ", "), _LONGEST_SYNTAX)
    return [entry.syntax]


def _describe(entry: PartEntry) -> None:
    say(Text.assemble((entry.syntax, "cyan"), f"  {entry.about}"))
    facts = ((Text(f"  {label}", "dim"), text) for label, text in _facts(entry) if text)
    table(["=", ""], facts, headed=False)


def _facts(entry: PartEntry) -> Iterator[tuple[str, str]]:
    yield from (("size", entry.size), ("cost", entry.cost), ("origin", entry.origin))
    if entry.meanings:
        yield from entry.meanings.items()
    elif entry.kind == "choice":
        yield "options", ", ".join(entry.options)
    yield from ((word, ", ".join(options)) for word, options in entry.vocabulary.items())
    if entry.default not in (None, "0", "no"):
        yield "default", str(entry.default)
    yield "example", entry.example and f"{entry.name}={entry.example}"
    yield "also called", ", ".join(entry.aliases)
    yield "note", _standing(entry)


def _standing(entry: PartEntry) -> str:
    return ", ".join(["required"] * entry.required + ["fixed in service"] * entry.fixed)


def show_templates(entries: Sequence[TemplateEntry]) -> None:
    if not entries:
        say("No template suits the book's rules for that system. Start from a bare hull.")
        return
    for system, members in groupby(entries, key=lambda entry: entry.system):
        ships = list(members)
        say(system, "bold")
        table(["=Template", ">Price", "About"], map(_template_row, ships))
        misprints = [
            ("" if place else ship.key, *_misprint(each.name, each.printed, each.computed))
            for ship in ships
            for place, each in enumerate(ship.misprints)
        ]
        if misprints:
            say()
            table(["=Differs from print", "Figure", ">Printed", ">Computed"], misprints)
        say()
    if any(entry.house_figures for entry in entries):
        say("* Rests on house figures: see `keelbook rules export SYSTEM --house-only`.", "dim")
    say("Start from one with: keelbook new SHIP --system SYSTEM --template KEY", "dim")


def _misprint(name: str, *figures: object) -> Sequence[str]:
    cells = (
        credits(n) if name == "price" and isinstance(n, int) else format_value(n) for n in figures
    )
    return spoken(name), *cells


def _template_row(entry: TemplateEntry) -> Sequence[Cell]:
    key = f"{entry.key} *" if entry.house_figures else entry.key
    about = stacked(entry.about, "" if entry.legal else "Not legal as printed.")
    return key, credits(entry.price), about
