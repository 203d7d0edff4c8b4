"""Every action that a row may name: its spellings, how its cells are read, and its command.

To add one, add a line to `ACTIONS`, and any column of its own to `headings.LOG`. A spelling that
is also an everyday word for money needs a line in `meanings.py` too.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from keelbook.domain.errors import BadValue
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.imports.spreadsheet import commands
from keelbook.ledger.imports.spreadsheet.job import RowJob


@dataclass(frozen=True)
class RowAction:
    enter: Callable[[RowJob], Outcome | BookOutcome]
    other_names: str = ""
    price: Literal["none", "column", "value", "needed"] = "none"
    """It has none, may have one under price, may have one under value too, or must have one."""
    part: Literal["none", "parts", "words"] = "parts"
    needs_ship: bool = True
    named_in_part: tuple[str, ...] = ()
    """With only six columns, `owner` in the part cell says that the value is the owner."""
    known_by: tuple[str, ...] = ()
    """The columns that tell two such rows apart, besides date, ship, part and value."""
    flow: int = 0
    """1 if its price is money in, and -1 if it is money out."""


def _commission(job: RowJob) -> Outcome:
    return job.book.commission(
        job.ship, price=job.row.price, waive=job.waivers, **job.yard_work, **job.stamped
    )


def _note(job: RowJob) -> Outcome:
    row, stamped = job.row, job.stamped
    stamped["note"] = row["note"] if row.words else ""
    return job.book.note(job.ship, row.words or row["note"], **stamped)


def _adopt(job: RowJob) -> Outcome:
    built_in = job.row.words.casefold().replace("_", "-") == "built-in"
    settings = [] if built_in else job.row.orders
    if not (built_in or settings):
        raise BadValue("It names no rule.", "Give a key and its value, or built-in.")
    return job.book.adopt(job.ship, settings=settings, built_in=built_in, **job.stamped)


def _transfer(other_names: str) -> RowAction:
    named = ("owner", "to", "buyer", "tier", "price")
    return RowAction(commands.transfer, other_names, price="value", named_in_part=named)


def _of_a_purse(enter: Callable[[RowJob], BookOutcome], other_names: str) -> RowAction:
    known_by = ("price", "owner", "payee")
    return RowAction(
        enter, other_names, "needed", part="words", needs_ship=False, known_by=known_by
    )


_OF_A_NEW_SHIP = ("system", "template", "owner", "price")


def _actions() -> dict[str, RowAction]:
    """A function, since mypy can type these lambdas only once it has read `Book`."""
    return {
        "new": RowAction(
            commands.new,
            "create created order ordered lay_down laid_down",
            named_in_part=_OF_A_NEW_SHIP,
        ),
        "acquire": RowAction(commands.acquire, "acquired", "needed", named_in_part=_OF_A_NEW_SHIP),
        "roll": RowAction(commands.roll, "rolled"),
        "clone": RowAction(commands.clone, "cloned sister sister_ship", named_in_part=("name",)),
        "commission": RowAction(
            _commission,
            "commissioned launch launched deliver delivered",
            "value",
            part="none",
            named_in_part=("price",),
        ),
        "fit": RowAction(commands.alter, "fitted set", "column"),
        "add": RowAction(commands.alter, "added", "column"),
        "install": RowAction(commands.alter, "installed mount mounted", "column"),
        "buy": RowAction(commands.buy, "bought purchase purchased", "column"),
        "retrofit": RowAction(
            commands.alter, "retrofitted refit refitted upgrade upgraded replace replaced", "column"
        ),
        "remove": RowAction(commands.alter, "removed uninstall uninstalled", "column"),
        "spare": RowAction(commands.spare, "spares stock stocked", "column"),
        "from_store": RowAction(commands.from_store, "fit_stored fitted_from_store", "column"),
        "sell_stored": RowAction(
            commands.sell_stored, "sold_stored sell_item sold_item", "column", needs_ship=False
        ),
        "use": RowAction(
            lambda job: job.book.use(job.ship, *job.row.orders, **job.stamped),
            "used fire fired expend expended",
        ),
        "damage": RowAction(
            lambda job: job.book.damage(job.ship, *job.row.orders, **job.stamped), "damaged hit"
        ),
        "damage_roll": RowAction(commands.damage_roll, "rolled_damage shot"),
        "destroy": RowAction(
            lambda job: job.book.destroy(job.ship, *job.row.orders, **job.stamped), "destroyed"
        ),
        "repair": RowAction(commands.repair, "repaired fix fixed mend mended", "column"),
        "sale": _transfer("sell_ship transfer transferred sell sold"),
        "gift": _transfer("give_ship give given gave"),
        "capture": _transfer("capture_ship captured"),
        "salvage": _transfer("salvage_ship salvaged"),
        "income": RowAction(
            commands.income,
            "earn earned earnings revenue",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "expense": RowAction(
            commands.expense,
            "expenses spend spent",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "load": RowAction(commands.load, "loaded", "column", known_by=("price",)),
        "unload": RowAction(commands.unload, "unloaded", "column", known_by=("price",)),
        "finance": RowAction(
            commands.finance, "financed mortgage mortgaged refinance refinanced", "value"
        ),
        "pay": RowAction(commands.pay, "paid payment", "value", part="none", known_by=("price",)),
        "borrow": RowAction(
            commands.finance, "borrowed additional_loan", "value", known_by=("lender",)
        ),
        "settle": RowAction(commands.settle, "settled pay_off paid_off", known_by=("loan",)),
        "deposit": _of_a_purse(commands.deposit, "deposited"),
        "withdraw": _of_a_purse(commands.withdraw, "withdrew withdrawn withdrawal"),
        "stake": RowAction(commands.stake, "stakes staked shares", known_by=("owner", "shares")),
        "payout": RowAction(
            lambda job: job.book.payout(job.ship, job.row.price or 0, job.row.words, **job.stamped),
            "paid_out dividend",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "hire": RowAction(commands.hire, "hired", "column"),
        "dismiss": RowAction(
            lambda job: job.book.dismiss(job.ship, job.row.words, **job.stamped), "dismissed sacked"
        ),
        "adopt": RowAction(_adopt, "adopted rule rules house_rule"),
        "rename": RowAction(
            lambda job: job.book.rename(job.ship, job.row.value or job.row.part, **job.stamped),
            "renamed",
            named_in_part=("name",),
        ),
        "tag": RowAction(
            lambda job: job.book.tag(job.ship, job.row.words, at=job.row.date, **job.signed),
            "tagged",
        ),
        "note": RowAction(_note, "comment story log", part="words", known_by=("note",)),
        "retire": RowAction(
            lambda job: job.book.retire(job.ship, **job.stamped), "retired", part="none"
        ),
        "lose": RowAction(lambda job: job.book.lose(job.ship, **job.stamped), "lost", part="none"),
        "scrap": RowAction(
            lambda job: job.book.scrap(job.ship, price=job.row.price, **job.stamped),
            "scrapped",
            "value",
            part="none",
        ),
    }


_FLOWS = dict.fromkeys(
    ("income", "deposit", "sale", "sell_stored", "remove", "scrap", "unload"), 1
) | dict.fromkeys(
    (
        *("expense", "withdraw", "pay", "payout", "load", "acquire", "commission"),
        *("repair", "spare", "from_store", *commands.FITTING),
    ),
    -1,
)

ACTIONS = {name: replace(each, flow=_FLOWS.get(name, 0)) for name, each in _actions().items()}

CALLED = {
    other: name for name, action in ACTIONS.items() for other in (*action.other_names.split(), name)
}
FOUNDING = ("new", "acquire", "roll")
LABELLED = ("income", "expense", "deposit", "withdraw", "payout")


DISCREET = (
    *("note", "damage", "damage_roll", *commands.FITTING),
    *("income", "expense", "pay", "settle", "deposit", "withdraw", "load", "unload"),
)
"""Those that may be secret."""
