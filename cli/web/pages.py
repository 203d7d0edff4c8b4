"""The routes of all screens and forms. A ship goes in the query, where no name is a path."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from keelbook.cli.web import sending
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions import ACTIONS, action_at
from keelbook.cli.web.controls import field_at_fault
from keelbook.cli.web.fields import Form, Visit
from keelbook.cli.web.guards import ExpiredToken, from_own_page, must_be_writable
from keelbook.cli.web.new_ships import games, usual_game
from keelbook.cli.web.screens import SCREENS
from keelbook.cli.web.sending import Preview, StaleForm, Undone
from keelbook.cli.web.uploads import uploads
from keelbook.domain.values.names import pick
from keelbook.ledger import NotFound, Pulled, Refusal, Undoable
from keelbook.ledger.api.batches import Receipt
from keelbook.projections.sheet import name_of

pages = Blueprint("pages", __name__)

_FORMS = sorted({action.name for action in ACTIONS})
_RESTARTED = Refusal(
    "The workbench was restarted after this page was drawn, so nothing was written.",
    "What you typed is kept: send it again.",
)


@pages.get("/", defaults={"name": "fleet"})
@pages.get(f"/<any({', '.join(name for name in SCREENS if name != 'fleet')}):name>")
def screen(name: str) -> ResponseReturnValue:
    shown = SCREENS[name]
    _must_be_open(shown.players)
    with _visit(Form(request.args), needs_ship=shown.of == "ship") as visit:
        if shown.of in ("book", "owner"):
            visit.ship = None
        if visit.ship:
            # A ship is set beside its real self until another is chosen.
            visit.sent.setdefault("other", visit.sheet.ship)
            visit.sent.setdefault("item_or_ship", visit.ship)
        context = _page_context(visit) | {"screen": shown, "fields": shown.filters}
        context["page"] = name
        if shown.of == "book" and not visit.book.exists():
            return render_template("empty.html", **context)
        try:
            return render_template(f"{name}.html", **context, **shown.answers(visit))
        except Refusal as refusal:
            fault = field_at_fault(refusal, shown.filters, visit.sent)
            return render_template("screen.html", refusal=refusal, fault=fault, **context), 422


@pages.route(f"/<any({', '.join(_FORMS)}):name>", methods=["GET", "POST"])
def form(name: str) -> ResponseReturnValue:
    posted = request.method == "POST"
    with _form(name, request.form if posted else request.args) as (action, visit):
        if posted and request.form.get("intent") == "record":
            return _record(action, visit)
        if posted and (receipt := _earlier(action, visit)):
            return _recorded(action, visit, receipt)
        untried = action.maintenance or (action.slow and not posted)
        return _page(action, visit, Preview() if untried else sending.preview(action, visit))


@pages.errorhandler(ExpiredToken)
def from_another_run(error: ExpiredToken) -> ResponseReturnValue:
    """Nothing is written, but our own page is told whether it was, and loses no typing."""
    if not from_own_page() or request.endpoint != "pages.form":
        return render_template("refused.html", refusal=error.description), 403
    with _form(request.path.removeprefix("/"), request.form) as (action, visit):
        if receipt := _earlier(action, visit):
            return _recorded(action, visit, receipt)
        return _page(action, visit, Preview(refusal=_RESTARTED), refused=True), 403


def _record(action: FormAction, visit: Visit) -> ResponseReturnValue:
    must_be_writable()
    try:
        if action.maintenance:
            result = action.run(visit.book, action.arguments(visit))
            if isinstance(result, Pulled):
                # Sending it again does no harm, since a second pull adds nothing.
                return render_template("pulled.html", pulled=result, page=action.back)
            sending.remember(key := _new_key(), result)
            return redirect(url_for("pages.screen", name=action.back, done=key), 303)
        return _recorded(action, visit, sending.record(action, visit))
    except Refusal as refusal:
        preview = Preview() if action.maintenance else sending.preview(action, visit)
        outdated = isinstance(refusal, StaleForm | Undone)
        if outdated or not preview.to_waive:
            preview = replace(preview, refusal=refusal)
        if isinstance(refusal, Undone):
            visit.sent["key"] = _new_key()
        return _page(action, visit, preview, refused=True), 409 if outdated else 422


def _earlier(action: FormAction, visit: Visit) -> Receipt | None:
    receipt = None if action.maintenance else _receipt(sending.key_of(action, visit))
    return None if receipt and receipt.undone else receipt


def _receipt(key: str | None) -> Receipt | None:
    return g.book.receipt(key) if key and not current_app.config["PLAYERS"] else None


def _recorded(action: FormAction, visit: Visit, receipt: Receipt) -> ResponseReturnValue:
    """Back to the page that offered the form, or else on to the form's own next page."""
    name, query = _asked_for() or (action.back, _subject(action, visit, receipt))
    if "ship" in query and not _exists(query["ship"]):
        # It was renamed, or its laying down was undone.
        renamed = action.method != "undo" and receipt.ship and _exists(receipt.ship)
        name, query = (name, {"ship": receipt.ship or ""}) if renamed else ("fleet", {})
    query["done"] = sending.key_of(action, visit)
    if receipt.repeated:
        query["again"] = "yes"
    return redirect(_address(name, query), 303)


