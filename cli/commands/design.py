"""Designing a ship and bringing it into service."""

import re
from functools import partial
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.design import show_design, show_retrofit
from keelbook.cli.views.outcome import show_outcome

app = Typer()


NewName = Annotated[str, Argument(metavar="SHIP", help="The new ship's name.")]
Settings = Annotated[
    list[str] | None, Argument(metavar="KEY=VALUE", help="Its hull, and any other parts.")
]
Template = Annotated[str | None, Option(metavar="KEY", help="Start from a built-in ship.")]


@command(app, "new Kestrel --system points scale=4 tier=civilian builder=kharos", "founding")
def new(
    call: Call,
    ship: NewName,
    settings: Settings = None,
    system: a.System = None,
    template: Template = None,
    owner: a.Owner = None,
    rules: a.Rules = None,
) -> None:
    """Lay down a ship. The first one creates the book."""
    result = call.book.new(
        ship,
        *settings or (),
        system=system,
        template=template,
        owner=owner,
        rules=rules,
        **call.signed,
    )
    call.emit(result, show_outcome)


@command(app, "roll --system bands --seed 7", "founding")
def roll(
    call: Call,
    system: Annotated[str, Option(help="A system with tables to roll on.")],
    ship: Annotated[str | None, Argument(help="Its name. By default, one is rolled.")] = None,
    size: Annotated[
        str | None, Option(help="Its size, such as S3, or its frame. By default, one is rolled.")
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same ship.")] = None,
    owner: a.Owner = None,
    rules: a.Rules = None,
) -> None:
    """Roll up a ship. The seed and the dice go on the record."""
    result = call.book.roll(
        ship, system=system, size=size, seed=seed, owner=owner, rules=rules, **call.signed
    )
    call.emit(result, show_outcome)


@command(app, "clone Kestrel Merlin", "signed")
def clone(
    call: Call,
    ship: a.Ship,
    name: Annotated[str, Argument(help="The sister ship's name.")],
    at: a.At = None,
    owner: a.Owner = None,
) -> None:
    """Lay down a sister ship to the same design."""
    call.emit(call.book.clone(ship, name, at=at, owner=owner, **call.signed), show_outcome)


@command(app, "fit Kestrel speed=3 cargo=+2 landing_systems", "stamped")
def fit(
    call: Call,
    ship: a.Ship,
    parts: a.Parts = None,
    custom: a.Custom = None,
    size: a.CustomSize = None,
    cost: a.CustomCost = None,
) -> None:
    """Fit parts at the yard, or try them on a what-if branch.

    speed=3 sets, speed=+1 adds, and a bare part adds one.
    """
    orders = a.required(a.with_custom(parts, custom, size, cost))
    call.emit(call.book.fit(ship, *orders, **call.stamped), show_outcome)


@command(app, "remove Beagle stateroom=2 turret#2", "stamped")
def remove(
    call: Call,
    ship: a.Ship,
    parts: a.Parts = None,
    price: Annotated[str | None, Option(metavar="CREDITS", help="What they sold for.")] = None,
    days: a.Days = None,
    yard: a.Yard = "",
    place: a.Place = "",
    waive: a.Waive = None,
) -> None:
    """Take parts out. In service they go to the owner's store, unless sold."""
    result = call.book.remove(
        ship,
        *a.required(parts),
        price=price,
        days=days,
        yard=yard,
        place=place,
        waive=waive or (),
        **call.stamped,
    )
    call.emit(result, show_outcome)


@command(app, 'commission Kestrel --date 030-1105 --yard "Kharos Slip 4"', "stamped")
def commission(
    call: Call,
    ship: a.Ship,
    price: a.AgreedPrice = None,
    days: a.Days = None,
    yard: a.Yard = "",
    place: a.Place = "",
    waive: a.Waive = None,
) -> None:
    """Pay the yard's invoice and enter service. From then on, changes are retrofits."""
    result = call.book.commission(
        ship, price=price, days=days, yard=yard, place=place, waive=waive or (), **call.stamped
    )
    call.emit(result, show_outcome)


@command(
    app,
    "acquire Beagle --template merchant_trader --price 12M --condition worn --age 30",
    "founding",
)
def acquire(
    call: Call,
    ship: Annotated[str, Argument(help="A new name, or a ship drawn at the yard.")],
    price: Annotated[str, Option(metavar="CREDITS", help="What was paid for it.")],
    settings: Settings = None,
    condition: Annotated[str, Option(help="The state it was in, in your words.")] = "",
    age: Annotated[int | None, Option(metavar="YEARS", help="Its age in years.")] = None,
    seller: Annotated[str, Option("--from", help="Who sold it.")] = "",
    place: a.Place = "",
    system: a.System = None,
    template: Template = None,
    owner: a.Owner = None,
    rules: a.Rules = None,
    waive: a.Waive = None,
) -> None:
    """Enter a ship that was bought used, with no yard invoice."""
    result = call.book.acquire(
        ship,
        *settings or (),
        price=price,
        condition=condition,
        age=age,
        seller=seller,
        place=place,
        system=system,
        template=template,
        owner=owner,
        rules=rules,
        waive=waive or (),
        **call.signed,
    )
    call.emit(result, show_outcome)


_NEW, _SHIP = "For a new design", "For a ship of the book"


@command(app, "solve --system cepheus jump=2 thrust=2 cargo_tons=80 stateroom=6", "founding")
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
    from keelbook.domain.solver.solver import NoSolution  # noqa: PLC0415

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
