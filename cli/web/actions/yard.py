"""The forms that design and refit a ship."""

from dataclasses import replace

from keelbook.cli.web import choices, new_ships, orders
from keelbook.cli.web.action import MONEY, FormAction, named_as_the_ship
from keelbook.cli.web.actions.common import is_delivered, is_real, picks, tick
from keelbook.cli.web.fields import (
    Field,
)
from keelbook.cli.web.finishing import finishing

_DESIGNER: dict[str, Field | None] = {"parts": None, "remove": None}
_NO_TERMS = dict.fromkeys(("price", "days", "yard", "place", "waive"))

FORMS = (
    FormAction(
        "new",
        "Lay down a ship",
        "Lay down",
        "design",
        "It starts at the yard, where changes are free until you commission it.",
        {
            "settings": None,
            "template": Field("Start from", "A bare hull", "choice", choices.templates),
        },
        (new_ships.TERMS,),
        new_ships.with_hull,
        perform=new_ships.after_terms("new"),
        template="new.html",
    ),
    FormAction(
        "roll",
        "Roll up a ship",
        "Keep it",
        "ship",
        "The dice go on the record.",
        {
            "name": Field("Name", "Rolled, if the system has names"),
            "size": Field("Size", "Rolled", "choice", choices.sizes),
        },
        (new_ships.TERMS,),
        new_ships.with_dice,
        perform=new_ships.after_terms("roll"),
        template="new.html",
    ),
    FormAction(
        "alter",
        "Design",
        "Fit",
        "design",
        wording=_DESIGNER | _NO_TERMS,
        shape=orders.with_orders,
        offered=lambda sheet: not is_delivered(sheet),
        address="design",
        template="design.html",
        players=True,
    ),
    FormAction(
        "retrofit",
        "Design",
        "Retrofit",
        "design",
        wording=_DESIGNER
        | {
            "from_store": picks("Fit from the owner's store", choices.items, required=False),
            "spare": tick("Buy them as spares for the store", rare=True),
        },
        shape=orders.with_orders,
        offered=is_delivered,
        address="design",
        template="design.html",
        players=True,
    ),
    finishing(
        FormAction(
            "commission",
            "Commission",
            "Commission",
            "ship",
            "This pays the yard's invoice. From then on, every change is a retrofit.",
            offered=lambda sheet: sheet.status in ("yard", "retired"),
        )
    ),
    finishing(
        FormAction(
            "acquire",
            "Enter as bought used",
            "Buy",
            "ship",
            "It enters service as it is drawn, for the price paid and with no yard invoice.",
            {
                "name": None,
                "settings": None,
                "template": None,
                "owner": None,
                "price": Field("Price paid", MONEY),
                "condition": Field("Condition"),
                "age": Field("Age in years", kind="whole"),
                "seller": Field("Seller"),
            },
            shape=named_as_the_ship,
            of_ship=True,
            offered=lambda sheet: is_real(sheet) and sheet.status == "yard",
        )
    ),
    FormAction(
        "clone",
        "Lay down a sister ship",
        "Lay down",
        "ship",
        "The same design and rules, at the yard, with no past.",
    ),
    FormAction(
        "solve_retrofit",
        "Ask the shipwright",
        "Keep as a plan",
        "branches",
        "Press Preview to find the cheapest refit that gives at least these figures.",
        {
            "demands": Field("At least", kind="counts", choices=choices.stats, required=True),
            "maximise": None,
            "budget": Field("Budget", "No limit"),
            "bare": None,
            "allow_remove": replace(
                picks("May be taken out", choices.aboard, required=False), rare=True
            ),
            "branch": Field("Name of the plan"),
        },
        slow=True,
        offered=is_real,
    ),
)
