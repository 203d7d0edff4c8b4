"""Short tables: the fleet, tags, stores, an inspection and an engagement."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keelbook.cli.printing import Cell, heading, labelled, reading, say, stacked, sums, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import capital, in_words, many, said, spoken

if TYPE_CHECKING:
    from keelbook.domain.accounts.stores import Item
    from keelbook.domain.system import Engagement
    from keelbook.ledger.api.ask import Inspection
    from keelbook.ledger.api.plans import TagEntry
    from keelbook.projections.reports.fleet import FleetEntry


def show_fleet(fleet: Sequence[FleetEntry]) -> None:
    if not fleet:
        say("No ships.")
        return

    def row(ship: FleetEntry) -> Sequence[Cell]:
        where = ", ".join(filter(None, [ship.yard, ship.place]))
        asides = [f"laid up until {ship.ready}", where] if ship.laid_up else []
        asides += [f"arrears {credits(ship.arrears)}"] if ship.arrears else []
        status = stacked(ship.status, *asides, "" if ship.legal or ship.fault else "not legal")
        price = "-" if ship.fault else credits(ship.price)
        return ship.ship, ship.system, status, ship.owner or "-", price

    table(["Ship", "=System", "Status", "Owner", ">Price"], map(row, fleet))
    say()
    sums(
        ("Total price", sum(ship.price for ship in fleet)),
        ("Upkeep a month", sum(ship.upkeep for ship in fleet)),
        ("Debt", sum(ship.debt for ship in fleet)),
    )
    labelled("Fault", (ship.fault for ship in fleet if ship.fault), "red")


def _moment(event: int | None) -> str:
    return f"event {event}" if event else "an entry"


def show_tags(tags: Sequence[TagEntry]) -> None:
    if not tags:
        say("No tags.")
        return
    table(["Tag", "At"], [(tag.name, tag.date or _moment(tag.event)) for tag in tags])


def show_store(items: Sequence[Item]) -> None:
    if not items:
        say("Nothing is in store.")
        return
    rows = [
        (
            item.item or "",
            stacked(said(item.part, item.value), "damaged" if item.damaged else ""),
            stacked(item.from_ship, item.date),
            item.keeper or "-",
            stacked(_fate(item), item.gone_date or ""),
        )
        for item in items
    ]
    table(["=Item", "Part", "From", "Kept by", "Now"], rows)


def show_inspection(inspection: Inspection) -> None:
    if inspection.clean:
        say(f"An inspection of {inspection.ship} finds nothing aboard.", "green")
    labelled("Finding", map(in_words, inspection.findings), "red")
    labelled("Paperwork", map(in_words, inspection.paperwork), "yellow")


def show_engagement(engagement: Engagement) -> None:
    ratings = engagement.ratings
    names = dict.fromkeys(name for side in ratings.values() for name in side)
    table(
        ["Rating", *(f"> {ship}" for ship in ratings)],
        [
            (capital(spoken(name)), *(reading(side.get(name)) for side in ratings.values()))
            for name in names
        ],
    )
    heading("Hits a turn")
    rows = [
        (a.attacker, a.weapons, a.situation, reading(a.offence), reading(a.defence), str(a.hits))
        for a in engagement.attacks
    ]
    table(["Attacker", "Weapons", "When", ">Offence", ">Defence", ">Hits"], rows)
    if engagement.house_figures:
        say(f"Rests on {many(len(engagement.house_figures), 'house figure')}.", "dim")


def _fate(item: Item) -> str:
    whither = item.to_ship or item.buyer
    price = f" for {credits(item.price)}" if item.price else ""
    return f"{item.status}{f' to {whither}' if whither else ''}{price}"
