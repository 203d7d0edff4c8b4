"""What battle does, and what it uses up. An illegal result stops none of it."""

from collections.abc import Sequence

from keelbook.domain.errors import Command, Refusal, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.service import Hit, PartsDamaged, PartsDestroyed, SuppliesUsed
from keelbook.domain.parts import Count
from keelbook.domain.parts.pieces import COUNTED
from keelbook.domain.things import lots
from keelbook.domain.things.lots import Things
from keelbook.domain.verbs import naming, refitting
from keelbook.domain.vessel import Vessel


def damage(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    """Sound units are hit first. A thing that is hit again has one hit more."""
    vessel.must_be("in service", "retired", to="damage")
    event = PartsDamaged(hits=())
    for text in parts:
        so_far = vessel.after(event)
        for key, (among, pieces) in naming.meant(so_far, naming.named(vessel, text)).items():
            things = so_far.chosen(key, among, pieces, lots.sound_first)
            _no_ship_of_the_book(key, things, "Record the damage on that ship.")
            units = pieces.get(COUNTED)
            hit = Hit(key=key, units=int(units) if units and not units % 1 else None)
            runs = refitting.runs({key: things})
            event = PartsDamaged(hits=(*event.hits, hit), things=event.things + runs)
    return [event]


def destroy(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="destroy parts of")
    for text in parts:
        if part := vessel.catalogue.get(naming.named(vessel, text).part):
            naming.must_be_a_thing(part)
        if part is None or part.fixed:
            naming.meant(vessel, naming.named(vessel, text))
            raise Refusal(
                f"{quoted(text)} cannot be shot away.",
                "Use ",
                Command("damage"),
                ", or ",
                Command("lose"),
                " for the whole ship.",
            )
    changes = vessel.plan(removals=parts, destroying=True).changes
    lost = refitting.leaving(vessel, changes, rank=lots.damaged_first)
    for key, things in lost.items():
        _no_ship_of_the_book(key, things, "Take it out, and record that ship as lost.")
    wrecks = tuple(refitting.loose(vessel, key, things) for key, things in lost.items())
    return [PartsDestroyed(changes=changes, things=refitting.runs(lost), wrecks=wrecks)]


def use(vessel: Vessel, parts: Sequence[str]) -> list[ShipEvent]:
    vessel.must_be("in service", "retired", to="use supplies of")
    for order in (naming.named(vessel, text) for text in parts):
        if not _is_spent(vessel, order.part):
            spent = ", ".join(key for key in vessel.ship.things if _is_spent(vessel, key))
            cause = f"{order.part} is no supply that can be used up."
            raise Refusal(cause, f"Supplies aboard: {spent or 'none'}.")
        naming.meant(vessel, order)
    changes = vessel.plan(removals=parts).changes
    spent_things = refitting.leaving(vessel, changes, rank=lots.sound_first)
    return [SuppliesUsed(changes=changes, things=refitting.runs(spent_things))]


def _is_spent(vessel: Vessel, key: str) -> bool:
    part = vessel.catalogue.get(key)
    return isinstance(part, Count) and part.nature == "supplies"


def _no_ship_of_the_book(key: str, things: Things, remedy: str) -> None:
    if any(map(lots.craft_ship, things)):
        raise Refusal(f"{key} is a ship of the book, with a story of its own.", remedy)
