"""Every form."""

from collections.abc import Callable
from dataclasses import replace

from keelbook.cli.web import choices, pickers
from keelbook.cli.web.action import MOMENT, MONEY, FormAction, named_as_the_ship
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    IncompleteForm,
    Visit,
)
from keelbook.domain.events.service import TRANSFER_KINDS
from keelbook.projections.sheet import Sheet


def _real(sheet: Sheet) -> bool:
    return sheet.branch == "main"


def _plan(sheet: Sheet) -> bool:
    return not _real(sheet)


def _serving(sheet: Sheet) -> bool:
    return sheet.status == "in service"


def _working(sheet: Sheet) -> bool:
    return _real(sheet) and _serving(sheet)


def _delivered(sheet: Sheet) -> bool:
    return _real(sheet) and sheet.status != "yard"


def _seeded(visit: Visit, given: Arguments) -> Arguments:
    """By the page's key, so that the roll that is recorded is the one that was previewed."""
    return {"seed": int(visit.sent["key"], 16) % 10**6} | given


def _hit_or_rolled(visit: Visit, given: Arguments) -> Arguments:
    if not given.keys() & {"parts", "roll"}:
        raise IncompleteForm("Tick a part that was hit, or give a damage roll.", field="parts")
    return _seeded(visit, given) if "roll" in given else given


def _ruling(visit: Visit, given: Arguments) -> Arguments:
    """Given nothing, `adopt` would drop every house rule."""
    if not given.keys() & {"figure", "rules", "built_in"}:
        raise IncompleteForm("Name a figure, or choose a file.", field="figure")
    if ("figure" in given) != ("value" in given):
        raise IncompleteForm("Give both the figure and its new value.", field="value")
    return _joined("settings", "figure", "=", "value")(visit, given)


def _correcting(_: Visit, given: Arguments) -> Arguments:
    if not given.keys() & {"date", "note", "price"}:
        raise IncompleteForm("Give the right date, note or price.", field="price")
    return given


def _joined(target: str, first: str, mark: str, second: str) -> Callable[..., Arguments]:
    """Two fields make one argument, as `Mara` and `3` make `Mara=3`."""

    def shape(_: Visit, given: Arguments) -> Arguments:
        pair = [str(given.pop(name)) for name in (first, second) if name in given]
        text = mark.join(pair)
        return given | {target: text if target == first else [text] if text else []}

    return shape


def _tick(label: str, *, rare: bool = False) -> Field:
    return Field(label, kind="tick", rare=rare)


def _parts(label: str, among: choices.Choices, hint: str = "", *, required: bool = True) -> Field:
    return Field(label, hint, "picks", among, required=required)


_NEW_NAME = Field("New name")
_RULES_FILE = Field("Rules file", kind="file")
_DESIGNER: dict[str, Field | None] = {"parts": None, "remove": None}
_NO_TERMS = dict.fromkeys(("price", "days", "yard", "place", "waive"))
_IMPORTING: dict[str, Field | None] = {
    "name": Field("Ship's name", "As written"),
    "rules": replace(_RULES_FILE, rare=True),
    "column": Field("Your headings", "One a line, such as When=date", "lines", rare=True),
}

