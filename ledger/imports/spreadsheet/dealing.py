"""Rows about owners and their money."""

from keelbook.domain.errors import BadValue, quoted
from keelbook.domain.values.names import label_key, snake
from keelbook.ledger.api import inputs
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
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
        additional=row.action == "borrow",
        **job.stamped,
    )


def pay(job: Job) -> Outcome:
    return job.book.pay(job.ship, job.row.price, by=job.row["payer"] or None, **job.stamped)


def settle(job: Job) -> Outcome:
    row = job.row
    loan = inputs.count(row["loan"] or row.value or row.part or None, "The loan's number")
    return job.book.pay(job.ship, settle=True, loan=loan, **job.stamped)


def deposit(job: Job) -> BookOutcome:
    owner, label = _purse(job)
    return job.book.deposit(owner, job.row.price or 0, label, **job.stamped)


def withdraw(job: Job) -> BookOutcome:
    owner, label = _purse(job)
    payee = job.row["payee"] or None
    return job.book.withdraw(owner, job.row.price or 0, label, to=payee, **job.stamped)


def stake(job: Job) -> Outcome:
    row = job.row
    holder, shares = row.part or row["owner"], row.value or row["shares"]
    stakes = [f"{holder}={shares}"] if holder and shares else row.words.split(";")
    return job.book.stake(job.ship, *map(str.strip, stakes), **job.stamped)


def hire(job: Job) -> Outcome:
    row = job.row
    name, post = (row.words, row["post"]) if row["post"] else (row.part, row.value)
    if not (name and post):
        raise BadValue("It needs a name and a post.", "Put them under part and value.")
    if row["salary"] and row.price is not None:
        raise BadValue("It has both a salary and a price.", "Enter a fee as an expense row.")
    return job.book.hire(
        job.ship, name, post=post, salary=row["salary"] or row.price, **job.stamped
    )


def _purse(job: Job) -> tuple[str, str]:
    """Whose purse, and the label. Beside a ship, the part might be either."""
    row = job.row
    if row["owner"]:
        return row["owner"], row.words
    if row.part and not row.ship:
        return row.part, row.value
    raise BadValue("It names no owner.", "Give one under owner, or under part with no ship.")
