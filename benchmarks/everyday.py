"""Everyday work, whose cost must not grow with the book. Each job is timed inside this process.

An act in the workbench is three requests: its form, the recording, and Tonight again.
"""

import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from flask.testing import FlaskClient
from timing import Job

from keelbook.cli.web.app import create_app
from keelbook.ledger import Book, PlayersBook

TONIGHT = "/ship?ship=Subject"
ACTS = {
    "Two sums": ("income", {"amount": "900", "amount.2": "70", "way.2": "expense"}),
    "A secret expense": ("expense", {"amount": "70", "secret": "yes"}),
    "Pay": ("pay", {"amount": "70"}),
    "Damage": ("damage", {"parts": "stateroom"}),
    "Repair": ("repair", {"parts": "stateroom", "parts:stateroom": "1", "days": "0"}),
    "Note": ("note", {"text": "A quiet jump."}),
    "Undo": ("undo", {}),
    "Move on a week": ("today", {"date": "+1w"}),
}


def _timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


@contextmanager
def library(path: Path) -> Iterator[dict[str, Job]]:
    with Book(path) as book, PlayersBook(path) as players:
        owner = book.show("Subject").owner
        work = {
            "An open `income`": lambda: book.income("Subject", 1),
            "A secret `income`": lambda: book.income("Subject", 1, secret=True),
            "The players' `show`": lambda: players.show("Subject"),
            "The players' `balance`": players.balance,
            "A year of the players' cash book": lambda: players.statement(owner, since="-1y"),
        }
        yield {label: partial(_timed, each) for label, each in work.items()}


@contextmanager
def workbench(path: Path) -> Iterator[dict[str, Job]]:
    client = create_app(path).test_client()
    work = {
        "Tonight": partial(_request, client, TONIGHT),
        "A part": partial(_request, client, "/part?ship=Subject&part=stateroom"),
        "A refit's preview": _preview(client),
    }
    for label, (name, typed) in ACTS.items():
        work[label] = partial(_act, client, f"/{name}?ship=Subject&back={TONIGHT}", typed)
    yield {label: partial(_timed, each) for label, each in work.items()}


def _request(client: FlaskClient, address: str, form: dict[str, str] | None = None) -> str:
    method = "POST" if form else "GET"
    answer = client.open(address, method=method, data=form, follow_redirects=True)
    if answer.status_code != 200:
        sys.exit(f"{address} failed: {answer.text}")
    return answer.text


def _act(client: FlaskClient, address: str, typed: dict[str, str]) -> None:
    hidden = dict(re.findall(r'name="(token|key|seen)" value="(.*?)"', _request(client, address)))
    _request(client, address, hidden | typed | {"intent": "record"})


def _preview(client: FlaskClient) -> Callable[[], object]:
    """As the designer's script asks for it. Each is of another refit, so that none is cached."""
    address, tons = "/design?ship=Subject", count(1)
    page = _request(client, address)
    hidden = dict(re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page))
    parts = {f"part:{name[4:]}": was for name, was in hidden.items() if name.startswith("was:")}
    form = hidden | parts | {"intent": "preview", "live": "yes"}
    return lambda: _request(client, address, form | {"part:fuel_tons": f"+{next(tons)}"})
