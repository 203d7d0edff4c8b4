"""Who may ask the shared address for anything, and how much."""

import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from math import ceil
from time import thread_time
from types import FrameType
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug import Response
from werkzeug.exceptions import abort

from keelbook.cli.web.guards import HEADERS

_SECONDS = 10
_REQUESTS = parse(f"100 per {_SECONDS} seconds")
_WRONG_LINKS = parse(f"10 per {_SECONDS} seconds")
_MILLISECONDS_OF_WORK = parse(f"5000 per {_SECONDS} seconds")
_SECONDS_FOR_A_QUOTE = 5


class LinkGuard:
    """Mounts an application under `/TOKEN/`, and gives each device its own allowance.

    A cookie would be sent to every port of this computer, so the token stays in the path.
    """

    def __init__(self, app: WSGIApplication, token: str) -> None:
        self.app, self.token = app, token
        self.limiter = FixedWindowRateLimiter(MemoryStorage())

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        device, limiter = environ.get("REMOTE_ADDR", ""), self.limiter
        given, _, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not secrets.compare_digest(given.encode(), self.token.encode()):
            guessing = not limiter.hit(_WRONG_LINKS, device)
            return (_too_many() if guessing else _wrong_link())(environ, start_response)
        if not (limiter.hit(_REQUESTS, device) and limiter.test(_MILLISECONDS_OF_WORK, device)):
            return _too_many()(environ, start_response)
        began = thread_time()
        try:
            mounted = {"SCRIPT_NAME": f"/{self.token}", "PATH_INFO": f"/{path}"}
            return self.app(environ | mounted, start_response)
        finally:
            limiter.hit(_MILLISECONDS_OF_WORK, device, cost=ceil((thread_time() - began) * 1000))


class _OutOfTime(BaseException):
    """An `Exception` would be caught on its way out, as a fault in the ship's rules."""


@contextmanager
def quote_time_limit() -> Iterator[None]:
    """A quote locks the book, and one for a thousand turrets would keep the referee out for long.

    Only a trace function can stop a thread. It does so in the domain, which holds no resource.
    """
    deadline, calls, earlier = thread_time() + _SECONDS_FOR_A_QUOTE, count(), sys.gettrace()

    def on_call(frame: FrameType, *_: object) -> None:
        # Reading the clock costs more than most calls do.
        if next(calls) % 1000 or thread_time() < deadline:
            return
        if frame.f_globals.get("__name__", "").startswith("keelbook.domain."):
            raise _OutOfTime

    sys.settrace(on_call)
    try:
        yield
    except _OutOfTime:
        abort(422, "That is too much to quote on a phone. Try fewer changes.")
    finally:
        sys.settrace(earlier)


def _wrong_link() -> Response:
    message = "This link is wrong or has lapsed. Ask the referee for tonight's."
    return Response(message, 404, HEADERS, mimetype="text/plain")


def _too_many() -> Response:
    """The class lets a panel show it as it does any refusal."""
    message = f'<p class="refusal">That was a lot to ask. Try again in {_SECONDS} seconds.</p>'
    return Response(message, 429, HEADERS | {"Retry-After": str(_SECONDS)}, mimetype="text/html")
