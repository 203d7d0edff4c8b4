"""The way from each older format to this release's."""

from keelbook.domain.errors import BadBook
from keelbook.ledger import release
from keelbook.ledger.storage.base import Step

STEPS: dict[int, Step] = {}
"""By the format that each starts from. Format 1 is the only one so far."""


def steps_from(start: int, label: str) -> list[Step]:
    if start < release.FORMAT and start not in STEPS:
        raise BadBook(
            f"{label} is marked as format {start}, which no release has written.",
            "Restore it from a backup.",
        )
    return [STEPS[number] for number in range(start, release.FORMAT)]
