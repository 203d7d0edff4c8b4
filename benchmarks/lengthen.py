"""Make a very long book quickly: `python benchmarks/lengthen.py BOOK EVENTS`.

The book's own income, expenses, payments and notes are repeated, one a day. They go straight
into the log, so the next command has to project them.
"""

import sys
from collections.abc import Iterator
from itertools import cycle, islice

from keelbook.domain.events import Event
from keelbook.domain.events.codec import decode, encode
from keelbook.domain.values.dates import add_days, day_number
from keelbook.ledger import Book
from keelbook.ledger.storage.chain import Record

REPEATED = ("IncomeReceived", "ExpenseIncurred", "PaymentMade", "NoteRecorded")


def sequel(events: list[Event], previous: str) -> Iterator[Record]:
    date = max((event.date for event in events if event.date), key=day_number)
    plain = [event for event in events if event.type in REPEATED and event.size == 1]
    for number, event in enumerate(cycle(plain), start=len(events) + 1):
        date = add_days(date, 1)
        content = encode(event.replace(number=number, command=number, date=date))
        record = Record.sealed(previous, number, event.topic(), content)
        previous = record.hash
        yield record


if __name__ == "__main__":
    with Book(sys.argv[1]) as book:
        log = book.storage.log
        written = [decode(record.topic, record.content) for record in log.read()]
        records = islice(sequel(written, log.head()[1]), int(sys.argv[2]) - len(written))
        while page := list(islice(records, 5_000)):
            log.append(page)
