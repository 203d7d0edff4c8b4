"""What the templates of the designer, a new ship, an import and the rules ask for."""

from keelbook.cli.web.columns import matching
from keelbook.cli.web.fields import Visit
from keelbook.cli.web.finishing import EDITS, carried
from keelbook.cli.web.house_rules import asked_figure, said_value, value_field
from keelbook.cli.web.new_ships import START, games, hull_pickers, is_first, throws
from keelbook.cli.web.pickers import about, mends, rows
from keelbook.projections.reports.figure_words import said_figure

__all__ = [
    "EDITS",
    "START",
    "about",
    "asked_figure",
    "carried",
    "games",
    "hull_pickers",
    "is_first",
    "is_wanted",
    "matching",
    "mends",
    "rows",
    "said_figure",
    "said_value",
    "throws",
    "value_field",
]


def is_wanted(visit: Visit) -> bool:
    """A live preview leaves out the slow part of a page, which designer.js asks for afterwards."""
    return "live" not in visit.sent
