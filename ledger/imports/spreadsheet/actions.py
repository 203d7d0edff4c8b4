"""Every action that a row may name: its spellings, how its cells are read, and its command.

To add one, add a line to `ACTIONS`, and any column of its own to `header.COLUMNS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from keelbook.domain.errors import BadValue
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.imports.spreadsheet import commands
from keelbook.ledger.imports.spreadsheet.job import Job


@dataclass(frozen=True)
class Action:
    enter: Callable[[Job], Outcome | BookOutcome]
    other_names: str = ""
    price: Literal["none", "column", "value", "needed"] = "none"
    """It has none, may have one under price, may have one under value too, or must have one."""
    part: Literal["none", "parts", "words"] = "parts"
    needs_ship: bool = True
    named_in_part: tuple[str, ...] = ()
    """With only six columns, `owner` in the part cell says that the value is the owner."""
    known_by: tuple[str, ...] = ()
    """The columns that tell two such rows apart, besides date, ship, part and value."""


def _commission(job: Job) -> Outcome:
    return job.book.commission(
        job.ship, price=job.row.price, waive=job.waivers, **job.yard_work, **job.stamped
    )


def _note(job: Job) -> Outcome:
    row, stamped = job.row, job.stamped
    stamped["note"] = row["note"] if row.words else ""
    return job.book.note(job.ship, row.words or row["note"], **stamped)


def _adopt(job: Job) -> Outcome:
    built_in = job.row.words.casefold().replace("_", "-") == "built-in"
    settings = [] if built_in else job.row.orders
    if not (built_in or settings):
        raise BadValue("It names no rule.", "Give a key and its value, or built-in.")
    return job.book.adopt(job.ship, settings=settings, built_in=built_in, **job.stamped)


def _transfer(other_names: str) -> Action:
    named = ("owner", "to", "buyer", "tier", "price")
    return Action(commands.transfer, other_names, price="value", named_in_part=named)


def _of_a_purse(enter: Callable[[Job], BookOutcome], other_names: str) -> Action:
    known_by = ("price", "owner", "payee")
    return Action(enter, other_names, "needed", part="words", needs_ship=False, known_by=known_by)


_OF_A_NEW_SHIP = ("system", "template", "owner", "price")


def _actions() -> dict[str, Action]:
    """A function, since mypy can type these lambdas only once it has read `Book`."""
    return {
        "new": Action(
            commands.new,
            "create created order ordered lay_down laid_down",
            named_in_part=_OF_A_NEW_SHIP,
        ),
        "acquire": Action(commands.acquire, "acquired", "needed", named_in_part=_OF_A_NEW_SHIP),
        "roll": Action(commands.roll, "rolled"),
        "clone": Action(commands.clone, "cloned sister sister_ship", named_in_part=("name",)),
        "commission": Action(
            _commission,
            "commissioned launch launched deliver delivered",
            "value",
            part="none",
            named_in_part=("price",),
        ),
        "fit": Action(commands.alter, "fitted set", "column"),
        "add": Action(commands.alter, "added", "column"),
        "install": Action(commands.alter, "installed mount mounted", "column"),
        "buy": Action(commands.buy, "bought purchase purchased", "column"),
        "retrofit": Action(
            commands.alter, "retrofitted refit refitted upgrade upgraded replace replaced", "column"
        ),
        "remove": Action(commands.alter, "removed uninstall uninstalled", "column"),
        "spare": Action(commands.spare, "spares stock stocked", "column"),
        "from_store": Action(commands.from_store, "fit_stored fitted_from_store", "column"),
        "sell_stored": Action(
            commands.sell_stored, "sold_stored sell_item sold_item", "column", needs_ship=False
        ),
        "use": Action(
            lambda job: job.book.use(job.ship, *job.row.orders, **job.stamped),
            "used fire fired expend expended",
        ),
        "damage": Action(
            lambda job: job.book.damage(job.ship, *job.row.orders, **job.stamped), "damaged hit"
        ),
        "damage_roll": Action(commands.damage_roll, "rolled_damage shot"),
        "destroy": Action(
            lambda job: job.book.destroy(job.ship, *job.row.orders, **job.stamped), "destroyed"
        ),
        "repair": Action(commands.repair, "repaired fix fixed mend mended", "column"),
        "sale": _transfer("transfer transferred sell sold"),
        "gift": _transfer("give given gave"),
        "capture": _transfer("captured"),
        "salvage": _transfer("salvaged"),
        "income": Action(
            lambda job: job.book.income(job.ship, job.row.price or 0, job.row.words, **job.stamped),
            "earn earned earnings revenue",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "expense": Action(
            lambda job: job.book.expense(
                job.ship, job.row.price or 0, job.row.words, **job.stamped
            ),
            "expenses spend spent",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "finance": Action(
            commands.finance, "financed mortgage mortgaged refinance refinanced", "value"
        ),
        "pay": Action(commands.pay, "paid payment", "value", part="none", known_by=("price",)),
        "borrow": Action(
            commands.finance, "borrowed additional_loan", "value", known_by=("lender",)
        ),
        "settle": Action(commands.settle, "settled pay_off paid_off", known_by=("loan",)),
        "deposit": _of_a_purse(commands.deposit, "deposited"),
        "withdraw": _of_a_purse(commands.withdraw, "withdrew withdrawn withdrawal"),
        "stake": Action(commands.stake, "stakes staked shares", known_by=("owner", "shares")),
        "payout": Action(
            lambda job: job.book.payout(job.ship, job.row.price or 0, job.row.words, **job.stamped),
            "paid_out dividend",
            "needed",
            part="words",
            known_by=("price",),
        ),
        "hire": Action(commands.hire, "hired", "column"),
        "dismiss": Action(
            lambda job: job.book.dismiss(job.ship, job.row.words, **job.stamped), "dismissed sacked"
        ),
        "adopt": Action(_adopt, "adopted rule rules house_rule"),
        "rename": Action(
            lambda job: job.book.rename(job.ship, job.row.value or job.row.part, **job.stamped),
            "renamed",
            named_in_part=("name",),
        ),
        "tag": Action(
            lambda job: job.book.tag(job.ship, job.row.words, at=job.row.date, **job.signed),
            "tagged",
        ),
        "note": Action(_note, "comment story log", part="words", known_by=("note",)),
        "retire": Action(
            lambda job: job.book.retire(job.ship, **job.stamped), "retired", part="none"
        ),
        "lose": Action(lambda job: job.book.lose(job.ship, **job.stamped), "lost", part="none"),
        "scrap": Action(
            lambda job: job.book.scrap(job.ship, price=job.row.price, **job.stamped),
            "scrapped",
            "value",
            part="none",
        ),
    }


ACTIONS = _actions()

CALLED = {
    other: name for name, action in ACTIONS.items() for other in (*action.other_names.split(), name)
}
FOUNDING = ("new", "acquire", "roll")


DISCREET = (
    *("note", "damage", "damage_roll", *commands.FITTING),
    *("income", "expense", "pay", "settle", "deposit", "withdraw"),
)
"""Those that may be secret."""