def _asked_for() -> tuple[str, dict[str, str]] | None:
    """The page that `back` names. It can only be one of our own."""
    path, mark, query = request.args.get("back", "").partition("?")
    name = path.removeprefix(f"{request.script_root}/") or "fleet"
    return (name, dict(parse_qsl(query))) if mark and name in (*SCREENS, *_FORMS) else None


def _subject(action: FormAction, visit: Visit, receipt: Receipt) -> dict[str, str]:
    of = SCREENS[action.back].of if action.back in SCREENS else "ship"
    if of == "ship" or (of == "either" and visit.ship):
        return {"ship": receipt.ship or visit.ship or ""}
    return {"system": visit.system} if action.by_system else {}


def _exists(ship: str) -> bool:
    try:
        g.book.show(ship)
    except Refusal as refusal:
        return not isinstance(refusal, NotFound)
    return True


@pages.app_template_global()
def back_address() -> str:
    return _address(*_asked_for() or ("fleet", {}))


def _address(name: str, query: dict[str, str]) -> str:
    page = url_for("pages.screen" if name in SCREENS else "pages.form", name=name)
    return f"{page}?{urlencode(query)}"


@pages.app_template_global()
def here() -> str:
    """The address that a form which is opened from this page comes back to."""
    return request.args.get("back") or own_address()


@pages.app_template_global()
def own_address() -> str:
    """With what the link gave, such as the entry to correct, so each subject has its own draft."""
    query = [(k, v) for k, v in request.args.items(multi=True) if k not in ("done", "again")]
    return f"{request.script_root}{request.path}?{urlencode(query)}"


@pages.app_template_global()
def undoable() -> Undoable:
    """Nothing, if the book is missing or cannot be read."""
    with suppress(Refusal):
        # The head is read first, so a write that slips in makes Undo stale, never wrong.
        g.setdefault("seen", g.book.head()[0])
        if "undoable" not in g:
            g.undoable = g.book.undoable()
        return cast(Undoable, g.undoable)
    return Undoable()


def _page(action: FormAction, visit: Visit, preview: Preview, *, refused: bool = False) -> str:
    fields = action.fields_for(visit)
    if refusal := preview.refusal:
        for upload in visit.uploads.values():
            refusal.cause = refusal.cause.replace(str(upload.path), upload.name)
    return render_template(
        action.template,
        **_page_context(visit) if not action.maintenance else {"visit": visit},
        action=action,
        page=action.back,
        fields=fields,
        preview=preview,
        refusal=preview.refusal,
        refused=refused,
        fault=field_at_fault(preview.refusal, fields, visit.sent),
    )


def _page_context(visit: Visit) -> dict[str, Any]:
    context = {
        "visit": visit,
        "receipt": _receipt(request.args.get("done")),
        "outcome": sending.remembered(request.args.get("done")),
    }
    if not visit.ship:
        return context
    return context | {"sheet": visit.sheet, "ref": name_of(visit.sheet.ship, visit.sheet.branch)}


@contextmanager
def _form(name: str, sent: Form) -> Iterator[tuple[FormAction, Visit]]:
    action = action_at(name)
    _must_be_open(action.players)
    with _visit(Form(sent), needs_ship=action.needs_ship, maintenance=action.maintenance) as visit:
        if request.method == "GET" or not re.fullmatch("[0-9a-f]{16}", sent.get("key", "")):
            visit.sent["key"] = _new_key()
        yield action_at(name, visit.sheet) if name == "design" else action, visit


@contextmanager
def _visit(sent: Form, *, needs_ship: bool, maintenance: bool = False) -> Iterator[Visit]:
    # The head is read first, so a write that slips in makes the form stale, never wrong.
    if not maintenance:
        g.seen = g.book.head()[0] if g.book.exists() else 0
    if not (ship := request.args.get("ship")) and needs_ship:
        abort(404, "That page is about one ship. Choose it from the fleet.")
    with uploads() as files:
        yield Visit(g.book, ship or None, _system(), sent, files)


def _system() -> str:
    """The game that the address names, or on a page that asks for one, the campaign's usual one."""
    systems = current_app.config["SYSTEMS"]
    if request.path == "/roll":
        systems = list(games(systems, rolling=True))
    if named := request.args.get("system"):
        return pick(named, systems, "system")
    asks = request.path in ("/new", "/roll", "/rules", "/use_rules")
    return usual_game(g.book, systems) if asks else str(systems[0])


def _must_be_open(to_players: bool) -> None:
    if current_app.config["PLAYERS"] and not to_players:
        abort(404, "That page is the referee's.")


@pages.app_template_global("new_key")
def _new_key() -> str:
    """The players record nothing, so their pages need not differ from one look to the next."""
    return "0" * 16 if current_app.config["PLAYERS"] else secrets.token_hex(8)
