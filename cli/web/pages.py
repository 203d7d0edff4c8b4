"""The workbench's pages. A ship goes in the query, where no name can be taken for a path."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from keelbook.cli.web import actions
from keelbook.cli.web.actions import Action, Preview, Stale
from keelbook.cli.web.guards import must_be_writable
from keelbook.cli.web.pickers import Form, hull_pickers, pickers
from keelbook.domain.events.service import TRANSFER_KINDS
from keelbook.domain.names import pick
from keelbook.domain.registry import installed_systems
from keelbook.ledger import Book, Refusal
from keelbook.projections.sheet import Sheet, name_of

pages = Blueprint("pages", __name__)

Context = dict[str, Any]
_templates = cache(Book.templates)


@dataclass(frozen=True)
class Task:
    """One of a ship's forms: what it does, and the page that it stands on."""

    action: Action
    page: str
    extras: Callable[[Book, str, Sheet], Context] = lambda *_: {}
    quoted_at_once: bool = False
    """Its empty form is already a whole request."""


def _designer(book: Book, ship: str, sheet: Sheet) -> Context:
    return {"groups": pickers(book.catalogue(ship), sheet, request.form)}


def _transfer(book: Book, ship: str, _: Sheet) -> Context:
    figures = {figure.key: figure.value for figure in book.figures(ship=ship).figures}
    return {"tiers": figures["ownership.tiers"], "kinds": TRANSFER_KINDS}


def _branches(book: Book, ship: str, _: Sheet) -> Context:
    return {"branches": book.branches(ship)}


def _merge(book: Book, ship: str, sheet: Sheet) -> Context:
    return {"comparison": book.diff(sheet.ship, ship)}


TASKS = {
    "design": Task(actions.design, "design", _designer),
    "undo": Task(actions.undo, "design", _designer),
    "redo": Task(actions.redo, "design", _designer),
    "commission": Task(actions.commission, "commission", quoted_at_once=True),
    "transfer": Task(actions.transfer, "transfer", _transfer),
    "branches": Task(actions.branch, "branches", _branches),
    "merge": Task(actions.merge, "merge", _merge, quoted_at_once=True),
}
_TASK = f"/<any({', '.join(TASKS)}):name>"


@pages.route("/", methods=["GET", "POST"])
def fleet() -> ResponseReturnValue:
    book, refusal = _book(), None
    systems = installed_systems()
    system = pick(request.args.get("system", systems[0]), systems, "system")
    offer = book.offer(system)
    if request.method == "POST":
        must_be_writable()
        try:
            return _after(actions.lay_down(book, system, request.form).sheet, since=0)
        except Refusal as error:
            refusal = error
    page = render_template(
        "fleet.html",
        fleet=book.fleet() if book.exists() else [],
        systems=systems,
        system=system,
        templates=[each for each in _templates(system) if each.key in offer.templates],
        hull=hull_pickers(offer.parts, request.form),
        refusal=refusal,
    )
    return page, 422 if refusal else 200


@pages.get("/dossier")
def dossier() -> Response:
    page = _book().export(_ship(), "html", at=request.args.get("at") or None)
    # The page carries its own policy, which cannot say this.
    return Response(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


@pages.get("/compare")
def compare() -> ResponseReturnValue:
    book, ship, context = _book(), _ship(), _standing()
    other, at, other_at = (request.args.get(key) or None for key in ("other", "at", "other_at"))
    try:
        if other or at or other_at:
            context["comparison"] = book.diff(ship, other, at=at, other_at=other_at)
    except Refusal as refusal:
        context["refusal"] = refusal
    page = render_template("compare.html", refs=book.ships(branches=True), **context)
    return page, 422 if "refusal" in context else 200


@pages.get(_TASK)
def show(name: str) -> str:
    book, task, context = _book(), TASKS[name], _standing()
    preview = Preview()
    if task.quoted_at_once:
        preview = actions.preview(book, task.action, _ship(), Form({"seen": context["seen"]}))
    if (since := request.args.get("since", type=int)) is not None:
        context["written"] = actions.news(book, _ship(), since)
    return _page(task, preview, context)


@pages.post(_TASK)
def send(name: str) -> ResponseReturnValue:
    book, ship, form, task = _book(), _ship(), request.form, TASKS[name]
    context, intent = _standing(), form.get("intent")
    if intent != "record":
        preview = actions.preview(book, task.action, ship, form)
        if intent == "live":
            return render_template("preview.html", preview=preview, page=task.page, **context)
        return _page(task, preview, context)
    must_be_writable()
    try:
        return _after(actions.record(book, task.action, ship, form).sheet, context["seen"])
    except Refusal as refusal:
        preview = actions.refused(book, task.action, ship, form, refusal)
        return _page(task, preview, context), 409 if isinstance(refusal, Stale) else 422


def _standing() -> Context:
    # The head is read first, so a write that slips in makes the form stale, never wrong.
    seen, _ = _book().head()
    sheet = _book().show(_ship())
    return {"seen": seen, "sheet": sheet, "ref": name_of(sheet.ship, sheet.branch)}


def _page(task: Task, preview: Preview, context: Context) -> str:
    extras = task.extras(_book(), context["ref"], context["sheet"])
    return render_template(
        f"{task.page}.html", page=task.page, preview=preview, **context, **extras
    )


def _after(sheet: Sheet, since: int) -> ResponseReturnValue:
    ship = name_of(sheet.ship, sheet.branch)
    return redirect(url_for("pages.show", name="design", ship=ship, since=since), 303)


def _book() -> Book:
    return cast(Book, g.book)


def _ship() -> str:
    return request.args.get("ship", "")
