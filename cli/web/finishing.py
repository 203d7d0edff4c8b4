"""The steps that end a design, which never leave out its unsaved edits without asking."""

from dataclasses import replace
from typing import Any

from keelbook.cli.web import choices
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.fields import Arguments, Field, Visit
from keelbook.cli.web.orders import PREFIXES, Orders, sent_orders
from keelbook.ledger import Book, Refusal

EDITS = Field(
    "What becomes of them?",
    kind="choice",
    choices=choices.fixed(fit="Include them", leave="Leave them out"),
    name="edits",
)


def finishing(action: FormAction) -> FormAction:
    """The same form, which first makes the edits that the designer sent along."""

    def shape(visit: Visit, given: Arguments) -> Arguments:
        orders = Orders() if visit.sent.get(EDITS.name) == "leave" else sent_orders(visit)
        return action.shape(visit, given) | {"edits": (visit.ship, orders)}

    def perform(book: Book, given: Arguments) -> Any:
        ship, orders = given["edits"]
        if orders:
            signed = {name: given[name] for name in ("date", "secret") if name in given}
            book.alter(ship, *orders.fits, remove=orders.removals, **signed)
        drawn = book.show(ship)
        result = action.run(book, {name: given[name] for name in given.keys() - {"edits"}})
        if drawn.status != "yard" or result.sheet.status == "yard":
            return result
        # A ship in service would be told how to mend them by a retrofit.
        waived = tuple(replace(each, waived=True) for each in drawn.violations)
        return replace(result, sheet=replace(result.sheet, violations=waived))

    return replace(action, shape=shape, perform=perform, template="finish.html")


def carried(visit: Visit) -> list[tuple[str, str]]:
    """The designer's fields, if they alter anything."""
    try:
        edited = bool(sent_orders(visit))
    except Refusal:
        edited = True
    fields = visit.sent.items(multi=True)
    return [(name, value) for name, value in fields if edited and name.startswith(PREFIXES)]
