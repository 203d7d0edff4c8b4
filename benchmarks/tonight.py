"""Tonight and its acts, in a small book and a large one: `python benchmarks/tonight.py FOLDER`.

Each book holds a secret. An act is three requests: a preview, the recording, and Tonight again.
Times are CPU seconds inside one process, and the two books take turns.
"""

import re
import shutil
import sys
import time
from pathlib import Path
from urllib.parse import urlencode

import books
from flask.testing import FlaskClient
from timing import Job, heading, row, seconds, typical, verdict

from keelbook.cli.web.app import create_app
from keelbook.ledger import Book

SIZES = (1_000, 20_000)
RUNS = 7
TONIGHT = "/ship?ship=Subject"
LINK = {"ship": "Subject", "back": TONIGHT}
ACTS = {
    "Two sums": ("income", {"amount": "900", "amount.2": "70", "way.2": "expense"}),
    "A secret expense": ("expense", {"amount": "70", "secret": "yes"}),
    "Pay": ("pay", {"amount": "70"}),
    "Load": ("load", {"name": "Ore", "tons": "2"}),
    "Unload": ("unload", {"name": "Ore", "tons": "1"}),
    "Damage": ("damage", {"parts": "stateroom"}),
    "Repair": ("repair", {"parts": "stateroom", "parts:stateroom": "1", "days": "0"}),
    "Use supplies": ("use", {"parts:standard_missile": "1"}),
    "Note": ("note", {"text": "A quiet jump."}),
    "Undo": ("undo", {}),
    "Move on a week": ("today", {"date": "+1w"}),
}


def workbench(folder: Path, size: int) -> FlaskClient:
    source = folder / f"players-{size}.keelbook"
    if not source.exists():
        books.write(source, size)
    copy = shutil.copyfile(source, folder / f"tonight-{size}.keelbook")
    with Book(copy) as book:
        book.retrofit("Subject", "missile=12", days=0)
        book.income("Subject", 1, secret=True)
    client = create_app(copy).test_client()
    client.get(TONIGHT)
    return client


def job(client: FlaskClient, address: str, typed: dict[str, str] | None = None) -> Job:
    def timed() -> float:
        start = time.process_time()
        answer = client.get(address)
        if typed is not None:
            hidden = dict(re.findall(r'name="(token|key|seen)" value="(.*?)"', answer.text))
            form = hidden | typed | {"intent": "record"}
            answer = client.post(address, data=form, follow_redirects=True)
        if answer.status_code != 200:
            sys.exit(f"{address} failed: {answer.text}")
        return time.process_time() - start

    return timed


if __name__ == "__main__":
    clients = [workbench(Path(sys.argv[1]), size) for size in SIZES]
    work = {"Tonight": (TONIGHT, None), "A part": ("/part?ship=Subject&part=stateroom", None)} | {
        label: (f"/{name}?{urlencode(LINK | typed)}", typed)
        for label, (name, typed) in ACTS.items()
    }
    heading("Work", *(f"{size:,} events" for size in SIZES), "Ratio", "At most 1.5")
    for label, order in work.items():
        small, large = typical(RUNS, *(job(client, *order) for client in clients))
        row(label, *seconds([small, large]), f"{large / small:.2f}", verdict(large <= 1.5 * small))
