"""One copy of the book, with a twin in which no secret, or correction of one, ever happened.

Each call is signed by an author of its own. That finds its events in any copy, whatever their
numbers are there.
"""

from pathlib import Path

from keelbook.domain.events.book import Correction, Reversal
from keelbook.ledger import Book, PlayersBook
from keelbook.projections.tables.history import History

from ..campaign import Call

HIDDEN = "Hidden hand"
"""It signs the secrets that are never told. One that `reveal` may tell is in the twin too."""

CORRECTIONS = ("undo", "redo", "revert", "amend", "reveal")


def events_of(book):
    with book.reader.tables() as tables:
        return {event.number: event for event in History(tables).since(0)}


class EventNumber(int):
    def in_twin(self, copy):
        ours, theirs = copy.events, events_of(copy.twin)
        author = ours[self].author
        place = [n for n in ours if ours[n].author == author].index(self)
        return [n for n in theirs if theirs[n].author == author][place]


class ItemName(str):
    def in_twin(self, copy):
        event, _, rest = self.partition("-")
        return f"{EventNumber(event).in_twin(copy)}-{rest}"


class Spreadsheet(str):
    def in_twin(self, copy):
        return "".join(row for row in self.splitlines(keepends=True) if HIDDEN not in row)


class Calls(tuple):
    """The function that a batch runs."""

    def __call__(self, book):
        return [each(book) for each in self]

    def __repr__(self):
        return f"lambda book: [{', '.join(map(str, self))}]"

    def in_twin(self, copy):
        return Calls(copy.for_twin(each) for each in self if each.options["author"] != HIDDEN)


class Copy:
    def __init__(self, name):
        self.name, self.file = name, Path(name, "campaign.keelbook")
        self.twin_file = Path(f"{name}-twin", "campaign.keelbook")
        for file in (self.file, self.twin_file):
            file.parent.mkdir()
        self.book, self.twin = Book(self.file), Book(self.twin_file)
        self.players = PlayersBook(self.file)
        self.events, self.outcome = {}, None
        self.reports = None
        """The referee's, as the last step left them."""

    def close(self):
        for book in (self.book, self.twin, self.players):
            book.close()

    def write(self, command):
        """Put a call to the book, and what is open of it to the twin. Return the new events."""
        known = len(self.events)
        self.outcome = command(self.book)
        self.events = events_of(self.book)
        written = list(self.events.values())[known:]
        if not all(map(self.is_hidden, written)):
            try:
                self.for_twin(command)(self.twin)
            except Exception as error:
                raise AssertionError(f"only the book with secrets takes {command}") from error
        return written

    def pull(self, other):
        pulled = self.book.pull(other.file)
        self.events = events_of(self.book)
        try:
            self.twin.pull(other.twin_file)
        except Exception as error:
            raise AssertionError("only the book with secrets can pull") from error
        return pulled

    def replace_with(self, other):
        self.players.close()
        self.book.restore(other.file, replace=True)
        self.twin.restore(other.twin_file, replace=True)
        self.events = events_of(self.book)

    def is_hidden(self, event):
        if not isinstance(event, Correction):
            return event.author == HIDDEN
        targets = event.targets if isinstance(event, Reversal) else [event.target]
        return all(self.is_hidden(self.events[target]) for target in targets)

    def for_twin(self, command):
        def translated(value):
            return value.in_twin(self) if hasattr(value, "in_twin") else value

        options = {name: translated(value) for name, value in command.options.items()}
        own = [e for e in self.events.values() if e.author == options.get("author") and e.date]
        if own and command.method not in CORRECTIONS:
            # An open entry takes the referee's today, which a secret may have moved.
            options["date"] = own[-1].date
        return Call(command.method, tuple(map(translated, command.arguments)), options)
