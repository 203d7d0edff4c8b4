"""Rows that bring a ship into the book."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from keelbook.domain.errors import BadValue
from keelbook.domain.parts import Order
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.rules.templates import templates
from keelbook.domain.values.names import snake
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.imports.spreadsheet.job import Job, split_orders


def new(job: Job) -> Outcome:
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


def acquire(job: Job) -> Outcome:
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


def roll(job: Job) -> Outcome:
    row = job.row
    return job.book.roll(
        job.ship,
        system=row["system"] or row.part,
        seed=inputs.count(row.value, "The seed", 2**53) if row.value else job.seed,
        owner=row["owner"] or job.into.owner,
        rules=job.into.rules,
        **job.signed,
    )


def clone(job: Job) -> Outcome:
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
