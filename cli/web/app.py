"""The Flask application, with one `Book` for each request."""

import os
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from flask import Flask, Response, g, render_template, request
from jinja2 import FileSystemLoader
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from keelbook.cli.web import designer
from keelbook.cli.web.actions import action_at
from keelbook.cli.web.cash_chart import cash_chart
from keelbook.cli.web.choices import removable, said
from keelbook.cli.web.controls import advice, in_controls
from keelbook.cli.web.downloads import downloads
from keelbook.cli.web.guards import guard
from keelbook.cli.web.new_ships import example
from keelbook.cli.web.pages import pages
from keelbook.cli.web.screens import SCREENS, TABS
from keelbook.cli.web.share_code import phones
from keelbook.domain.errors import Refusal
from keelbook.domain.rules.registry import installed_systems
from keelbook.ledger import BadBook, Book, NotFound, PlayersBook
from keelbook.projections.dossier import typesetting
from keelbook.projections.reports import log_rows
from keelbook.projections.sheet import name_of

FOLDER = Path(__file__).parent


def create_app(
    location: str | os.PathLike[str],
    *,
    read_only: bool = False,
    author: str | None = None,
    players: bool = False,
    owners: Sequence[str] = (),
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.jinja_loader = FileSystemLoader([FOLDER / "templates", typesetting.FOLDER])
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(
        typesetting.FILTERS,
        advice=advice,
        cash_chart=cash_chart,
        in_controls=in_controls,
        said=said,
    )
    app.jinja_env.globals.update(
        action_at=action_at, removable=removable, screens=SCREENS, tabs=TABS, players=players
    )
    app.jinja_env.globals.update(designer=designer, log_rows=log_rows, name_of=name_of)
    app.config["UPLOADS"] = deque(maxlen=4)
    # Looking for plugins takes as long as a preview does.
    app.config.update(PLAYERS=players, SYSTEMS=installed_systems(), RESULTS=deque(maxlen=20))

    @app.before_request
    def open_book() -> None:
        g.book = (
            PlayersBook(location, author=author, owner=owners)
            if players
            else Book(location, author=author)
        )

    guard(app, read_only=read_only or players)
    app.register_blueprint(pages)
    app.register_blueprint(downloads)
    app.register_blueprint(phones)
    app.register_blueprint(example)

    @app.teardown_request
    def close_book(_: BaseException | None) -> None:
        if book := g.pop("book", None):
            book.close()

    @app.get("/workbench.css")
    def style() -> Response:
        return _joined(
            "text/css",
            typesetting.FOLDER / "register.css",
            typesetting.FOLDER / "cutaway.css",
            FOLDER / "workbench.css",
            FOLDER / "designer.css",
        )

    @app.get("/workbench.js")
    def script() -> Response:
        files = ("workbench.js", "in_place.js", "designer.js")
        return _joined("text/javascript", *(FOLDER / name for name in files))

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> tuple[str, int]:
        status = {NotFound: 404, BadBook: 409}.get(type(refusal), 422)
        kind = {"missing": status == 404, "unsound": status == 409}
        return render_template("refused.html", refusal=refusal, **kind), status

    @app.errorhandler(HTTPException)
    def http_error(error: HTTPException) -> tuple[str, int]:
        return render_template("refused.html", refusal=error.description), error.code or 400

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> tuple[str, int]:
        kilobytes = (request.max_content_length or 0) // 2**10
        limit = f"{kilobytes // 2**10:,} MB" if kilobytes >= 2**10 else f"{kilobytes} KB"
        cause = f"That is over {limit}, the most that this form takes, so nothing was written."
        return render_template("refused.html", refusal=f"{cause} Send it in parts."), 413

    @app.errorhandler(InternalServerError)
    def failed(error: InternalServerError) -> tuple[str, int]:
        """Flask has logged the traceback."""
        cause = (
            f"Keelbook failed, through a fault of its own: {error.original_exception!r}."
            " A form is written whole or not at all, and never twice, so it is safe to send again."
        )
        told = "Keelbook failed, through a fault of its own." if players else cause
        return render_template("refused.html", refusal=told), 500

    return app


def _joined(mimetype: str, *files: Path) -> Response:
    return Response("".join(file.read_text(encoding="utf-8") for file in files), mimetype=mimetype)
