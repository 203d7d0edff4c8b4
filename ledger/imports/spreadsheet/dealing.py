"""Rows about owners and their money."""

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.names import label_key, snake
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.imports.spreadsheet.job import Job


def transfer(job: Job) -> Outcome:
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


def finance(job: Job) -> Outcome:
    row = job.row
    return job.book.finance(
        job.ship,
        row.words or "mortgage",
        price=row.price,
        down=row["down"] or None,
        shares=inputs.count(row["shares"] or None, "The number of shares") or 0,
        lender=row["lender"],
        **job.stamped,
    )


def pay(job: Job) -> Outcome:
    return job.book.pay(job.ship, job.row.price, by=job.row["payer"] or None, **job.stamped)
