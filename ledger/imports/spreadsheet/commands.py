"""Carrying out each kind of row as a command on the book."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from keelbook.domain.amounts import parse_number, parse_whole
from keelbook.domain.decisions.altering import way
from keelbook.domain.errors import BadValue, Command, NotFound, did_you_mean, quoted
from keelbook.domain.parts import Count, Level, Order
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.imports.spreadsheet.columns import looks_like_a_sum
from keelbook.ledger.imports.spreadsheet.job import Row, RowJob, split_orders


def new(job: RowJob) -> Outcome:
    system, template = job.cell("system") or None, job.cell("template") or None
    settings: list[str] = []
    for row in job.rows:
        if row.action != "new" and row.price:
            raise priced_at_the_yard()
        orders, (first, _, rest) = row.orders, row.words.partition(" ")
        if snake(first) in SYSTEM_NAMES:
            system, orders = first, split_orders(rest)
        for order in orders:
            key, equals, value = order.partition("=")
            if snake(key) == "system":
                system = value
            elif snake(key) == "template":
                template = value
            elif row.action == "new" and len(orders) == 1 and not equals:
                template = order
            else:
                settings.append(order)
    system = system or (None if template else _system_for(settings))
    tier = job.cell("tier")
    if tier and system and (known := get_system(system)).catalogue(known.pack, {}).get("tier"):
        settings.insert(0, f"tier={tier}")
    return job.book.new(
        job.ship,
        *settings,
        system=system,
        template=template,
        owner=job.cell("owner") or job.into.owner,
        rules=job.into.rules,
        **job.signed,
    )


def acquire(job: RowJob) -> Outcome:
    row = job.row
    if row.orders or not job.in_book:
        new(replace(job, rows=[replace(row, action="new")]))
    return job.book.acquire(
        job.ship,
        price=row.price or 0,
        condition=row["condition"],
        age=row.age,
        seller=row["seller"],
        place=row["place"],
        owner=row["owner"] or None,
        waive=job.waivers,
        **job.signed,
    )


def roll(job: RowJob) -> Outcome:
    row = job.row
    return job.book.roll(
        job.ship,
        system=row["system"] or row.part,
        seed=inputs.count(row.value, "The seed", 2**53) if row.value else job.seed,
        owner=row["owner"] or job.into.owner,
        rules=job.into.rules,
        **job.signed,
    )


def clone(job: RowJob) -> Outcome:
    row = job.row
    return job.book.clone(
        job.ship, row.value or row.part, at=row.date, owner=row["owner"] or None, **job.signed
    )


@cache
def names_a_ship(part: str) -> bool:
    """Whether a cell holds a system, a template or a hull, and so no part for a ship to add."""
    keys = {snake(order.partition("=")[0]) for order in split_orders(part)}
    keys.add(snake(part.partition(" ")[0]))
    return not keys.isdisjoint([*SYSTEM_NAMES, "system", "template", "owner", "price"]) or any(
        any(template.answers_to(part) for template in templates(system))
        or any(each.required and each.name in keys for each in system.catalogue(system.pack, {}))
        for system in map(get_system, SYSTEM_NAMES)
    )


def priced_at_the_yard() -> BadValue:
    return BadValue("At the yard nothing is paid yet.", "Put the price on the commission row.")


def _system_for(settings: Sequence[str]) -> str:
    """The one system whose ships begin with these settings."""
    named = {Order.parse(setting).part for setting in settings}
    fitting = [
        system.name
        for system in map(get_system, SYSTEM_NAMES)
        for parts in [system.catalogue(system.pack, {})]
        if all(map(parts.get, named)) and all(p.name in named for p in parts if p.required)
    ]
    if len(fitting) != 1:
        raise BadValue(
            f"A new ship needs its system ({', '.join(SYSTEM_NAMES)}) or a template.",
            "Put it under part, or in a system column.",
        )
    return fitting[0]


FITTING = ("fit", "add", "install", "buy", "retrofit")
ALTERING = (*FITTING, "remove")
ITEM = re.compile(r"\d+-\d+(:\d+)?")


def alter(job: RowJob) -> Outcome:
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


def buy(job: RowJob) -> Outcome:
    if not job.in_book:
        known = (each.key for name in SYSTEM_NAMES for each in templates(get_system(name)))
        raise NotFound(
            f"{quoted(job.row.part)} is no template, and there is no ship {quoted(job.ship)} to"
            " add it to.",
            did_you_mean(job.row.part, known),
        )
    try:
        return alter(job)
    except NotFound as error:
        money = " If it is no part, write expense, or load for cargo, as its action."
        raise NotFound(error.cause, *error.remedy, money) from None


def damage_roll(job: RowJob) -> Outcome:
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


def repair(job: RowJob) -> Outcome:
    row = job.row
    return job.book.repair(
        job.ship,
        *row.orders,
        salvaged=row.ticked("salvaged"),
        price=row.price,
        **job.yard_work,
        **job.stamped,
    )


def spare(job: RowJob) -> Outcome:
    row = job.row
    return job.book.retrofit(
        job.ship,
        *row.orders,
        spare=True,
        salvaged=row.ticked("salvaged"),
        price=row.price,
        **job.stamped,
    )


def from_store(job: RowJob) -> Outcome:
    return job.book.retrofit(
        job.ship,
        from_store=_item(job),
        price=job.row.price,
        waive=job.waivers,
        **job.yard_work,
        **job.stamped,
    )


def sell_stored(job: RowJob) -> Outcome:
    return job.book.sell(_item(job), price=job.row.price, to=job.row["owner"], **job.stamped)


def _item(job: RowJob) -> str:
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
    """Refuse a row that installs or buys a level lower than the ship already has."""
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


def transfer(job: RowJob) -> Outcome:
    row, vessel = job.row, job.vessel
    if row.part and vessel.catalogue.get(row.part):
        raise BadValue(
            f"{row.action} passes on the whole ship.",
            f"To sell {quoted(row.part)}, use remove with a price, or sell_stored. A buyer of that"
            " name goes under owner.",
        )
    tiers = vessel.pack.common.ownership.tiers
    said = [text for text in (row["owner"], row.part, row.value) if text]
    tier = row["tier"] or next((text for text in said if snake(text) in tiers), None)
    owners = {label_key(text): text for text in said if snake(text) not in tiers}
    if len(owners) != 1:
        named = f"both {' and '.join(map(quoted, owners.values()))}" if owners else "nobody"
        raise BadValue(f"It names {named} as the new owner.", "Give one, under owner or value.")
    (owner,) = owners.values()
    return job.book.transfer(
        job.ship,
        to=owner,
        tier=tier,
        price=row.price,
        kind=row.action,
        unstripped=row.ticked("unstripped"),
        kept_by=row["kept_by"] or None,
        with_loan=row.ticked("with_loan"),
        **job.stamped,
    )


def finance(job: RowJob) -> Outcome:
    row = job.row
    return job.book.finance(
        job.ship,
        row.words or None,
        price=row.price,
        down=row["down"] or None,
        shares=inputs.count(row["shares"] or None, "The number of shares") or 0,
        lender=row["lender"],
        months=inputs.count(row["months"] or None, "The number of months"),
        rate=row["rate"].rstrip("% ") or None,
        additional=row.action == "borrow",
        **job.stamped,
    )


def income(job: RowJob) -> Outcome:
    row = job.row
    return job.book.income(
        job.ship, row.price or 0, row.words, category=row["category"], **job.stamped
    )


def expense(job: RowJob) -> Outcome:
    row = job.row
    return job.book.expense(
        job.ship, row.price or 0, row.words, category=row["category"], **job.stamped
    )


def load(job: RowJob) -> Outcome:
    row = job.row
    if not (row.part and row.value):
        raise BadValue("It needs the cargo and its tons.", "Put them under part and quantity.")
    return job.book.load(job.ship, row.part, row.value, price=row.price, **job.stamped)


def unload(job: RowJob) -> Outcome:
    row = job.row
    return job.book.unload(job.ship, row.part, row.value or None, price=row.price, **job.stamped)


def pay(job: RowJob) -> Outcome:
    return job.book.pay(job.ship, job.row.price, by=job.row["payer"] or None, **job.stamped)


def settle(job: RowJob) -> Outcome:
    row = job.row
    loan = inputs.count(row["loan"] or row.value or row.part or None, "The loan's number")
    return job.book.pay(job.ship, settle=True, loan=loan, **job.stamped)


def deposit(job: RowJob) -> BookOutcome:
    row, (owner, label) = job.row, _purse(job)
    return job.book.deposit(owner, row.price or 0, label, category=row["category"], **job.stamped)


def withdraw(job: RowJob) -> BookOutcome:
    row, (owner, label) = job.row, _purse(job)
    payee, category = row["payee"] or None, row["category"]
    return job.book.withdraw(
        owner, row.price or 0, label, to=payee, category=category, **job.stamped
    )


def stake(job: RowJob) -> Outcome | BookOutcome:
    row = job.row
    holder, shares = row.part or row["owner"], row.value or row["shares"]
    stakes = [f"{holder}={shares}"] if holder and shares else row.words.split(";")
    return job.book.stake(job.ship, *map(str.strip, stakes), **job.stamped)


def hire(job: RowJob) -> Outcome:
    row = job.row
    name, post = (row.words, row["post"]) if row["post"] else (row.part, row.value)
    if not (name and post) or looks_like_a_sum(post):
        raise BadValue(
            "It needs a name and a post.",
            "Put them under part and value, or write expense for a fee that is paid once.",
        )
    if row["salary"] and row.price is not None:
        raise BadValue("It has both a salary and a price.", "Enter a fee as an expense row.")
    return job.book.hire(
        job.ship, name, post=post, salary=row["salary"] or row.price, **job.stamped
    )


def _purse(job: RowJob) -> tuple[str, str]:
    """The owner of the purse, and the label. With a ship, the part cell may be either."""
    row = job.row
    if row["owner"] and row["owner"] == job.into.owner and row.word:
        named = job.into.writer.tables.owner_names().get(label_key(row.part))
        if named and label_key(named) != label_key(row["owner"]):
            raise BadValue(
                f"{quoted(row.part)} may be its label, or the owner whose money it is.",
                "Name the owner of each such row under owner, and none for the whole import.",
            )
    if row["owner"]:
        return row["owner"], row.words
    if row.part and not row.ship:
        return row.part, row.value
    raise BadValue("It names no owner.", "Give one under owner, or under part with no ship.")
