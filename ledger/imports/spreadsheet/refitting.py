"""Rows that change what is aboard or in store."""

import re
from collections.abc import Iterator, Sequence

from keelbook.domain.amounts import parse_number, parse_whole
from keelbook.domain.decisions.alter import way
from keelbook.domain.errors import BadValue, Command, NotFound, did_you_mean, quoted
from keelbook.domain.parts import Count, Level, Order
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.imports.spreadsheet.founding import priced_at_the_yard
from keelbook.ledger.imports.spreadsheet.job import Job, Row

FITTING = ("fit", "add", "install", "buy", "retrofit")
ALTERING = (*FITTING, "remove")
ITEM = re.compile(r"\d+-\d+(:\d+)?")


def alter(job: Job) -> Outcome:
    book, rows, first, vessel = job.book, job.rows, job.row, job.vessel
    if not all(row.orders for row in rows):
        raise BadValue("It names no part.", Command("parts", "SYSTEM"), " lists them.")
    fits = [order for row in rows if row.action in FITTING for order in _fits(vessel, row)]
    removals = [order for row in rows if row.action == "remove" for order in row.orders]
    drawing = way(vessel) == "drawing"
    if first.price and first.action != "retrofit" and drawing:
        raise priced_at_the_yard()
    prices = [row.price for row in rows if row.price is not None]
    price = sum(prices) if prices and not drawing else None
    if not fits:
        return book.remove(
            job.ship, *removals, price=price, waive=job.waivers, **job.yard_work, **job.stamped
        )
    _check_alike(rows)
    salvaged = any(row.ticked("salvaged") for row in rows)
    if first.action == "retrofit" or salvaged or job.secret:
        return book.retrofit(
            job.ship,
            *fits,
            remove=removals,
            salvaged=salvaged,
            price=price,
            waive=job.waivers,
            **job.yard_work,
            **job.stamped,
        )
    return book.alter(
        job.ship,
        *fits,
        remove=removals,
        price=price,
        waive=job.waivers,
        **job.yard_work,
        **job.stamped,
    )


def buy(job: Job) -> Outcome:
    if not job.in_book:
        known = (each.key for name in SYSTEM_NAMES for each in templates(get_system(name)))
        raise NotFound(
            f"{quoted(job.row.part)} is no template, and there is no ship {quoted(job.ship)} to"
            " add it to.",
            did_you_mean(job.row.part, known),
        )
    return alter(job)


def damage_roll(job: Job) -> Outcome:
    row = job.row
    if not row.value:
        raise BadValue("It has no roll.", "Put the damage, before armour, under value.")
    return job.book.damage(
        job.ship,
        roll=inputs.count(row.value, "The damage roll"),
        weapon=row["weapon"] or row.part,
        seed=job.seed,
        **job.stamped,
    )


def repair(job: Job) -> Outcome:
    row = job.row
    return job.book.repair(
        job.ship,
        *row.orders,
        salvaged=row.ticked("salvaged"),
        price=row.price,
        **job.yard_work,
        **job.stamped,
    )


def spare(job: Job) -> Outcome:
    row = job.row
    return job.book.retrofit(
        job.ship,
        *row.orders,
        spare=True,
        salvaged=row.ticked("salvaged"),
        price=row.price,
        **job.stamped,
    )


def from_store(job: Job) -> Outcome:
    return job.book.retrofit(
        job.ship,
        from_store=_item(job),
        price=job.row.price,
        waive=job.waivers,
        **job.yard_work,
        **job.stamped,
    )


def sell_stored(job: Job) -> Outcome:
    return job.book.sell(_item(job), price=job.row.price, to=job.row["owner"], **job.stamped)


def _item(job: Job) -> str:
    """An item by its number or, since a log seldom knows that, by its part."""
    row = job.row
    counted = row.value.isdecimal()
    count = f":{parse_whole(row.value, 'The number')}" if counted else ""
    if ITEM.fullmatch(row.part) and (counted or not row.value):
        return row.part + count
    if not row.part or not job.ship:
        raise BadValue("It names no item.", "Give its number, such as 57-1, or a ship and a part.")
    keeper = label_key(job.vessel.ship.owner or "")
    items = [
        item
        for item in job.book.store()
        if label_key(item.keeper or "") == keeper
        and day_number(item.date) <= day_number(row.date)
        and snake(item.part) == snake(row.part)
        and (counted or not row.value or snake(item.value) == snake(row.value))
    ]
    if not items:
        raise NotFound(
            f"{job.ship}'s owner has no {quoted(row.words)} in store on {row.date}.",
            Command("store"),
            " lists the items.",
        )
    if len({item.value for item in items}) > 1:
        listed = ", ".join(f"{item.item} ({item.value})" for item in items[:10])
        raise BadValue(f"Several items are {quoted(row.part)}: {listed}.", "Give one's number.")
    return items[0].item + count


def _fits(vessel: Vessel, row: Row) -> Iterator[str]:
    """Words for adding need no plus sign, which a spreadsheet would drop."""
    for text in row.orders:
        order = Order.parse(text)
        part, value = vessel.catalogue.get(order.part), order.value or ""
        if row.action in ("fit", "retrofit") or not isinstance(part, Level):
            yield text
        elif value[:1].isdigit() and (row.action == "add" or isinstance(part, Count)):
            yield f"{order.part}=+{value}"
        else:
            held = vessel.ship.design.get(part.name)
            if value[:1].isdigit() and held and not part.replaced:
                _check_raised(part.name, held, value)
            yield text


def _check_raised(part: str, held: str, value: str) -> None:
    """A measure that is installed or bought is set, which cannot be meant to lower it."""
    if parse_number(value, part) < parse_number(held, part):
        raise BadValue(
            f"It would bring {part} down from {held} to {value}.",
            f"Use add for {value} more, or fit for {value} in all.",
        )


def _check_alike(rows: Sequence[Row]) -> None:
    together = "These rows are legal only together, as one retrofit."
    fitting = [row for row in rows if row.action in FITTING]
    if len({row.price is None for row in fitting}) > 1:
        raise BadValue(together, "Give each a price (0 if another covers it), or none.")
    if len({row.ticked("salvaged") for row in fitting}) > 1:
        raise BadValue(together, "Mark all as salvaged, or give their prices instead.")
    if any(row.price for row in rows if row.action == "remove"):
        raise BadValue(together, "Enter what the old part fetched as an income row.")
