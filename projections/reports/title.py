"""The chain of a ship's owners."""

from dataclasses import dataclass, replace

from keelbook.domain.events import service, yard
from keelbook.domain.events.owners import OwnerRenamed
from keelbook.domain.state.timeline import Branch, Moment
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables.history import History


@dataclass(frozen=True)
class Holding:
    owner: str | None
    kind: str
    """`built` or `bought used` for the first owner; then `sale`, `gift`, `capture` or `salvage`."""
    event: int
    date: str
    note: str
    previous: str | None = None
    price: int | None = None
    tier: str | None = None
    unstripped: bool = False
    stripped: tuple[PartChange, ...] = ()


def holdings(history: History, branch: Branch, moment: Moment) -> list[Holding]:
    chain: list[Holding] = []
    stripped: tuple[PartChange, ...] = ()
    for event, ship in history.story(branch, moment):
        holding = Holding(ship.owner, "built", event.number, event.date, event.note)
        match event:
            case yard.ShipLaidDown():
                chain.append(holding)
            case yard.Delivery():
                if isinstance(event, yard.ShipAcquired):
                    holding = replace(holding, kind="bought used", previous=event.seller or None)
                # The first owner's entry gains its price, unless the slip changed hands before.
                earlier = chain if len(chain) > 1 else []
                chain = [*earlier, replace(holding, price=event.credits, tier=ship.tier)]
            case service.ComponentsStripped():
                stripped = tuple(map(PartChange.of, event.changes))
            case service.OwnershipTransferred():
                deal = replace(holding, kind=event.kind, price=event.price or None, tier=event.tier)
                deal = replace(deal, unstripped=event.unstripped, stripped=stripped)
                chain.append(replace(deal, previous=chain[-1].owner))
                stripped = ()
            case OwnerRenamed():
                chain = [
                    replace(link, owner=event.of(link.owner), previous=event.of(link.previous))
                    for link in chain
                ]
    return chain
