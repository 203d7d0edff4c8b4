"""The rule against guessing.

A row changes a ship, its owner or its loans only if it can mean nothing else. A row that could be
either money or a change is refused, with both readings and the word that chooses each.
"""

from collections.abc import Callable
from typing import NamedTuple

from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.parts import Count, Level, Order
from keelbook.domain.state.loans import running
from keelbook.domain.values.names import snake
from keelbook.ledger.imports.spreadsheet.actions import ACTIONS
from keelbook.ledger.imports.spreadsheet.job import Row, RowJob

_MEANS = {
    "income": "money that the ship earned",
    "expense": "money that the ship spent",
    "note": "a note",
    "pay": "a payment of the ship's bills and instalments",
    "load": "cargo bought",
    "unload": "cargo sold",
    "sell_ship": "the sale of the whole ship, to the buyer under owner",
    "give_ship": "the gift of the whole ship, to whoever is under owner",
    "capture_ship": "the capture of the whole ship, by whoever is under owner",
    "salvage_ship": "the salvage of the whole ship, by whoever is under owner",
    "acquire": "the purchase of the ship",
    "add": "more of a part built into the ship",
    "remove": "a part taken out of the ship",
    "spare": "a spare part for the store",
    "finance": "a new loan, in the place of any that is running",
    "settle": "the end of the ship's loans",
    "payout": "profit paid to the holders of stakes",
    "stake": "a stake in the ship",
    "lose": "the loss of the ship",
    "retire": "the ship's retirement",
    "scrap": "the scrapping of the ship",
}


class Doubt(NamedTuple):
    words: str
    """Everyday words, which name an action only while `arises` is false."""
    readings: str
    """The words that leave no doubt."""
    arises: Callable[[RowJob, Row], object]


def _always(job: RowJob, row: Row) -> bool:
    return True


def _names_a_thing(job: RowJob, row: Row) -> object:
    """Then the thing may be what was sold, lost or paid for, and not the ship."""
    return row.part or row["quantity"]


def _has_a_thing_or_a_sum(job: RowJob, row: Row) -> object:
    return _names_a_thing(job, row) or row.price


def _says_more(job: RowJob, row: Row) -> object:
    return _names_a_thing(job, row) or row["note"] or row["category"]


def _names_goods(job: RowJob, row: Row) -> bool:
    """Fuel and cargo are also the tanks and the hold that carry them."""
    names = (snake(order.partition("=")[0]) for order in row.orders)
    return any(name.removesuffix("_tons") in ("fuel", "cargo") for name in names)


def _names_no_unit(job: RowJob, row: Row) -> bool:
    """A stateroom can be bought only as a part. A measure, or an unknown word, may be goods."""
    if row.action == "acquire" or not job.in_book:
        return False
    parts = (job.vessel.catalogue.get(Order.parse(order).part) for order in row.orders)
    measures = (isinstance(part, Level) and not isinstance(part, Count) for part in parts)
    return _names_goods(job, row) or (any(measures) and not row.value.startswith("+"))


def _may_be_shopping(job: RowJob, row: Row) -> object:
    return row.action == "acquire" and job.in_book and not row.orders and _says_more(job, row)


def _may_be_an_instalment(job: RowJob, row: Row) -> object:
    terms = any(row[column] for column in ("down", "lender", "shares", "months", "rate"))
    return (row.price and not terms) or running(job.vessel.ship.loans, row.date)


_BUYING = "buy bought purchase purchased"
_DOUBTS = (
    Doubt("sell sold", "income unload sell_ship", _always),
    Doubt("transfer transferred", "income expense sell_ship", _always),
    Doubt("sale", "income unload sell_ship", _names_a_thing),
    Doubt("gift give given gave", "income expense give_ship", _has_a_thing_or_a_sum),
    Doubt("capture captured", "income capture_ship", _has_a_thing_or_a_sum),
    Doubt("salvage salvaged", "income salvage_ship", _has_a_thing_or_a_sum),
    Doubt(_BUYING, "expense load add", _names_no_unit),
    Doubt(_BUYING, "expense acquire", _may_be_shopping),
    Doubt("added", "expense load add", _names_goods),
    Doubt("stock stocked", "expense load spare", _names_goods),
    Doubt("removed", "income unload remove", _names_goods),
    Doubt("mortgage", "pay finance", _may_be_an_instalment),
    Doubt("paid payment", "expense pay", _says_more),
    Doubt("settled pay_off paid_off", "expense settle", _says_more),
    Doubt("paid_out", "expense payout", _always),
    Doubt("shares", "income expense stake", _always),
    Doubt("lost", "expense note lose", _says_more),
    Doubt("retired", "note retire", _says_more),
    Doubt("scrapped", "income scrap", _says_more),
)


def must_have_one_meaning(job: RowJob, row: Row) -> None:
    for doubt in _DOUBTS:
        if row.action == "sell_stored" or row.word not in doubt.words.split():
            continue
        if doubt.arises(job, row):
            readings = doubt.readings.split()
            raise BadValue(
                f"{quoted(row.word)} may mean more than one thing here.",
                f"As its action, write {'; or '.join(f'{w} for {_MEANS[w]}' for w in readings)}.",
                readings=readings,
            )
    if row.flow and row.flow != ACTIONS[row.action].flow:
        way, word = ("in", "income") if row.flow > 0 else ("out", "expense")
        raise BadValue(
            f"It has {credits(row.price or 0)} as money {way}, which does not suit {row.word}.",
            f"Write {word} as its action, or give the sum as a price with no sign.",
        )
