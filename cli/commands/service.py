"""The life of a ship in service."""

from typing import Annotated

from typer import Argument, Option, Typer

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.outcome import show_brief, show_hits, show_outcome

app = Typer()


@command(app, "retrofit Kestrel speed=+1 --remove cargo=2 --quote", "maybe_secret")
def retrofit(
    call: Call,
    ship: a.Ship,
    parts: a.Parts = None,
    remove: Annotated[
        list[str] | None,
        Option(metavar="PART", help="Take this out first.", autocompletion=a.complete_parts),
    ] = None,
    from_store: Annotated[
        list[str] | None,
        Option(metavar="ITEM[:N]", help="Fit a stored item, or N of a lot, for the labour."),
    ] = None,
    salvaged: a.Salvaged = False,
    spare: Annotated[bool, Option("--spare", help="Put the parts in store, unfitted.")] = False,
    price: a.AgreedPrice = None,
    quote: a.Quote = False,
    custom: a.Custom = None,
    size: a.CustomSize = None,
    cost: a.CustomCost = None,
    days: a.Days = None,
    yard: a.Yard = "",
    place: a.Place = "",
    waive: a.Waive = None,
) -> None:
    """Change a ship in service, at retrofit prices. --days with no part is an overhaul."""
    orders = a.with_custom(parts, custom, size, cost)
    if not days:
        a.required(orders or remove or from_store)
    result = call.book.retrofit(
        ship,
        *orders,
        remove=remove or (),
        from_store=from_store or (),
        spare=spare,
        salvaged=salvaged,
        price=price,
        days=days,
        yard=yard,
        place=place,
        waive=waive or (),
        quote=quote,
        **call.maybe_secret,
    )
    call.emit(result, show_outcome)


@command(app, "damage Beagle jump_drive stateroom=2", "maybe_secret")
def damage(
    call: Call,
    ship: a.Ship,
    parts: a.Parts = None,
    roll: Annotated[
        int | None, Option(metavar="N", help="A damage roll, before armour: roll where it lands.")
    ] = None,
    weapon: Annotated[
        str, Option(metavar="KIND", help="laser, missile, nuclear, particle, fusion or meson.")
    ] = "",
    seed: Annotated[int | None, Option(help="The same seed gives the same dice.")] = None,
) -> None:
    """Record a hit on each part, or roll where damage lands."""
    named = a.required(parts) if roll is None else parts or ()
    result = call.book.damage(
        ship, *named, roll=roll, weapon=weapon, seed=seed, **call.maybe_secret
    )
    call.emit(result, show_hits)


@command(app, "destroy Beagle turret#1", "stamped")
def destroy(call: Call, ship: a.Ship, parts: a.Parts = None) -> None:
    """Record parts as destroyed. They go to no store."""
    call.emit(call.book.destroy(ship, *a.required(parts), **call.stamped), show_outcome)


@command(app, "use Beagle missile=12", "stamped")
def use(call: Call, ship: a.Ship, parts: a.Parts = None) -> None:
    """Record supplies, such as ammunition, as used up."""
    call.emit(call.book.use(ship, *a.required(parts), **call.stamped), show_outcome)


@command(app, "repair Beagle jump_drive --quote", "stamped")
def repair(
    call: Call,
    ship: a.Ship,
    parts: a.Parts = None,
    hits: Annotated[
        int | None, Option(metavar="N", help="Mend only so many hits, or points, of each part.")
    ] = None,
    salvaged: a.Salvaged = False,
    price: a.AgreedPrice = None,
    quote: a.Quote = False,
    days: a.Days = None,
    yard: a.Yard = "",
    place: a.Place = "",
) -> None:
    """Mend damaged parts and replace destroyed ones: those named, or all."""
    result = call.book.repair(
        ship,
        *parts or (),
        hits=hits,
        salvaged=salvaged,
        price=price,
        days=days,
        yard=yard,
        place=place,
        quote=quote,
        **call.stamped,
    )
    call.emit(result, show_outcome)


@command(app, 'transfer Vigilant --to "Tern Freight" --tier civilian --price 1.2M', "stamped")
def transfer(
    call: Call,
    ship: a.Ship,
    to: Annotated[str, Option(metavar="OWNER", help="The new owner.")],
    tier: Annotated[str | None, Option(help="Theirs: civilian, professional or military.")] = None,
    price: Annotated[str | None, Option(metavar="CREDITS", help="What they paid.")] = None,
    kind: Annotated[str, Option(help="sale, gift, capture or salvage.")] = "sale",
    unstripped: Annotated[bool, Option("--unstripped", help="Skip the lawful stripping.")] = False,
    kept_by: Annotated[
        str | None, Option(metavar="OWNER", help="Who keeps stripped parts, if not the seller.")
    ] = None,
    with_loan: Annotated[bool, Option("--with-loan", help="The loan goes with the ship.")] = False,
    with_crew: Annotated[bool, Option("--with-crew", help="The crew stays aboard.")] = False,
    crew_to: Annotated[str | None, Option(metavar="SHIP", help="The crew moves to it.")] = None,
    settle: Annotated[
        bool, Option("--settle", help="The seller pays off bills and loans.")
    ] = False,
    quote: a.Quote = False,
) -> None:
    """Pass a ship to a new owner. A sale to a lower tier strips it."""
    result = call.book.transfer(
        ship,
        to=to,
        tier=tier,
        price=price,
        kind=kind,
        unstripped=unstripped,
        kept_by=kept_by,
        with_loan=with_loan,
        with_crew=with_crew,
        crew_to=crew_to,
        settle=settle,
        quote=quote,
        **call.stamped,
    )
    call.emit(result, show_outcome if result.stripped else show_brief)


@command(app, 'rename Kestrel "Second Wind"', "stamped")
def rename(call: Call, ship: a.Ship, name: Annotated[str, Argument(help="The new name.")]) -> None:
    """Give a ship a new name."""
    call.emit(call.book.rename(ship, name, **call.stamped), show_brief)


@command(app, "retire Kestrel --date 001-1115", "stamped")
def retire(call: Call, ship: a.Ship) -> None:
    """Take a ship out of service, which stops its upkeep."""
    call.emit(call.book.retire(ship, **call.stamped), show_brief)


@command(app, 'lose Kestrel --note "Misjump"', "stamped")
def lose(
    call: Call,
    ship: a.Ship,
    escaped: Annotated[
        list[str] | None, Option(metavar="CRAFT", help="A craft aboard that got away.")
    ] = None,
) -> None:
    """Record a ship as lost, with any craft aboard."""
    call.emit(call.book.lose(ship, escaped=escaped or (), **call.stamped), show_brief)


@command(app, "scrap Kestrel --price Cr20,000", "stamped")
def scrap(
    call: Call,
    ship: a.Ship,
    price: Annotated[str | None, Option(metavar="CREDITS", help="What the breakers pay.")] = None,
) -> None:
    """Break a ship up."""
    call.emit(call.book.scrap(ship, price=price, **call.stamped), show_brief)


@command(app, 'note Kestrel "Ran the blockade with the hold full"', "maybe_secret")
def note(call: Call, ship: a.Ship, text: Annotated[str, Argument(help="What happened.")]) -> None:
    """Record a story entry in the log."""
    call.emit(call.book.note(ship, text, **call.maybe_secret), show_brief)
