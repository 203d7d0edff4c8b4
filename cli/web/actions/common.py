"""What the groups of forms share."""

from collections.abc import Callable
from dataclasses import replace

from keelbook.cli.web import choices
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    Visit,
)
from keelbook.projections.sheet import Sheet


def is_real(sheet: Sheet) -> bool:
    return sheet.branch == "main"


def is_plan(sheet: Sheet) -> bool:
    return not is_real(sheet)


def is_serving(sheet: Sheet) -> bool:
    return sheet.status == "in service"


def is_working(sheet: Sheet) -> bool:
    return is_real(sheet) and is_serving(sheet)


def is_delivered(sheet: Sheet) -> bool:
    return is_real(sheet) and sheet.status != "yard"


def seeded(visit: Visit, given: Arguments) -> Arguments:
    """By the page's key, so that the roll that is recorded is the one that was previewed."""
    return {"seed": int(visit.sent["key"], 16) % 10**6} | given


def joined(target: str, first: str, mark: str, second: str) -> Callable[..., Arguments]:
    """Two fields make one argument, as `Mara` and `3` make `Mara=3`."""

    def shape(_: Visit, given: Arguments) -> Arguments:
        pair = [str(given.pop(name)) for name in (first, second) if name in given]
        text = mark.join(pair)
        return given | {target: text if target == first else [text] if text else []}

    return shape


def tick(label: str, *, rare: bool = False) -> Field:
    return Field(label, kind="tick", rare=rare)


def picks(label: str, among: choices.Choices, hint: str = "", *, required: bool = True) -> Field:
    return Field(label, hint, "picks", among, required=required)


NEW_NAME = Field("New name")


def in_place(*forms: FormAction) -> tuple[FormAction, ...]:
    return tuple(replace(each, in_place=True) for each in forms)


COMPANY = Field("Company", choices=choices.owners, required=True)


def as_company(_: Visit, given: Arguments) -> Arguments:
    """The owner stands where the method takes a ship."""
    return given | {"ship": given["owner"], "owner": True}
