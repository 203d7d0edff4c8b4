"""The forms for the date, corrections and plans."""

from collections.abc import Iterator
from typing import cast

from keelbook.cli.web import choices
from keelbook.cli.web.action import MOMENT, FormAction
from keelbook.cli.web.actions.common import NEW_NAME, in_place, is_plan, picks
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    IncompleteForm,
    Visit,
)
from keelbook.cli.web.finishing import finishing
from keelbook.ledger import Refusal
from keelbook.projections.dossier.typesetting import caption, spoken


def _of_the_book(_: Visit, given: Arguments) -> Arguments:
    """There is one Undo, whichever ship's page it is pressed on."""
    return given | {"ship": None}


def _for_this_owner(visit: Visit, given: Arguments) -> Arguments:
    """A ship's page tells of its owner's bills, and the fleet's of everyone's."""
    return given | {"owner": visit.sheet.owner if visit.ship else None}


def _conflicts(visit: Visit) -> Iterator[Field]:
    """A choice for each part that both the ship and the plan have changed."""
    try:
        visit.book.merge(visit.ship or "", quote=True)
    except Refusal as refusal:
        columns = (cast(list[str], refusal.figures.get(k, [])) for k in ("parts", "ours", "theirs"))
        for part, ours, theirs in zip(*columns, strict=False):
            sides = choices.fixed(
                ours=f"Keep the ship's: {spoken(ours)}", theirs=f"Take the plan's: {spoken(theirs)}"
            )
            label = f"{caption(part)}, which both have changed"
            yield Field(label, "", "choice", sides, required=True, name=f"prefer:{part}")


def _with_sides(_: Visit, given: Arguments) -> Arguments:
    sides = {name: given.pop(name) for name in list(given) if name.startswith("prefer:")}
    return given | {"prefer": {name.removeprefix("prefer:"): side for name, side in sides.items()}}


def _correcting(_: Visit, given: Arguments) -> Arguments:
    if not given.keys() & {"date", "note", "price"}:
        raise IncompleteForm("Give the right date, note or price.", field="price")
    return given


_ENTRIES = in_place(
    FormAction(
        "today",
        "Move the campaign on",
        "Move on",
        "fleet",
        "Bills fall due, and ships leave the yard.",
        {
            "date": Field("New date", "A date, or +14, +2w, +3m or +1y", required=True),
            "owner": None,
        },
        shape=_for_this_owner,
    ),
    FormAction(
        "undo",
        "Undo",
        "Undo",
        "log",
        "It takes back the last thing done, and voids its charge.",
        shape=_of_the_book,
    ),
    FormAction(
        "redo",
        "Redo",
        "Redo",
        "log",
        "It puts back what was last undone, at the price it had.",
        shape=_of_the_book,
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
)
_PLANS = (
    FormAction(
        "branch",
        "Start a what-if plan",
        "Start the plan",
        "design",
        "Nothing done on a plan is real until it is carried out.",
        {"at": Field("Starting from", MOMENT)},
    ),
    finishing(
        FormAction(
            "merge",
            "Carry out this plan",
            "Carry it out",
            "ship",
            "What the plan changes is done to the real ship as one job, at today's prices.",
            {"prefer": None},
            shape=_with_sides,
            asks=_conflicts,
            offered=is_plan,
            players=True,
        )
    ),
    FormAction(
        "merge_into",
        "Carry it out on several ships",
        "Carry it out",
        "fleet",
        "All of them are refitted, or none.",
        {"into": picks("Ships", choices.ships)},
        offered=is_plan,
    ),
    FormAction(
        "rename_branch",
        "Rename this plan",
        "Rename",
        "branches",
        wording={"name": NEW_NAME},
        offered=is_plan,
    ),
    FormAction(
        "close_branch",
        "Close this plan",
        "Close",
        "branches",
        "It can still be read, but not changed or carried out.",
        offered=is_plan,
    ),
    FormAction("reopen_branch", "Reopen this plan", "Reopen", "branches", offered=is_plan),
)


FORMS = (*_ENTRIES, *_PLANS)
