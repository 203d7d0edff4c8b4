"""The shipwright's answer, and what to type next."""

import re
import shlex
from fractions import Fraction

import typer

from keelbook.cli.printing import (
    escape_controls,
    format_value,
    heading,
    house_note,
    labelled,
    say,
    table,
)
from keelbook.cli.views.outcome import show_bill
from keelbook.cli.views.sheet import budgets, figure, format_usage, show_changes
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import capital, in_words, many, said_order, spoken, tons
from keelbook.projections.reports.solution import Solution
from keelbook.projections.sheet import Figure, name_of


def show_design(result: Solution, rules: str | None) -> None:
    say(f"{_verdict(result, f'{result.system} design')}: {credits(result.price)}", "bold")
    heading("Parts")
    labelled("", map(said_order, result.orders))
    _show_sheet(result)
    say()
    if result.ship:
        say(f"Laid down as {result.ship}. Next:")
        _suggest("commission", result.ship)
    else:
        say("To build it, add --save NAME, or run:")
        house_rules = ["--rules", rules] if rules else []
        _suggest("new", "NAME", "--system", result.system, *house_rules, *result.orders)


def show_retrofit(result: Solution) -> None:
    ship = result.ship or ""
    name = name_of(ship, result.branch or "main")
    if not result.changes:
        most = f", and can have no more {spoken(result.maximised)}" if result.maximised else ""
        say(f"{name} already meets the demands{most}. Nothing was written.")
        return
    say(f"{_verdict(result, f'change to {ship}')}: {credits(result.credits)}", "bold")
    show_changes(result.changes)
    say()
    show_bill(result.lines, result.credits)
    if result.points:
        say(f"It takes {many(result.points, 'point')}.")
    if moved := result.stat_changes:
        say()
        rows = [(spoken(s.name), figure(s.name, s.before), figure(s.name, s.after)) for s in moved]
        table(["Stat", ">Before", ">After"], rows)
    _show_sheet(result)
    say()
    if result.recorded:
        say(f"It is on the branch {name}. Next:")
        _suggest("diff", ship, name)
        _suggest("merge", name)
    else:
        say("A quote; nothing is written.")


def _verdict(result: Solution, what: str) -> str:
    if result.maximised is None:
        return f"The cheapest {what}"
    most = format_value(result.headline[result.maximised])
    if result.maximised.endswith("_tons"):
        most += " tons"
    return f"The {what} with most {spoken(result.maximised.removesuffix('_tons'))} ({most})"


def _stat(name: str, value: Figure) -> str:
    """`200-ton hull`, `95 tons of cargo`, `6 hull points`, `thrust 2`."""
    if not isinstance(value, str | bool):
        if name == "hull_tons":
            return f"{format_value(value)}-ton hull"
        if name.endswith("_tons"):
            return f"{tons(value)} of {spoken(name.removesuffix('_tons'))}"
        if name == "jumps":
            return f"fuel for {many(Fraction(value), 'jump')}"
        if name.endswith(("points", "rooms", "passengers")):
            return many(Fraction(value), spoken(name).removesuffix("s"))
    return f"{spoken(name)} {format_value(value)}"


def _show_sheet(result: Solution) -> None:
    say()
    say(capital(", ".join(_stat(name, value) for name, value in result.headline.items())))
    for name, usage in budgets(result.budgets):
        say(f"{name}: {format_usage(usage)}")
    if result.legal:
        say("Legal.", "green")
    labelled("As before", (each.said for each in result.violations), "red")
    labelled("Warning", map(in_words, result.warnings), "yellow")
    labelled("Inspection", map(in_words, result.findings), "yellow")
    house_note(result.system, result.house_figures)


def _suggest(*words: str) -> None:
    """On one line however long, so that it can be pasted."""
    typer.echo(escape_controls(f"  keelbook {' '.join(map(_quoted, words))}"))


def _quoted(word: str) -> str:
    # Double quotes suit Windows too, but only plain words are escape_controls inside them.
    safe = shlex.quote(word)
    return f'"{word}"' if safe != word and re.fullmatch(r"[\w @=:,.+'/-]+", word) else safe
