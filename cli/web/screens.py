"""Every screen: the `Book` methods that it reads, whose answers its template has by their names."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from keelbook.cli.web import choices
from keelbook.cli.web.action import MOMENT
from keelbook.cli.web.fields import Field, Visit, arguments, call, parameters
from keelbook.ledger import Refusal


@dataclass(frozen=True)
class ScreenSpec:
    name: str
    title: str
    reads: tuple[str, ...]
    of: Literal["ship", "book", "either", "owner"] = "ship"
    filters: tuple[Field, ...] = ()
    """Each goes to the methods that take it."""
    players: bool = True
    under: str = ""
    """The page that it is reached from, if no tab lists it."""

    partial: bool = False
    """It shows what it can. A method that refuses answers `None`."""

    def answers(self, visit: Visit) -> dict[str, Any]:
        found = {}
        for method in self.reads:
            taken = [each for each in self.filters if each.name in parameters(method)]
            given = arguments(method, taken, visit)
            if "at" in parameters(method) and "until" not in parameters(method):
                # All that a page shows is of one date.
                given.setdefault("at", visit.sent.get("until", "").strip() or None)
            if self.of == "owner":
                given |= {"ship": visit.sent.get("owner", ""), "owner": True}
            try:
                found[method] = call(visit.book, method, given)
            except Refusal:
                if not self.partial:
                    raise
                found[method] = None
        return found


_AT = Field("As of", MOMENT, name="at")
_PERIOD = (Field("From", "The start", name="since"), Field("To", "Today", name="until"))
_PART = Field("Part", name="part")
_SEARCH = Field("With these words", name="search")
_OTHER = Field("Beside", kind="choice", choices=choices.designs, name="other")

_ALL = (
    ScreenSpec("fleet", "Fleet", ("fleet", "today"), "book"),
    ScreenSpec("purse", "Purses", ("balance", "log"), "book", (_AT,)),
    ScreenSpec("cash_book", "Cash book", ("statement", "value"), "owner", _PERIOD, under="purse"),
    ScreenSpec(
        "stores",
        "Stores",
        ("store",),
        "book",
        (Field("Also what has left the stores", kind="tick", name="gone"),),
    ),
    ScreenSpec(
        "trace",
        "A part's life",
        ("trace",),
        "either",
        (Field("Item", required=True, name="item_or_ship"), _PART),
        under="parts",
    ),
    ScreenSpec("book", "Book", ("verify", "balance"), "book", players=False),
    ScreenSpec("ship", "Tonight", ("show", "tonight")),
    ScreenSpec(
        "parts",
        "Parts",
        ("blame", "lives"),
        filters=(_AT, Field("Also parts that have left", kind="tick", name="gone")),
    ),
    ScreenSpec(
        "part",
        "A part",
        ("price_part", "trace"),
        filters=(Field("Item", name="item_or_ship"), replace(_PART, required=True)),
        under="ship",
        partial=True,
    ),
    ScreenSpec("price", "Price", ("price",), filters=(_AT,)),
    ScreenSpec(
        "price_part", "A part's price", ("price_part",), filters=(_PART, _AT), under="price"
    ),
    ScreenSpec("money", "Money", ("statement", "costs", "value", "fortunes"), filters=_PERIOD),
    ScreenSpec(
        "crew",
        "Crew",
        ("crew",),
        filters=(Field("Also those who have left", kind="tick", name="gone"),),
    ),
    ScreenSpec(
        "log",
        "Log",
        ("log", "tags"),
        filters=(
            *_PERIOD,
            _PART,
            _SEARCH,
            Field("Each part as it was laid down", kind="tick", name="detail"),
        ),
    ),
    ScreenSpec("search", "Search", ("log",), "book", (_SEARCH, *_PERIOD), under="fleet"),
    ScreenSpec("branches", "Plans", ("branches",)),
    ScreenSpec(
        "compare",
        "Compare",
        ("diff",),
        filters=(
            replace(_AT, label="This ship as of"),
            _OTHER,
            replace(_AT, label="That one as of", name="other_at"),
        ),
    ),
    ScreenSpec(
        "engage",
        "Hits a turn",
        ("engage",),
        filters=(replace(_OTHER, label="Against"),),
        under="compare",
    ),
    ScreenSpec("papers", "Papers", ("title", "inspect")),
    ScreenSpec(
        "rules",
        "Rules",
        ("figures",),
        "either",
        (
            Field("Find a figure", name="matching"),
            Field("Only house figures", kind="tick", name="house_only"),
        ),
        players=False,
    ),
)
SCREENS = {screen.name: screen for screen in _ALL}


TABS = {
    "Tonight": {"ship": "Tonight"},
    "Design": {"design": "Refit", "parts": "Parts", "price": "Price"},
    "Money": {"money": "Accounts", "crew": "Crew"},
    "Plans": {"branches": "All plans", "compare": "Compare"},
    "Log": {"log": "Log"},
    "Papers": {"papers": "Title and downloads", "rules": "House rules"},
}
"""A ship's tabs, and the pages of each."""
