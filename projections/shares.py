"""What each part takes of a ship's main budget, and what kind of thing it is."""

from collections.abc import Iterable, Iterator

from keelbook.domain.amounts import as_decimal
from keelbook.domain.parts import Catalogue, Part
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import ABSENT, spoken
from keelbook.domain.values.names import snake
from keelbook.projections.sheet import Fitted, Share

# A game's own parts have no role, so the words in a part's name place it. The first match counts.
_WORDS = {
    "hangar": "hangar hangars craft launch shuttle boat pinnace cutter drones pod vehicle raft atv",
    "command": "bridge cockpit control controls helm computer ai mind command sensor sensors"
    " electronics avionics comms rangefinder radar",
    "spent": "refits",
    "fuel": "fuel tank tanks",
    "hold": "cargo hold bin",
    "quarters": "stateroom berth berths cabin cabins quarters barracks bunk lounge luxury troop",
    "armour": "armour armor plating",
    "weapon": "gun cannon laser turret torpedo coilgun railgun",
    "drive": "drive engine engines thruster booster propeller reactor dynamo generator power plant",
}
_KINDS = {kind: frozenset(words.split()) for kind, words in _WORDS.items()}


def shares(vessel: Vessel, catalogue: Catalogue, parts: Iterable[Fitted]) -> Iterator[Share]:
    """Everything aboard, those things that take nothing included. Paperwork is left out."""
    assessment = vessel.assessment
    budget = next(iter(assessment.budgets), "")
    taken = dict(assessment.shares.get(budget, {}))
    for fitted in parts:
        part, size = catalogue.get(fitted.part), taken.pop(fitted.part, 0)
        aboard = part and part.nature != "paper" and part.role != "hull"
        if size > 0 or (aboard and fitted.value not in ABSENT):
            kind = _kind(part, f"{fitted.part} {fitted.said}")
            if part and part.name in vessel.system.captions.not_weapons:
                kind = "fitting"
            yield Share(fitted.part, fitted.said, kind, as_decimal(max(size, 0)))
    if budget == "tons":
        tons = assessment.budgets[budget]
        # In some games the hold is whatever the parts leave.
        if assessment.stats.get("cargo_tons") == tons.limit - tons.used:
            taken["hold"] = tons.limit - tons.used
    ship = vessel.ship
    structure = vessel.system.structure(vessel.pack, ship.design) if ship.delivered else {}
    built_in = {*ship.things, *structure} - ship.design.keys()
    for name, size in taken.items():
        if size > 0:
            key = snake(name) if snake(name) in built_in else ""
            yield Share(key, spoken(name), _kind(None, name), as_decimal(size))


def _kind(part: Part | None, name: str) -> str:
    if part and part.role in ("drive", "weapon", "armour"):
        return part.role
    if part and part.nature == "supplies":
        return "supplies"
    words = snake(name.replace("#", " ")).split("_")
    return next((kind for kind, known in _KINDS.items() if not known.isdisjoint(words)), "fitting")
