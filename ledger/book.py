"""The whole of `Book`, put together from one class for each kind of work."""

from keelbook.ledger.accounting import Accounting
from keelbook.ledger.asking import Asking
from keelbook.ledger.branching import Branching
from keelbook.ledger.correcting import Correcting
from keelbook.ledger.designing import Designing
from keelbook.ledger.exchanging import Exchanging
from keelbook.ledger.keeping import Keeping
from keelbook.ledger.merging import Merging
from keelbook.ledger.querying import Querying
from keelbook.ledger.ruling import Ruling
from keelbook.ledger.serving import Serving
from keelbook.ledger.solving import Solving


class Book(
    Exchanging,
    Solving,
    Ruling,
    Keeping,
    Querying,
    Accounting,
    Asking,
    Merging,
    Branching,
    Correcting,
    Serving,
    Designing,
):
    """One campaign: its ships, and everything that ever happened to them.

        with Book("campaign.keelbook") as book:
            book.new("Kestrel", "scale=4", "builder=kharos", system="points")
            book.fit("Kestrel", "speed=3", "cargo=10")
            book.commission("Kestrel", date="010-1105")
            print(book.retrofit("Kestrel", "speed=+1", quote=True).credits)

    The first write creates the book. A method either does all of its work or raises a `Refusal`
    and writes nothing. Many processes may share a book; each thread needs its own `Book`.
    """
