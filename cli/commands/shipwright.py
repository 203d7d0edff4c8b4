"""Asking the shipwright for the best design or retrofit."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.shipwright import show_design, show_retrofit
from keelbook.domain.solver.solver import NoSolution

_NEW, _SHIP = "For a new design", "For a ship of the book"


@command("solve --system cepheus jump=2 thrust=2 cargo_tons=80 stateroom=6", "founding")
def solve(
    call: Call,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[SHIP] DEMAND",
            help="A ship, unless --system is given; then stats and parts.",
            autocompletion=a.complete_ships,
        ),
    ] = None,
    system: a.System = None,
    maximise: Annotated[
        str | None,
        Option("--maximise", "--maximize", metavar="STAT", help="Have the most of this."),
    ] = None,
    budget: Annotated[
        str | None,
        Option("--budget", "--cap", "--max-price", metavar="CREDITS", help="The most to spend."),
    ] = None,
    bare: Annotated[
        bool, Option("--bare", help="Legal is enough: add no fuel, power or quarters beyond that.")
    ] = False,
    rules: a.Rules = None,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Lay the design down.", rich_help_panel=_NEW)
    ] = None,
    owner: Annotated[str | None, Option(help="Who owns it.", rich_help_panel=_NEW)] = None,
    branch: Annotated[
        str | None, Option(metavar="NAME", help="The branch to make.", rich_help_panel=_SHIP)
    ] = None,
    allow_remove: Annotated[
        list[str] | None,
        Option(metavar="PART", help="It may go to make room; or all.", rich_help_panel=_SHIP),
    ] = None,
    quote: Annotated[
        bool, Option("--quote", help="Show the answer, and make no branch.", rich_help_panel=_SHIP)
    ] = False,
) -> None:
    """Find the cheapest legal design, or a ship's cheapest retrofit.

    jump=2 asks for at least that, and so does stateroom=6; >=, <= and == work too, in quotes.

    builder=kharos or hull_tons=200 fixes a choice. A retrofit is left as a branch.
    """
    typed = words or []
    try:
        if system is not None:
            _only_for("a ship of the book", branch=branch, allow_remove=allow_remove, quote=quote)
            result = call.book.solve(
                *typed,
                system=system,
                maximise=maximise,
                budget=budget,
                bare=bare,
                rules=rules,
                save=save,
                owner=owner,
                **call.signed,
            )
            call.emit(result, partial(show_design, rules=rules))
            return
        if not typed or re.fullmatch(r"[\w-]+[<>=]=?[\w.,:+-]+", typed[0]):
            raise BadParameter("Name a ship first, or add --system for a new design.")
        if not typed[1:] and maximise is None:
            raise BadParameter("Give a demand, such as speed=4, or --maximise STAT.")
        _only_for("a new design, with --system", rules=rules, save=save, owner=owner)
        result = call.book.solve_retrofit(
            *typed,
            maximise=maximise,
            budget=budget,
            allow_remove=allow_remove or (),
            bare=bare,
            branch=branch,
            quote=quote,
            **call.signed,
        )
        call.emit(result, show_retrofit)
    except NoSolution as refusal:
        call.emit({"conflicts": refusal.conflicts}, lambda _: None)
        raise


def _only_for(purpose: str, **options: object) -> None:
    for name, given in options.items():
        if given:
            raise BadParameter(f"--{name.replace('_', '-')} is for {purpose}. Leave it out.")
