"""Setting an account sheet beside the purse that it goes into, so that nothing counts twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from keelbook.domain.amounts import credits
from keelbook.domain.errors import BadValue, Option
from keelbook.domain.state.timeline import Moment
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine.writer import Writer
from keelbook.ledger.imports.spreadsheet.job import Row
from keelbook.ledger.imports.spreadsheet.reading import Opening
from keelbook.ledger.imports.spreadsheet.rows import Defaults
from keelbook.projections.reports.cash_book import CashEntry, cash_book

OPENING_CHOICES = ("add", "skip")
LABEL = "Opening balance"


def owner_of(writer: Writer, row: Row) -> str:
    """Whose purse a row's money goes into. It is empty for a ship that has no owner."""
    if not writer.tables.ship_id(row.ship):
        return row["owner"]
    branch = writer.tables.branch(row.ship)
    ship = writer.history.ship_if_any(branch, Moment(date=row.date))
    return (ship or writer.history.ship(branch)).owner or ""


def entries_of(writer: Writer, owner: str, until: str) -> Sequence[CashEntry]:
    return cash_book(writer.history, owner, None, until).entries


def typed_already(writer: Writer, rows: Sequence[Row], known: Sequence[Row]) -> Iterator[Row]:
    """The rows whose date, label and sum the purse has, apart from those `known` as imported."""
    until = max((row.date for row in rows), key=day_number, default="")
    accounts = {(row.ship, row["owner"]): row for row in rows}
    held: Counter[tuple[str, str, str, str, int]] = Counter()
    for (ship, owner), row in accounts.items():
        for entry in entries_of(writer, owner_of(writer, row), until):
            if not ship or label_key(entry.ship or "") == label_key(ship):
                held[ship, owner, entry.date, label_key(entry.label), entry.amount] += 1

    def key(row: Row) -> tuple[str, str, str, str, int]:
        return row.ship, row["owner"], row.date, label_key(row.part), (row.price or 0) * row.flow

    held.subtract(map(key, known))
    for row in rows:
        if row.part and held[key(row)] > 0:
            held[key(row)] -= 1
            yield row


def opening_row(writer: Writer, opening: Opening, rows: Sequence[Row], given: Defaults) -> Row:
    """It is the owner's money and no earning, unless the ship has no owner."""
    named = {(row.ship, row["owner"]) for row in rows}
    if given.ship or given.owner:
        named = {(given.ship or "", given.owner or "")}
    accounts = [
        Row(opening.number, opening.date, "", ship, cells={"owner": owner}) for ship, owner in named
    ]
    if len({label_key(owner_of(writer, each) or each.ship) for each in accounts}) != 1:
        raise BadValue("It does not say whose balance it is.", "Give ", Option("owner"), ".")
    at = accounts[0]
    flow = 1 if opening.amount > 0 else -1
    if owner := owner_of(writer, at):
        action, ship, cells = "deposit" if flow > 0 else "withdraw", "", {"owner": owner}
    else:
        action, ship, cells = "income" if flow > 0 else "expense", at.ship, {}
    price = abs(opening.amount)
    return Row(at.number, at.date, action, ship, LABEL, price=price, cells=cells, flow=flow)


def is_new_money(writer: Writer, opening: Opening, row: Row) -> bool:
    """Whether the book lacks an opening balance. If that is not certain, it is refused.

    The book has it if the purse stood at that sum that day, or if the purse's latest entries
    come to it, as an earlier page's do. It lacks it if the purse is empty, or has only paid out.
    """
    owner = owner_of(writer, row)
    entries = entries_of(writer, owner, opening.date)
    earlier = [entry for entry in entries if entry.date != opening.date]
    levels = {entry.cash for entry in (*earlier[-1:], *entries[len(earlier) :])}
    starts = accumulate((entry.amount for entry in entries), initial=0)
    if any(start + opening.amount in levels for start in starts):
        return False
    cash = entries[-1].cash if entries else 0
    only_paid = opening.amount > 0 and all(entry.amount < 0 for entry in entries)
    if opening.balance is None and (not cash or only_paid):
        return True
    if opening.balance is None:
        cause = f"The sheet opens with {credits(opening.amount)}"
    else:
        ours = credits(opening.balance - opening.amount)
        cause = (
            f"Its balance is {credits(opening.balance)}, but ours is {ours}. That is right only"
            f" if the sheet opens with {credits(opening.amount)}"
        )
    raise BadValue(
        f"{cause}, and {owner or row.ship} had {credits(cash)} on {opening.date}.",
        "Give ",
        Option("opening", "add"),
        " to add that sum to the purse, or ",
        Option("opening", "skip"),
        " if the book has it already.",
    )
