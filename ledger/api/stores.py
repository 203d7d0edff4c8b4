"""`Book`: stores. They move on main only."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack

from keelbook.domain.accounts.stores import Item
from keelbook.domain.decisions.supplying import spares
from keelbook.domain.errors import (
    BadValue,
    Option,
    Refusal,
)
from keelbook.domain.events import money
from keelbook.domain.events.service import Run
from keelbook.domain.pricing import with_agreed_price
from keelbook.domain.values.names import label_key
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Writer
from keelbook.projections.tables import stores
from keelbook.projections.tables.owners import owner_names


class StoreCommands(UnitOfWork):
    def store(self, keeper: str | None = None, *, gone: bool = False) -> list[Item]:
        """Removed, stripped and spare parts in store. `gone` adds those since sold or fitted."""
        with self._reading() as tables:
            items = stores.items(tables) if gone else stores.items(tables, "gone_event IS NULL")
        return [
            i for i in items if keeper is None or label_key(i.keeper or "") == label_key(keeper)
        ]

    def sell(
        self, item: str, *, price: Credits | None = None, to: str = "", **stamped: Unpack[Stamped]
    ) -> Outcome:
        """Sell a store's item, or `57-1:4` of a lot. With no `price` it is a gift.

        It goes to the store of `to` if that is an owner in the book, or if it is a gift. The sale
        is on the record of the ship that it came from.
        """
        sum_, buyer = inputs.money(price), inputs.label(to, "buyer")
        if sum_ is None and not buyer:
            raise BadValue(
                "A sale needs its price, and a gift its receiver.",
                "Give ",
                Option("price"),
                " or ",
                Option("to"),
                ".",
            )

        def command(writer: Writer) -> Outcome:
            found, things, value = stores.available(writer.tables, item)
            if buyer and label_key(buyer) == label_key(found.keeper or ""):
                raise Refusal(
                    f"{found.keeper} already keeps item {found.item}.", "Name another owner."
                )
            known = owner_names(writer.tables).get(label_key(buyer))
            sale = money.PartSold(
                item=found.item,
                part=f"{found.part}={value.removeprefix('+')}",
                value=value,
                things=tuple(map(Run.of, things)),
                keeper=found.keeper,
                price=sum_ or 0,
                buyer=known or buyer,
                kept=bool(known) or sum_ is None,
            )
            return act(writer.work(found.from_ship, stamped), lambda _: [sale])

        return self._write(command)

    def _store_spares(
        self,
        ship: str,
        parts: Sequence[str],
        price: int | None,
        salvaged: bool,
        quote: bool,
        stamped: Stamped,
    ) -> Outcome:
        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            work.only_on_main("Stores move")
            event = spares(work.vessel, parts, price, salvaged)
            lines = with_agreed_price(() if salvaged else event.lines, event.price)
            return replace(act(work, lambda _: [event]), credits=event.price, lines=lines)

        return self._quotable(command, quote)
