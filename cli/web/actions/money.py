"""The forms that move money and cargo."""

from keelbook.cli.web import choices
from keelbook.cli.web.action import MONEY, FormAction
from keelbook.cli.web.actions.common import (
    COMPANY,
    NEW_NAME,
    as_company,
    in_place,
    is_delivered,
    is_real,
    tick,
)
from keelbook.cli.web.fields import Arguments, Field, Visit


def _repaying(_: Visit, given: Arguments) -> Arguments:
    return given | {"principal" if "amount" in given else "settle": True}


_BILLS = (
    FormAction(
        "pay",
        "Pay the bills",
        "Pay",
        "money",
        wording={
            "amount": Field("Amount", "All that is owed"),
            "towards": Field("Pay", "Everyone", "choice", choices.creditors),
            "by": Field("Paid by a former owner", "The owner", rare=True),
        }
        | dict.fromkeys(("principal", "settle", "loan")),
        offered=is_delivered,
    ),
    FormAction(
        "expense",
        "Set a regular bill",
        "Record",
        "money",
        "Such as insurance or a berth. The same name changes it, and an amount of 0 ends it.",
        {
            "label": Field("What for", choices=choices.labels, required=True),
            "every": Field(
                "Falls due",
                kind="choice",
                choices=choices.fixed(month="Every month", year="Every year"),
            ),
        },
        shape=lambda _, given: {"every": "month"} | given,
        offered=is_real,
        address="regular_bill",
    ),
)
_LOANS = (
    FormAction(
        "finance",
        "Finance the ship",
        "Sign",
        "money",
        "It replaces any loan still running, whose balance falls due, unless you keep that.",
        {
            "model": Field("Terms", kind="choice", choices=choices.funding, required=True),
            "price": Field("Sum to finance", "The ship's price"),
            "down": Field("Down payment", "By the terms"),
            "months": None,
            "rate": None,
            "shares": Field("Ship shares put in", kind="whole", rare=True),
            "lender": Field("Lender", choices=choices.owners),
            "additional": tick("Keep the other loans running"),
        },
        offered=is_real,
        players=True,
    ),
    FormAction(
        "finance",
        "Take a loan",
        "Sign",
        "money",
        "A plain loan, which runs beside any others.",
        {
            "price": Field("Sum to borrow", MONEY, required=True),
            "months": Field("Months to repay it", kind="whole", required=True),
            "rate": Field("Yearly interest, in percent", "None"),
            "lender": Field("Lender", choices=choices.owners),
        }
        | dict.fromkeys(("model", "down", "shares", "additional")),
        offered=is_delivered,
        address="borrow",
        players=True,
    ),
    FormAction(
        "pay",
        "Pay a loan down",
        "Pay",
        "money",
        "With no amount, it is paid off, along with any unpaid bills.",
        {
            "amount": Field("Amount", "All that is left"),
            "loan": Field("Which loan", "All of them", "choice", choices.loans),
        }
        | dict.fromkeys(("by", "towards", "principal", "settle")),
        shape=_repaying,
        offered=is_delivered,
        address="repay",
    ),
)
_HOLD = (
    FormAction(
        "load",
        "Load cargo",
        "Load",
        "ship",
        wording={
            "name": Field("Cargo", choices=choices.lots),
            "tons": Field("Tons"),
            "price": Field("Paid for all of it", "Nothing: it is freight"),
        },
        offered=is_delivered,
    ),
    FormAction(
        "unload",
        "Unload cargo",
        "Unload",
        "ship",
        wording={
            "name": Field("Cargo", kind="choice", choices=choices.lots),
            "tons": Field("Tons", "The whole lot"),
            "price": Field("Sold or delivered for", "Nothing"),
        },
        offered=lambda sheet: is_real(sheet) and bool(sheet.manifest),
    ),
)
_PURSES = (
    FormAction(
        "payout",
        "Pay out a profit",
        "Pay out",
        "money",
        "From the owner's purse to the holders', by their shares.",
        {"owner": None},
        offered=is_real,
    ),
    FormAction(
        "payout",
        "Pay out the company's profit",
        "Pay out",
        "purse",
        "From its purse to its holders', by their shares.",
        {"owner": COMPANY},
        shape=as_company,
        address="company_payout",
        of_owner=True,
    ),
    FormAction("deposit", "Deposit", "Deposit", "purse", "Money that no ship earned."),
    FormAction(
        "withdraw",
        "Withdraw or pay",
        "Withdraw",
        "purse",
        wording={"to": Field("Paid to", "Nobody in the book", choices=choices.owners)},
    ),
    FormAction(
        "rename_owner",
        "Rename an owner",
        "Rename",
        "purse",
        "If the new name is another owner's, the two are joined.",
        {"name": NEW_NAME},
    ),
)

FORMS = in_place(*_BILLS, *_LOANS, *_HOLD, *_PURSES)
