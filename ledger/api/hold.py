"""`Book`: the cargo hold."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.amounts import credits
from keelbook.domain.decisions import cargo
from keelbook.domain.state.cargo import cost_of
from keelbook.domain.values import formatting
from keelbook.domain.values.names import clean_name
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.stamps import MaybeSecret
from keelbook.ledger.engine.work import act, begin_work
from keelbook.ledger.engine.writer import Writer

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

_CARGO = "Cargo moves"


def load(
    book: "Book",
    ship: str,
    name: str,
    tons: str | float,
    *,
    price: Credits | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Take a lot of cargo aboard, at a `price` for all of it. Freight costs nothing."""
    lot, amount, cost = (
        clean_name(name, "cargo's name"),
        inputs.tons(tons),
        inputs.money(price) or 0,
    )

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_CARGO)
        result = act(work, lambda _: [cargo.load(work.vessel, lot, amount, cost)])
        return result.remarking(*_room_left(result))

    return book.unit_of_work.write(command)


def unload(
    book: "Book",
    ship: str,
    name: str,
    tons: str | float | None = None,
    *,
    price: Credits | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Sell or deliver a lot, or some tons of it, for a `price`. The result has the `margin`."""
    lot, fetched = clean_name(name, "cargo's name"), inputs.money(price) or 0
    amount = None if tons is None else inputs.tons(tons)

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_CARGO)
        event = cargo.unload(work.vessel, lot, amount, fetched)
        cost = cost_of(work.vessel.ship.cargo) - cost_of(work.vessel.after(event).ship.cargo)
        result, margin = act(work, lambda _: [event]), fetched - cost
        gain = f"a margin of {credits(margin)}" if margin >= 0 else f"a loss of {credits(-margin)}"
        told = f"It cost {credits(cost) if cost else 'nothing'}, so that is {gain}."
        return replace(result, margin=margin).remarking(told, *_room_left(result))

    return book.unit_of_work.write(command)


def _room_left(result: Outcome) -> Iterator[str]:
    if (hold := result.sheet.hold) and hold.used <= hold.limit:
        yield f"The hold has room for {formatting.tons(hold.limit - hold.used, floor)} more."
