"""The forms that move money."""

from keelbook.cli.web import choices
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions.common import NEW_NAME, in_place, is_delivered, is_real, joined, tick
from keelbook.cli.web.fields import (
    Field,
)

_CARGO: dict[str, Field | None] = {
    "name": Field("Cargo"),
    "tons": Field("Tons"),
    "price": Field("Price of the whole", "Nothing"),
}

FORMS = in_place(
    FormAction(
        "pay",
        "Pay the bills",
        "Pay",
        "money",
        wording={
            "amount": Field("Amount", "All that is owed"),
            "by": Field("Paid by a former owner", choices=choices.owners, rare=True),
            "towards": Field(
                "Pay only",
                "Everything",
                "choice",
                choices.fixed(wages="Wages", upkeep="Upkeep", loan="Loans"),
            ),
            "principal": tick("Take the amount off a loan's balance"),
            "settle": tick("Pay off the loans too"),
            "loan": Field("Which loan", "All of them", "choice", choices.loans, rare=True),
        },
        offered=is_delivered,
    ),
    FormAction("income", "Record income", "Record", "money", offered=is_real),
    FormAction(
        "expense",
        "Record an expense",
        "Record",
        "money",
        "Something paid on the spot, such as fuel or a berth.",
        {
            "every": Field(
                "Repeats",
                "Once only",
                "choice",
                choices.fixed(month="Every month", year="Every year"),
            )
        },
        offered=is_real,
    ),
    FormAction(
        "load",
        "Load cargo",
        "Load",
        "ship",
        "Freight is a lot that cost nothing.",
        _CARGO,
        offered=is_delivered,
    ),
    FormAction(
        "unload",
        "Unload cargo",
        "Unload",
        "ship",
        "With no tons, the whole lot goes.",
        _CARGO,
        offered=is_delivered,
    ),
    FormAction(
        "finance",
        "Take a loan",
        "Sign",
        "money",
        "It replaces any loan still running, whose balance falls due.",
        {
            "model": Field("Terms", kind="choice", choices=choices.funding),
            "months": Field("Months, for a plain loan", kind="whole"),
            "rate": Field("Its yearly interest, in percent", "0"),
            "price": Field("Sum to finance", "The ship's price"),
            "down": Field("Down payment", "By the terms"),
            "shares": Field("Ship shares put in", kind="whole", rare=True),
            "lender": Field("Lender"),
            "additional": tick("Keep the other loans running"),
        },
        offered=is_real,
        players=True,
    ),
    FormAction(
        "stake",
        "Set a stake",
        "Record",
        "money",
        "Other holders keep their shares. With 0, this one is out.",
        {"stakes": None, "owner": None},
        (
            Field("Holder", choices=choices.owners, required=True, name="holder"),
            Field("Shares", kind="whole", required=True, name="shares"),
        ),
        joined("stakes", "holder", "=", "shares"),
        is_real,
    ),
    FormAction(
        "payout",
        "Pay out a profit",
        "Pay out",
        "money",
        "From the owner's purse to the holders', by their shares.",
        {"owner": None},
        offered=is_real,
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
