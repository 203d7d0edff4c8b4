"""What keeps other sites, open in the same browser, from reading or writing the book."""

import secrets

from flask import Flask, Response, abort, current_app, request
from werkzeug.exceptions import Forbidden, SecurityError

from keelbook.domain import limits

LOOPBACK = "127.0.0.1"

_WHOLE_BOOKS = ("/restore", "/pull")
_BOOK_BYTES = 4 * 2**30

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self';"
    " connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none';"
    " frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under `no-referrer`, a browser would send our own forms with the Origin `null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def guard(app: Flask, *, read_only: bool) -> None:
    app.config.update(
        TRUSTED_HOSTS=[LOOPBACK, "localhost"],
        MAX_CONTENT_LENGTH=limits.FILE_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.FILE_BYTES,
        # Not in a cookie: every port on this computer would be sent that.
        FORM_TOKEN=secrets.token_urlsafe(32),
        READ_ONLY=read_only,
    )
    app.before_request(_check_sender)
    app.after_request(_add_headers)
    app.register_error_handler(SecurityError, _wrong_host)


class ExpiredToken(Forbidden):
    """A form without this run's token. It is never carried out."""

    description = "That form is not from this run of the workbench. Reload its page."


def from_own_page() -> bool:
    """Only a browser sets this header, and no other site can make it say so."""
    return request.headers.get("Origin") == request.host_url.removesuffix("/")


def must_be_writable() -> None:
    if current_app.config["READ_ONLY"]:
        abort(403, "This workbench is read-only, so nothing was written.")


def _check_sender() -> None:
    own = request.host_url.removesuffix("/")
    if request.headers.get("Origin", own) != own:
        abort(403, "That request came from another site. Use the workbench's own pages.")
    if request.path in _WHOLE_BOOKS and from_own_page():
        request.max_content_length = _BOOK_BYTES
    if request.method == "POST":
        given, token = request.form.get("token", ""), current_app.config["FORM_TOKEN"]
        if not secrets.compare_digest(given.encode(), token.encode()):
            raise ExpiredToken


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _wrong_host(_: SecurityError) -> Response:
    """Plain text, since a page would tell a stranger's site the name of the book."""
    message = f"The workbench answers only as {' or '.join(current_app.config['TRUSTED_HOSTS'])}."
    return Response(message, 400, mimetype="text/plain")
