"""What each of `Book`'s parameters is called on a page, unless a form or screen says otherwise."""

from keelbook.cli.web import choices
from keelbook.cli.web.fields import Field

MONEY = "12,000 or 1.5M"
MOMENT = "Now, or a date"

FIELDS: dict[str, Field | None] = {
    "amount": Field("Amount", MONEY),
    "at": Field("As of", MOMENT),
    "backdate": Field("It happened before the latest entry", kind="tick"),
    "date": Field("Date", "The latest"),
    "days": Field("Days in the yard", "By the rules", "whole", rare=True),
    "event": Field("Entry", kind="choice", choices=choices.entries),
    "label": Field("What for"),
    "name": Field("Name"),
    "note": Field("Note", "Why, for the log"),
    "owner": Field("Owner", choices=choices.owners),
    "place": Field("Port", rare=True),
    "prefer": Field(
        "If both changed a part",
        "Stop and tell me",
        "choice",
        choices.fixed(ours="Keep the ship's", theirs="Take the plan's"),
    ),
    "price": Field("Agreed price", "By the rules"),
    "rules": None,
    "salvaged": Field("The parts are salvage: pay for the labour alone", kind="tick", rare=True),
    "secret": Field("Keep it from the players", kind="tick"),
    "seed": Field("Dice seed", "At random", "whole", rare=True),
    # Its boxes stand in the preview, under the rules that would be broken.
    "waive": Field("Waive", kind="picks"),
    "yard": Field("Yard", rare=True),
}
