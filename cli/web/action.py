"""A form, made from the signature of the `Book` method that it calls."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from keelbook.cli.web import choices
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    Visit,
    arguments,
    call,
    fields_of,
    parameters,
)
from keelbook.ledger import Book, PlayersBook
from keelbook.projections.sheet import Sheet

MONEY = "12,000 or 1.5M"
MOMENT = "Now, or a date"
LABEL = Field("What for", choices=choices.labels)
CATEGORY = Field("Category", "As last time", choices=choices.categories)

FIELDS: dict[str, Field | None] = {
    "amount": Field("Amount", MONEY),
    "at": Field("As of", MOMENT),
    "backdate": Field("It happened before the latest entry", kind="tick"),
    "category": CATEGORY,
    "date": Field("Date", "Today, or -3 or +2w"),
    "days": Field("Days in the yard", "By the rules", "whole", rare=True),
    "event": Field("Entry", kind="choice", choices=choices.entries),
    "label": LABEL,
    "name": Field("Name"),
    "note": Field("Note", "Why, for the log"),
    "owner": Field("Owner", choices=choices.owners),
    "place": Field("Port", rare=True),
    "prefer": Field(
        "If both changed a part",
        "Stop and tell me",
        "choice",
        choices.fixed(ours="Keep the ship's", theirs="Take the plan's"),
    ),
    "price": Field("Agreed price", "By the rules"),
    "rules": None,
    "salvaged": Field("The parts are salvage: pay for the labour alone", kind="tick", rare=True),
    "secret": Field("Keep it from the players", kind="tick"),
    "seed": Field("Dice seed", "At random", "whole", rare=True),
    # Its boxes are in the preview, under the rules that would be broken.
    "waive": Field("Waive", kind="picks"),
    "yard": Field("Yard", rare=True),
}


@dataclass(frozen=True)
class FormAction:
    method: str
    title: str
    verb: str
    back: str
    """The screen that it ends on."""
    about: str = ""
    wording: dict[str, Field | None] | None = None
    extra: tuple[Field, ...] = ()
    """Fields that are no parameter, for `shape` to use up."""
    shape: Callable[[Visit, Arguments], Arguments] = lambda _, given: given
    offered: Callable[[Sheet], bool] = lambda _: True
    address: str = ""
    template: str = "form.html"
    players: bool = False
    """The players may ask it for a quote."""
    slow: bool = False
    """It is previewed on request, and not as one types."""
    maintenance: bool = False
    """It works on the book's file, outside any batch, so it has no preview."""
    of_owner: bool = False
    """Its method takes an owner where it could take a ship."""
    asks: Callable[[Visit], Iterable[Field]] = lambda _: ()
    """Fields that depend on the book, which come first."""
    of_ship: bool = False
    """It is about a ship, though its method names that otherwise."""
    in_place: bool = False
    """It opens inside the page that offers it, and ends there."""
    perform: Callable[[Book, Arguments], Any] | None = None
    """For a form that is more than one call of its method."""

    @property
    def name(self) -> str:
        return self.address or self.method

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        made = [*fields_of(self.method, FIELDS | (self.wording or {})), *self.extra]
        if self.in_place:
            asides = {"date", "note", "backdate"} - (self.wording or {}).keys()
            made = [replace(each, rare=True) if each.name in asides else each for each in made]
        return tuple(
            sorted(
                made,
                key=lambda each: (
                    each.name != "owner" or not self.of_owner,
                    each.name in _SIGNATURE,
                ),
            )
        )

    def fields_for(self, visit: Visit) -> tuple[Field, ...]:
        """A player records nothing, and so has no use for a secret or a backdating."""
        unused = ("secret", "backdate") if isinstance(visit.book, PlayersBook) else ()
        return (*self.asks(visit), *(each for each in self.fields if each.name not in unused))

    @property
    def needs_ship(self) -> bool:
        ship = None if self.of_owner else parameters(self.method).get("ship")
        return self.of_ship or bool(ship and ship.default is ship.empty)

    @property
    def by_system(self) -> bool:
        return "system" in parameters(self.method) and not self.needs_ship

    def arguments(self, visit: Visit) -> Arguments:
        return self.shape(visit, arguments(self.method, self.fields_for(visit), visit))

    def run(self, book: Book, given: Arguments) -> Any:
        if self.perform:
            return self.perform(book, given)
        return call(book, self.method, given)


_SIGNATURE = ("date", "note", "backdate", "secret")


def named_as_the_ship(visit: Visit, given: Arguments) -> Arguments:
    """The ship is there already, and a system would ask for a new one."""
    return {name: given[name] for name in given.keys() - {"system"}} | {"name": visit.ship}
