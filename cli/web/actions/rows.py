"""The forms that take several rows as one act: sums of money, and stakes."""

from dataclasses import replace
from typing import cast

from keelbook.cli.web import choices
from keelbook.cli.web.action import CATEGORY, LABEL, MONEY, FormAction
from keelbook.cli.web.actions.common import COMPANY, as_company, in_place, is_real
from keelbook.cli.web.fields import Arguments, Field, Row, Visit, call
from keelbook.domain.amounts import credits
from keelbook.domain.errors import quoted
from keelbook.ledger import Book, BookOutcome, Outcome, Refusal

_WAYS = {"income": "Money in", "expense": "Money out"}


def _enter_sums(book: Book, given: Arguments) -> BookOutcome:
    shared = {name: value for name, value in given.items() if name != "sums"}
    results: list[Outcome] = []
    for row in cast(list[Row], given["sums"]):
        typed = {name: value for name, value in row.values.items() if value}
        try:
            results.append(call(book, typed.pop("way"), shared | typed))
        except Refusal as refusal:
            # The refusal quotes what it could not read, which finds the row's field.
            for field, value in zip(row.fields, row.values.values(), strict=True):
                if value and quoted(value) in refusal.cause:
                    refusal.figures["field"] = field.name
            raise
        # A date such as +2 would otherwise move on again with each row.
        shared["date"] = results[-1].events[-1].date
    events = tuple(entry for each in results for entry in each.events)
    warnings = dict.fromkeys(warning for each in results for warning in each.warnings)
    cash = f"That leaves {credits(book.tonight(given['ship']).cash)} in the purse."
    return BookOutcome(True, events, remarks=(cash,), warnings=tuple(warnings))


def _sums(method: str, title: str) -> FormAction:
    """Income and expenses share one form. They differ in which way a row goes unless changed."""
    way = Field(
        "In or out", kind="choice", choices=choices.fixed(**{method: ""} | _WAYS), name="way"
    )
    columns = (
        replace(LABEL, name="label"),
        Field("Amount", MONEY, required=True, name="amount"),
        way,
        replace(CATEGORY, name="category"),
    )

    def with_ways(_: Visit, given: Arguments) -> Arguments:
        for row in given["sums"]:
            row.values["way"] = row.values["way"] if row.values["way"] in _WAYS else method
        return given

    return FormAction(
        method,
        title,
        "Record",
        "money",
        wording=dict.fromkeys(("amount", "label", "category", "every")),
        extra=(Field("Sums", kind="rows", required=True, name="sums", columns=columns),),
        shape=with_ways,
        offered=is_real,
        perform=_enter_sums,
    )


def _with_stakes(_: Visit, given: Arguments) -> Arguments:
    rows = (row.values for row in given.pop("holders"))
    return given | {"stakes": [f"{row['holder']}={row['shares']}" for row in rows]}


_HOLDERS = Field(
    "Holders",
    kind="rows",
    required=True,
    name="holders",
    columns=(
        Field("Holder", choices=choices.owners, required=True, name="holder"),
        Field("Shares", kind="whole", required=True, name="shares"),
    ),
)
_OTHERS_KEEP = "Holders who are not named keep their shares. With 0, a holder is out."

FORMS = in_place(
    _sums("income", "Record income"),
    _sums("expense", "Record expenses"),
    FormAction(
        "stake",
        "Set the stakes",
        "Record",
        "money",
        _OTHERS_KEEP,
        {"stakes": None, "owner": None},
        (_HOLDERS,),
        _with_stakes,
        is_real,
    ),
    FormAction(
        "stake",
        "Set the company's stakes",
        "Record",
        "purse",
        f"A share covers all that the company has. {_OTHERS_KEEP}",
        {"stakes": None, "owner": COMPANY},
        (_HOLDERS,),
        lambda visit, given: as_company(visit, _with_stakes(visit, given)),
        address="company_stake",
        of_owner=True,
    ),
)
