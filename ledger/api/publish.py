"""`Book`: pages and charts to hand round."""

from collections.abc import Mapping

from keelbook.ledger.engine.open_book import At
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.projections.reports.fortunes import Fortune, fortunes
from keelbook.projections.reports.lives import Lives, lives


class PublishCommands(UnitOfWork):
    def fortunes(self, ship: str, *, at: At = None) -> list[Fortune]:
        """A ship's cash, debt and value from its delivery on, oldest first."""
        with self._looking(ship, at) as (history, branch, moment):
            return fortunes(history, branch, moment)

    def lives(self, ship: str, *, at: At = None) -> Lives:
        """Each part's time aboard: how it came, when it was damaged, and how it went."""
        with self._looking(ship, at) as (history, branch, moment):
            return lives(history, branch, moment)

    def dossier(self, ship: str, *, at: At = None, links: Mapping[str, str] | None = None) -> str:
        """The page that `export` gives as `html`, for a site that serves it among its own.

        `links` are the ways back, as label and address. They stand at the top, and do not print:
        `book.dossier("Kestrel", links={"Back to Kestrel": "/ship?ship=Kestrel"})`.
        """
        from keelbook.projections.dossier import dossier_page  # noqa: PLC0415

        with self._looking(ship, at) as (history, branch, moment):
            return dossier_page(history, branch, moment, links)
