"""Reading a ship from the paragraph that describes it."""

from keelbook.domain.draft import Draft
from keelbook.domain.packs import Pack
from keelbook.domain.system import System


def read(system: System, pack: Pack, text: str) -> list[Draft]:
    raise NotImplementedError
