"""Carrying out a spreadsheet's rows as the book's ordinary commands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from keelbook.domain.errors import BadValue, Command, quoted
from keelbook.domain.names import label_key, snake
from keelbook.domain.parts import Level, Order
from keelbook.domain.registry import SYSTEM_NAMES, get_system
from keelbook.domain.timeline import Moment
from keelbook.domain.verbs.alter import way
from keelbook.domain.vessel import Vessel
from keelbook.ledger.api.campaign import CampaignCommands
from keelbook.ledger.api.inputs import File
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.writer import Signed, Stamped, Writer
from keelbook.ledger.imports.spreadsheet.rows import FITTING, TRANSFERS, Row, split_orders

ALTERING = (*FITTING, "remove")


@dataclass(frozen=True)
class RowCommands:
    """`owner` and `rules` are for new ships; `note` and `author` for rows that have none."""

    book: CampaignCommands
    writer: Writer
    owner: str | None
    rules: File | None
    note: str
    author: str | None

    def enter(self, ship: str, rows: Sequence[Row]) -> Outcome:
        """One row, or several that make one new ship or one retrofit."""
        notes = dict.fromkeys(row.note for row in rows if row.note)
        author = next((row.author for row in rows if row.author), self.author)
        signed = Signed(date=rows[0].date, note="\n".join(notes) or self.note, author=author)
        if rows[0].action == "new":
            return self._new(ship, rows, signed)
        stamped = Stamped(**signed, backdate=True)
        if rows[0].action == "acquire":
            return self._acquire(ship, rows[0], signed)
        if rows[0].action in ALTERING:
            result = self._alter(ship, rows, stamped)
        else:
            result = self._other(ship, rows[0], stamped)
        if result.events:
            return result
        # A row that changed nothing must be remembered too, or it might change something later.
        said = " ".join([rows[0].action, *(order for row in rows for order in row.orders)])
        return self.book.note(ship, f"Already so: {said}", **stamped)

    def _vessel(self, ship: str, row: Row) -> Vessel:
        return self.writer.history.vessel(self.writer.tables.branch(ship), Moment(date=row.date))

    def _new(self, ship: str, rows: Sequence[Row], signed: Signed) -> Outcome:
        system = next((row.system for row in rows if row.system), None)
        template = next((row.template for row in rows if row.template), None)
        settings: list[str] = []
        for row in rows:
            if row.action != "new" and row.price:
                raise _priced_at_the_yard()
            orders, (first, _, rest) = row.orders, f"{row.part} {row.value}".strip().partition(" ")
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
        tier = next((row.tier for row in rows if row.tier), None)
        if tier and system and (known := get_system(system)).catalogue(known.pack, {}).get("tier"):
            settings.insert(0, f"tier={tier}")
        owner = next((row.owner for row in rows if row.owner), self.owner)
        return self.book.new(
            ship,
            *settings,
            system=system,
            template=template,
            owner=owner,
            rules=self.rules,
            **signed,
        )

    def _acquire(self, ship: str, row: Row, signed: Signed) -> Outcome:
        if row.orders or not self.writer.tables.ship_id(ship):
            self._new(ship, [replace(row, action="new")], signed)
        return self.book.acquire(
            ship,
            price=row.price or 0,
            condition=row.condition,
            age=row.age,
            seller=row.seller,
            place=row.place,
            owner=row.owner or None,
            waive=_waivers([row]),
            **signed,
        )

    def _alter(self, ship: str, rows: Sequence[Row], stamped: Stamped) -> Outcome:
        book, first, vessel = self.book, rows[0], self._vessel(ship, rows[0])
        if not all(row.orders for row in rows):
            raise BadValue("It names no part.", Command("parts", "SYSTEM"), " lists them.")
        fits = [order for row in rows if row.action in FITTING for order in _fits(vessel, row)]
        removals = [order for row in rows if row.action == "remove" for order in row.orders]
        if first.price and first.action != "retrofit" and way(vessel) == "drawing":
            raise _priced_at_the_yard()
        days = [row.days for row in rows if row.days is not None]
        prices = [row.price for row in rows if row.price is not None]
        yard, place = (
            next(filter(None, texts), "")
            for texts in ([r.yard for r in rows], [r.place for r in rows])
        )
        price, time = (
            sum(prices) if prices and way(vessel) != "drawing" else None,
            sum(days) if days else None,
        )
        waive = _waivers(rows)
        if not fits:
            return book.remove(
                ship,
                *removals,
                price=price,
                days=time,
                yard=yard,
                place=place,
                waive=waive,
                **stamped,
            )
        _check_one_price(rows)
        return (book.retrofit if first.action == "retrofit" else book.alter)(
            ship,
            *fits,
            remove=removals,
            price=price,
            days=time,
            yard=yard,
            place=place,
            waive=waive,
            **stamped,
        )

    def _other(self, ship: str, row: Row, stamped: Stamped) -> Outcome:
        book, words = self.book, " ".join(filter(None, [row.part, row.value]))
        match row.action:
            case "commission":
                return book.commission(
                    ship,
                    price=row.price,
                    days=row.days,
                    yard=row.yard,
                    place=row.place,
                    waive=_waivers([row]),
                    **stamped,
                )
            case "repair":
                return book.repair(
                    ship,
                    *row.orders,
                    price=row.price,
                    days=row.days,
                    yard=row.yard,
                    place=row.place,
                    **stamped,
                )
            case action if action in TRANSFERS:
                return self._transfer(ship, row, stamped)
            case "damage" | "destroy":
                record = book.damage if row.action == "damage" else book.destroy
                return record(ship, *row.orders, **stamped)
            case "income" | "expense":
                post = book.income if row.action == "income" else book.expense
                return post(ship, row.price or 0, words, **stamped)
            case "retire" | "lose":
                return (book.retire if row.action == "retire" else book.lose)(ship, **stamped)
            case "pay":
                return book.pay(ship, row.price, **stamped)
            case "scrap":
                return book.scrap(ship, price=row.price, **stamped)
            case "rename":
                return book.rename(ship, row.value or row.part, **stamped)
        stamped["note"] = row.note if words else ""
        return book.note(ship, words or row.note, **stamped)

    def _transfer(self, ship: str, row: Row, stamped: Stamped) -> Outcome:
        vessel = self._vessel(ship, row)
        if row.part and vessel.catalogue.get(row.part):
            raise BadValue(
                f"{row.action} passes on the whole ship.",
                f"To sell {quoted(row.part)}, use remove with a price. A buyer of that name"
                " goes under owner.",
            )
        tiers = vessel.pack.common.ownership.tiers
        said = [text for text in (row.owner, row.part, row.value) if text]
        tier = row.tier or next((text for text in said if snake(text) in tiers), None)
        owners = {label_key(text): text for text in said if snake(text) not in tiers}
        if len(owners) != 1:
            named = f"both {' and '.join(map(quoted, owners.values()))}" if owners else "nobody"
            raise BadValue(f"It names {named} as the new owner.", "Give one, under owner or value.")
        (owner,) = owners.values()
        return self.book.transfer(
            ship, to=owner, tier=tier, price=row.price, kind=row.action, **stamped
        )


def _fits(vessel: Vessel, row: Row) -> list[str]:
    """`add` needs no plus sign, which a spreadsheet would drop."""

    def more(text: str) -> str:
        order = Order.parse(text)
        counted = isinstance(vessel.catalogue.get(order.part), Level)
        return (
            f"{order.part}=+{order.value}"
            if counted and (order.value or "")[:1].isdigit()
            else text
        )

    return [more(text) for text in row.orders] if row.action == "add" else row.orders


def _check_one_price(rows: Sequence[Row]) -> None:
    together = "These rows are legal only together, as one retrofit"
    if len({row.price is None for row in rows if row.action in FITTING}) > 1:
        raise BadValue(f"{together}.", "Give each a price (0 if another covers it), or none.")
    if any(row.price for row in rows if row.action == "remove"):
        raise BadValue(f"{together}.", "Enter what the old part fetched as an income row.")


def _waivers(rows: Sequence[Row]) -> list[str]:
    return [rule for row in rows for rule in re.findall(r"[^\s,;]+", row.waive)]


def _priced_at_the_yard() -> BadValue:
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
