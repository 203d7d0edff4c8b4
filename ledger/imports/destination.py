"""What every kind of import is given."""

from dataclasses import dataclass

from keelbook.ledger.api.campaign import CampaignCommands
from keelbook.ledger.api.inputs import File
from keelbook.ledger.engine.writer import Signed, Writer


@dataclass(frozen=True)
class Destination:
    """Where an import writes, with the user's options for new ships and for signing."""

    book: CampaignCommands
    writer: Writer
    owner: str | None
    rules: File | None
    signed: Signed
