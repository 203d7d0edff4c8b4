"""Every screen: the `Book` methods that it reads, whose answers its template has by their names."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from keelbook.cli.web import choices
from keelbook.cli.web.action import MOMENT
from keelbook.cli.web.fields import Field, Visit, arguments, call, parameters


@dataclass(frozen=True)
class ScreenSpec:
    name: str
    title: str
    reads: tuple[str, ...]
    of: Literal["ship", "book", "either"] = "ship"
    filters: tuple[Field, ...] = ()
    """Each goes to the methods that take it."""
    players: bool = True
    under: str = ""
    """The tab that it is reached from, if it has none of its own."""

    def answers(self, visit: Visit) -> dict[str, Any]:
        found = {}
        for method in self.reads:
            taken = [each for each in self.filters if each.name in parameters(method)]
            given = arguments(method, taken, visit)
            found[method] = call(visit.book, method, given)
        return found


_AT = Field("As of", MOMENT, name="at")
_PERIOD = (Field("From", "The start", name="since"), Field("To", "Today", name="until"))
_PART = Field("Part", name="part")
_OTHER = Field("Beside", kind="choice", choices=choices.designs, name="other")

_ALL = (
    ScreenSpec("fleet", "Fleet", ("fleet",), "book"),
    ScreenSpec("purse", "Purse", ("balance", "log"), "book", (_AT,)),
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
        (Field("Item", name="item_or_ship"), _PART),
        under="parts",
    ),
    ScreenSpec("book", "Book", ("verify",), "book", players=False),
    ScreenSpec("ship", "Tonight", ("show", "statement", "log")),
    ScreenSpec(
        "parts",
        "Parts",
        ("blame", "lives"),
        filters=(_AT, Field("Also parts that have left", kind="tick", name="gone")),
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
    ScreenSpec("log", "Log", ("log", "tags"), filters=(*_PERIOD, _PART)),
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
