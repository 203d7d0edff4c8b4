"""What a stored book must go on showing: its ships, its stores, and cash, bills and loans.

What is only derived, such as net worth, legality and remarks, may be corrected, and is left out.
"""

import json

SHEET = ("status", "owner", "tier", "price", "paid", "arrears", "damaged", "destroyed")
ACCOUNT = ("owner", "due", "paid", "owed", "advanced", "income", "sales", "payouts", "loan_balance")
LOAN = ("number", "model", "lender", "signed", "monthly", "balance")
ITEM = ("item", "part", "value", "count", "damaged", "keeper", "status", "date", "from_ship")
ITEM_GONE = ("gone_date", "to_ship", "buyer", "price")
PURSE = ("cash", "owed", "loans")


def shown(book, at):
    """The book on the date `at`, as it reads back from JSON."""
    lasting = {
        "ships": {ref: _ship(book, ref, at) for ref in book.ships(branches=True)},
        "store": [_fields(item, ITEM + ITEM_GONE) for item in book.store(gone=True)],
        "purses": _purses(book, at),
    }
    return json.loads(json.dumps(lasting, default=float))


def _ship(book, ref, at):
    sheet, statement = book.show(ref, at=at), book.statement(ref, at=at)
    loans = statement.bill.loans if statement.bill else ()
    return {
        **_fields(sheet, SHEET),
        "design": {each.part: each.value for each in sheet.parts},
        "accounts": [_fields(account, ACCOUNT) for account in statement.owners],
        "loans": [_fields(loan, LOAN) for loan in loans],
    }


def _purses(book, at):
    """An empty purse is the same as none, so a release may list more owners or fewer."""
    purses = {each.owner or "": _fields(each, PURSE) for each in book.balance(at=at)}
    return {owner: purse for owner, purse in purses.items() if any(purse.values())}


def _fields(record, names):
    return {name: getattr(record, name) for name in names}
