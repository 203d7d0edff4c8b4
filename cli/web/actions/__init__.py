"""Every form."""

from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions import book, history, imports, money, rows, rules, service, yard
from keelbook.projections.sheet import Sheet

ACTIONS = (
    *yard.FORMS,
    *service.FORMS,
    *rows.FORMS,
    *money.FORMS,
    *history.FORMS,
    *rules.FORMS,
    *imports.FORMS,
    *book.FORMS,
)


def action_at(name: str, sheet: Sheet | None = None) -> FormAction:
    """Where two share an address, the one that suits the ship."""
    named = [each for each in ACTIONS if each.name == name]
    return next((each for each in named if sheet and each.offered(sheet)), named[0])
