"""Reading a ship from the paragraph that describes it.

`paragraphs` finds the ships in a text. `clauses` reads each by the phrases of `frame`, `outfit`,
`arms` and `totals`, which take the names of parts from the pack. `drafting` makes the draft.
"""

from keelbook.domain.assessment import Draft
from keelbook.domain.packs import Pack
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.usd import frame, outfit
from keelbook.domain.systems.cepheus.usd.drafting import draft, paragraphs


def read(system: System, pack: Pack, text: str) -> list[Draft]:
    """A draft for each ship that the text describes."""
    if not (found := paragraphs(text)):
        return []
    phrases = [
        *frame.frame_phrases(pack),
        *outfit.fitting_phrases(system, pack),
        *outfit.weapon_phrases(pack),
        *frame.total_phrases(),
    ]
    return [draft(system, pack, phrases, paragraph) for paragraph in found]
