"""The forms of a ship in service."""

from keelbook.cli.web import choices
from keelbook.cli.web.action import MONEY, FormAction
from keelbook.cli.web.actions.common import (
    NEW_NAME,
    in_place,
    is_real,
    is_serving,
    is_working,
    joined,
    picks,
    seeded,
    tick,
)
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    IncompleteForm,
    Visit,
)
from keelbook.domain.events.service import TRANSFER_KINDS


def _leaving(_: Visit, given: Arguments) -> Arguments:
    if not given.keys() & {"others", "everyone"}:
        raise IncompleteForm("Tick who leaves.", field="others")
    first, *others = given.pop("others", [None])
    return given | {"name": first, "others": others}


def _hit_or_rolled(visit: Visit, given: Arguments) -> Arguments:
    if not given.keys() & {"parts", "roll"}:
        raise IncompleteForm("Tick a part that was hit, or give a damage roll.", field="parts")
    return seeded(visit, given)


_ITEM = Field("Item", kind="choice", choices=choices.items)
_HOW_MANY = Field("How many", "All", name="count")

FORMS = in_place(
    FormAction(
        "damage",
        "Record damage",
        "Record",
        "ship",
        "Tick what was hit, or give a damage roll and let the rules find where it lands.",
        {
            "parts": picks("Parts hit", choices.targets, required=False),
            "roll": Field("Damage roll", "Before armour", "whole"),
            "weapon": Field("Kind of weapon", "Such as meson"),
        },
        shape=_hit_or_rolled,
        offered=is_serving,
    ),
    FormAction(
        "repair",
        "Repair",
        "Repair",
        "ship",
        "With nothing ticked, everything is mended.",
        {
            "parts": picks("Only these", choices.broken, required=False),
            "hits": Field("Hits or points to mend on each", "All of them", "whole", rare=True),
        },
        offered=lambda sheet: bool(sheet.damage or sheet.destroyed),
        players=True,
    ),
    FormAction(
        "retrofit",
        "Overhaul",
        "Record",
        "ship",
        "Time in the yard that changes no part, and mends no damage.",
        {
            **dict.fromkeys(("parts", "remove", "from_store", "salvaged", "spare", "waive")),
            "days": Field("Days in the yard", kind="whole", required=True),
            "price": Field("Price", "Nothing"),
        },
        offered=is_working,
        address="overhaul",
    ),
    FormAction(
        "destroy",
        "Record parts destroyed",
        "Record",
        "ship",
        "They leave the ship and go to no store.",
        {"parts": picks("Parts destroyed", choices.aboard)},
        offered=is_serving,
    ),
    FormAction(
        "remove",
        "Take parts out",
        "Take out",
        "ship",
        "They go to the owner's store, unless they are sold.",
        {
            "parts": picks("Parts to take out", choices.removable),
            "price": Field("Sold for", "Not sold"),
        },
        players=True,
    ),
    FormAction(
        "use",
        "Use up supplies",
        "Record",
        "ship",
        "Missiles fired, sand cast and the like.",
        {"parts": Field("Used up", kind="counts", choices=choices.supplies, required=True)},
        offered=is_serving,
    ),
    FormAction(
        "note",
        "Write a note",
        "Record",
        "ship",
        wording={"text": Field("What happened", kind="area"), "note": None},
    ),
    FormAction(
        "hire",
        "Hire a hand",
        "Hire",
        "crew",
        wording={
            "post": Field("Post", choices=choices.posts),
            "salary": Field("Salary a month", "By the rules"),
        },
        offered=is_real,
    ),
    FormAction(
        "dismiss",
        "Dismiss or move hands",
        "Dismiss",
        "crew",
        wording={
            "name": None,
            "others": picks("Who leaves", choices.hands, required=False),
            "everyone": tick("The whole crew"),
            "to": Field("They move to", "No other ship", "choice", choices.other_ships),
        },
        shape=_leaving,
        offered=lambda sheet: is_real(sheet) and bool(sheet.crew),
    ),
    FormAction(
        "transfer",
        "Sell or hand over",
        "Transfer",
        "papers",
        "A sale or gift to a lower tier strips the ship. The preview lists what would go.",
        {
            "to": Field("New owner", choices=choices.owners),
            "tier": Field("Their tier", "As now: no stripping", "choice", choices.tiers),
            "price": Field("Price", MONEY),
            "kind": Field(
                "By", "", "choice", choices.fixed(**{k: k.title() for k in TRANSFER_KINDS})
            ),
            "unstripped": tick("Hand it over unstripped, for an inspection to find"),
            "kept_by": Field(
                "Who keeps what is stripped", "The seller", choices=choices.owners, rare=True
            ),
            "with_loan": tick("The loan goes with the ship"),
            "with_crew": tick("The crew stays aboard"),
            "crew_to": Field(
                "The crew moves to", "No other ship", "choice", choices.other_ships, rare=True
            ),
            "settle": tick("The seller pays off its bills and loans"),
        },
    ),
    FormAction(
        "rename", "Rename the ship", "Rename", "papers", wording={"name": NEW_NAME}, offered=is_real
    ),
    FormAction(
        "retire",
        "Retire the ship",
        "Retire",
        "ship",
        "Its running costs stop, until it is commissioned again.",
        offered=is_working,
    ),
    FormAction(
        "lose",
        "Record the ship as lost",
        "Record",
        "ship",
        "Any craft aboard is lost too. Handing the ship over by salvage recovers them.",
        {"escaped": picks("Craft that got away", choices.crafts, required=False)},
        offered=is_working,
    ),
    FormAction(
        "scrap",
        "Scrap the ship",
        "Scrap",
        "ship",
        wording={"price": Field("The breakers pay", MONEY)},
        offered=is_real,
    ),
    FormAction(
        "sell",
        "Sell from the stores",
        "Sell",
        "stores",
        wording={
            "item": _ITEM,
            "price": Field("Price", MONEY, required=True),
            "to": Field("Buyer", choices=choices.owners),
        },
        extra=(_HOW_MANY,),
        shape=joined("item", "item", ":", "count"),
    ),
    FormAction(
        "sell",
        "Give from the stores",
        "Give",
        "stores",
        "It goes into the receiver's store.",
        {
            "item": _ITEM,
            "price": None,
            "to": Field("Give it to", choices=choices.owners, required=True),
        },
        (_HOW_MANY,),
        joined("item", "item", ":", "count"),
        address="give",
    ),
)
