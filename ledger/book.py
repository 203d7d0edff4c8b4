"""`Book`. Its methods are in `api/`, `imports/` and `pull/`."""

from keelbook.ledger.api.publish import PublishCommands
from keelbook.ledger.imports.commands import ImportCommands
from keelbook.ledger.pull.commands import PullCommands


class Book(ImportCommands, PullCommands, PublishCommands):
    """One campaign: its ships, and everything that ever happened to them.

        with Book("campaign.keelbook") as book:
            book.new("Kestrel", "scale=4", "builder=kharos", system="points")
            book.fit("Kestrel", "speed=3", "cargo=10")
            book.commission("Kestrel", date="010-1105")
            print(book.retrofit("Kestrel", "speed=+1", quote=True).credits)

    The first write creates the book. A method either does all of its work or raises a `Refusal`
    and writes nothing. Many processes may share a book; each thread needs its own `Book`.
    """
