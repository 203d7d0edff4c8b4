"""The players' view as their phones get it: a second application, behind a link of its own."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from flask import Flask, Response, abort, g, request

from keelbook.cli.web.app import create_app
from keelbook.cli.web.share_guards import LinkGuard, quote_time_limit
from keelbook.cli.web.share_version import VersionTag
from keelbook.domain.values.dates import add_months, day_number
from keelbook.ledger import BadValue, PlayersBook, Refusal

FORM_BYTES = 64 * 2**10

_YEARS_AHEAD = 10
_DATES = ("at", "other_at", "since", "until", "date")
_SCRIPT = Path(__file__).with_name("share.js")
_FILES = ("style", "script", "share_script")
_PAGES = ("pages.screen", "pages.form", "downloads.dossier", "version")
"""A route that is added to the workbench stays the referee's until it is listed here."""


def create_shared_app(
    location: str | os.PathLike[str], *, host: str, token: str, owners: Sequence[str] = ()
) -> Flask:
    """It answers only as `host`, and only under `/TOKEN/`."""
    app = create_app(location, players=True, owners=owners, author="")
    app.config.update(SHARED=True, TRUSTED_HOSTS=[host], MAX_CONTENT_LENGTH=FORM_BYTES)
    app.wsgi_app = LinkGuard(app.wsgi_app, token)  # type: ignore[method-assign]
    app.view_functions["pages.form"] = quote_time_limit()(app.view_functions["pages.form"])
    tag = VersionTag(owners)

    @app.before_request
    def admit() -> None:
        if request.endpoint in _FILES:
            return
        book = cast(PlayersBook, g.book)
        # A refusal must not say where the referee keeps the book.
        book.storage.label = "The book"
        try:
            # It is read before the page, so a write that slips in is followed and never missed.
            g.version = tag.of(book)
        except Refusal:
            abort(503, "The referee's book has nothing to show just now. This page will follow.")
        if request.endpoint not in _PAGES:
            abort(404, "The players have no such page.")
        _must_ask_for_near_dates(book)

    @app.get("/version")
    def version() -> Response:
        return Response(g.version, mimetype="text/plain")

    @app.get("/share.js")
    def share_script() -> Response:
        return Response(_SCRIPT.read_bytes(), mimetype="text/javascript")

    return app


def _must_ask_for_near_dates(book: PlayersBook) -> None:
    """Bills are worked out month by month, so a far date would cost the referee seconds."""
    typed = [each[name] for each in (request.args, request.form) for name in _DATES if name in each]
    with book.reader.tables() as tables:
        for text in filter(str.strip, typed):
            # What is no date is a tag, or a mistake that the page itself will explain.
            with suppress(BadValue):
                today, date = tables.today(), tables.date(text.strip())
                if today and day_number(date) > day_number(add_months(today, 12 * _YEARS_AHEAD)):
                    abort(422, f"A phone can look {_YEARS_AHEAD} years ahead. Give a nearer date.")