_YARD = (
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
        shape=pickers.with_hull,
        template="new.html",
    ),
    FormAction(
        "roll",
        "Roll up a ship",
        "Roll",
        "ship",
        "The dice go on the record.",
        {"name": Field("Name", "Rolled, if the system has names")},
        shape=_seeded,
    ),
    FormAction(
        "alter",
        "Design",
        "Fit",
        "design",
        wording=_DESIGNER | _NO_TERMS,
        shape=pickers.with_orders,
        offered=lambda sheet: not _delivered(sheet),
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
            "from_store": _parts("Fit from the owner's store", choices.items, required=False),
            "spare": _tick("Buy them as spares for the store", rare=True),
        },
        shape=pickers.with_orders,
        offered=_delivered,
        address="design",
        template="design.html",
        players=True,
    ),
    FormAction(
        "commission",
        "Commission",
        "Commission",
        "ship",
        "This pays the yard's invoice. From then on, every change is a retrofit.",
        offered=lambda sheet: sheet.status in ("yard", "retired"),
    ),
    FormAction(
        "acquire",
        "Enter as bought used",
        "Buy",
        "ship",
        "It enters service as it is drawn, for the price that was paid and with no yard invoice.",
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
        offered=lambda sheet: _real(sheet) and sheet.status == "yard",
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
            "demands": _parts("At least", choices.stats),
            "maximise": None,
            "budget": Field("Budget", "No limit"),
            "bare": None,
            "allow_remove": replace(
                _parts("May be taken out", choices.aboard, required=False), rare=True
            ),
            "branch": Field("Name of the plan"),
        },
        slow=True,
        offered=_real,
    ),
)
_SERVICE = (
    FormAction(
        "damage",
        "Record damage",
        "Record",
        "ship",
        "Tick what was hit, or give a damage roll and let the rules find where it lands.",
        {
            "parts": _parts("Parts hit", choices.aboard, required=False),
            "roll": Field("Damage roll", "Before armour", "whole"),
            "weapon": Field("Kind of weapon", "Such as meson"),
        },
        shape=_hit_or_rolled,
        offered=_serving,
    ),
    FormAction(
        "repair",
        "Repair",
        "Repair",
        "ship",
        "With nothing ticked, everything is mended.",
        {"parts": _parts("Only these", choices.broken, required=False)},
        offered=lambda sheet: bool(sheet.damage or sheet.destroyed),
        players=True,
    ),
    FormAction(
        "destroy",
        "Record parts destroyed",
        "Record",
        "ship",
        "They leave the ship and go to no store.",
        {"parts": _parts("Parts destroyed", choices.aboard)},
        offered=_serving,
    ),
    FormAction(
        "use",
        "Use up supplies",
        "Record",
        "ship",
        "Missiles fired, sand cast and the like.",
        {"parts": _parts("Used up", choices.supplies)},
        offered=_serving,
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
        offered=_real,
    ),
    FormAction(
        "dismiss",
        "Dismiss a hand",
        "Dismiss",
        "crew",
        wording={"name": Field("Name", kind="choice", choices=choices.hands)},
        offered=lambda sheet: _real(sheet) and bool(sheet.crew),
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
            "unstripped": _tick("Hand it over unstripped, for an inspection to find"),
            "kept_by": Field(
                "Who keeps what is stripped", "The seller", choices=choices.owners, rare=True
            ),
            "with_loan": _tick("The loan goes with the ship"),
        },
    ),
    FormAction(
        "rename", "Rename the ship", "Rename", "papers", wording={"name": _NEW_NAME}, offered=_real
    ),
    FormAction(
        "retire",
        "Retire the ship",
        "Retire",
        "ship",
        "Its running costs stop, until it is commissioned again.",
        offered=_working,
    ),
    FormAction(
        "lose",
        "Record the ship as lost",
        "Record",
        "ship",
        "Any craft aboard is lost too. Handing the ship over by salvage recovers them.",
        {"escaped": _parts("Craft that got away", choices.crafts, required=False)},
        offered=_working,
    ),
    FormAction(
        "scrap",
        "Scrap the ship",
        "Scrap",
        "ship",
        wording={"price": Field("The breakers pay", MONEY)},
        offered=_real,
    ),
    FormAction(
        "sell",
        "Sell from the stores",
        "Sell",
        "stores",
        "With no price, it is a gift.",
        {
            "item": Field("Item", kind="choice", choices=choices.items),
            "price": Field("Price", MONEY),
            "to": Field("Buyer", choices=choices.owners),
        },
        (Field("How many", "All", name="count"),),
        _joined("item", "item", ":", "count"),
    ),
)
_MONEY = (
    FormAction(
        "pay",
        "Pay the bills",
        "Pay",
        "money",
        wording={
            "amount": Field("Amount", "All that is owed"),
            "by": Field("Paid by a former owner", choices=choices.owners, rare=True),
            "settle": _tick("Pay off the loans too"),
            "loan": Field("Which loan", "All of them", "choice", choices.loans, rare=True),
        },
        offered=_delivered,
    ),
    FormAction("income", "Record income", "Record", "money", offered=_real),
    FormAction(
        "expense",
        "Record an expense",
        "Record",
        "money",
        "Something paid on the spot, such as fuel or a berth.",
        offered=_real,
    ),
    FormAction(
        "finance",
        "Take a loan",
        "Sign",
        "money",
        "It replaces any loan still running, whose balance falls due.",
        {
            "model": Field("Terms", kind="choice", choices=choices.funding, required=True),
            "price": Field("Sum to finance", "The ship's price"),
            "down": Field("Down payment", "By the terms"),
            "shares": Field("Ship shares put in", kind="whole", rare=True),
            "lender": Field("Lender"),
            "additional": _tick("Keep the other loans running"),
        },
        offered=_real,
        players=True,
    ),
    FormAction(
        "stake",
        "Set a stake",
        "Record",
        "money",
        "Other holders keep their shares. With 0, this one is out.",
        {"stakes": None},
        (
            Field("Holder", choices=choices.owners, required=True, name="holder"),
            Field("Shares", kind="whole", required=True, name="shares"),
        ),
        _joined("stakes", "holder", "=", "shares"),
        _real,
    ),
    FormAction(
        "payout",
        "Pay out a profit",
        "Pay out",
        "money",
        "From the owner's purse to the holders', by their shares.",
        offered=_real,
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
        {"name": _NEW_NAME},
    ),
)
_HISTORY = (
    FormAction(
        "today",
        "Move the campaign on",
        "Move on",
        "fleet",
        "Bills fall due, and ships leave the yard.",
        {"date": Field("New date", "A date, or +14, +2w, +3m or +1y", required=True)},
    ),
    FormAction(
        "undo", "Undo", "Undo", "log", "It takes back the last thing done, and voids its charge."
    ),
    FormAction(
        "redo", "Redo", "Redo", "log", "It puts back what was last undone, at the price it had."
    ),
    FormAction(
        "amend",
        "Correct an entry",
        "Correct",
        "log",
        "The log shows both versions.",
        {
            "date": Field("Right date", "As it is"),
            "note": Field("Right note", "As it is"),
            "price": Field("Right price", "As it is"),
            "why": Field("Why"),
        },
        shape=_correcting,
    ),
    FormAction(
        "revert",
        "Take back an entry",
        "Take back",
        "log",
        "Later entries stay, unless one depends on this.",
    ),
    FormAction(
        "reveal", "Reveal a secret", "Reveal", "log", "The players learn of it, as of its own date."
    ),
    FormAction(
        "tag", "Bookmark a moment", "Bookmark", "log", "Its name can then stand for a date."
    ),
    FormAction(
        "branch",
        "Start a what-if plan",
        "Branch",
        "design",
        "Nothing done on a branch is real until it is merged.",
        {"at": Field("Starting from", MOMENT)},
    ),
    FormAction(
        "merge",
        "Carry out this plan",
        "Merge",
        "branches",
        "What the plan changes is done to the real ship as one job, at today's prices.",
        offered=_plan,
        players=True,
    ),
    FormAction(
        "merge_into",
        "Carry it out on several ships",
        "Merge",
        "fleet",
        "All of them are refitted, or none.",
        {"into": _parts("Ships", choices.ships)},
        offered=_plan,
    ),
    FormAction(
        "rename_branch",
        "Rename this plan",
        "Rename",
        "branches",
        wording={"name": _NEW_NAME},
        offered=_plan,
    ),
    FormAction(
        "close_branch",
        "Close this plan",
        "Close",
        "branches",
        "It can still be read, but not changed or merged.",
        offered=_plan,
    ),
    FormAction("reopen_branch", "Reopen this plan", "Reopen", "branches", offered=_plan),
)
_BOOK = (
    FormAction(
        "adopt",
        "Change a house rule",
        "Adopt",
        "rules",
        "Change one figure, or send a file of them. What was paid stays as it is.",
        {
            "rules": _RULES_FILE,
            "settings": None,
            "built_in": _tick("Start again from the built-in rules"),
        },
        (
            Field("Figure", "Type to search", choices=choices.figures, name="figure"),
            Field("New value", name="value"),
        ),
        _ruling,
    ),
    FormAction(
        "use_rules",
        "Set the rules for new ships",
        "Use these rules",
        "rules",
        "With no file, the built-in rules come back.",
        {"rules": _RULES_FILE, "all": _tick("The ships already in the book adopt them too")},
    ),
    FormAction(
        "import_text",
        "Paste to import",
        "Import",
        "fleet",
        "A ship's description, a design, a Foundry actor, or rows from a spreadsheet.",
        _IMPORTING | {"text": Field("Pasted text", kind="area")},
    ),
    FormAction(
        "import_file",
        "Upload to import",
        "Import",
        "fleet",
        "A spreadsheet, a design file, a Foundry actor, or a text that describes ships.",
        _IMPORTING
        | {
            "file": Field("File", kind="file"),
            "encoding": Field("Encoding", "Guessed", rare=True),
            "sheet": Field("Sheet of the workbook", "Guessed", rare=True),
        },
    ),
    FormAction(
        "rebuild",
        "Rebuild the tables",
        "Rebuild",
        "book",
        "They are made again from the entries, which do not change.",
        maintenance=True,
    ),
    FormAction(
        "upgrade",
        "Upgrade an old book",
        "Upgrade",
        "book",
        "A copy of it as it was is kept beside it.",
        {"backup": None},
        maintenance=True,
    ),
    FormAction(
        "pull",
        "Pull from another copy",
        "Pull",
        "book",
        "It brings in what is new in another copy of this book, or in its backup.",
        {"other": Field("The other copy", kind="file")},
        maintenance=True,
    ),
    FormAction(
        "restore",
        "Restore a backup",
        "Restore",
        "book",
        "A book that is replaced is first saved beside itself.",
        {"file": Field("Backup", kind="file"), "replace": _tick("Replace what the book now holds")},
        maintenance=True,
    ),
)

ACTIONS = (*_YARD, *_SERVICE, *_MONEY, *_HISTORY, *_BOOK)


def action_at(name: str, sheet: Sheet | None = None) -> FormAction:
    """Where two share an address, the one that suits the ship."""
    named = [each for each in ACTIONS if each.name == name]
    return next((each for each in named if sheet and each.offered(sheet)), named[0])
