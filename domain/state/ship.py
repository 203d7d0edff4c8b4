"""A ship at one moment of one branch."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from keelbook.domain.assessment import Standing
from keelbook.domain.parts.design import Change
from keelbook.domain.parts.lots import Things, craft_ship
from keelbook.domain.parts.wrecks import Wrecks
from keelbook.domain.state.cargo import Cargo
from keelbook.domain.state.loans import Loan
from keelbook.domain.state.moves import Move
from keelbook.domain.values.bills import OwnBill
from keelbook.domain.values.crew import Hand
from keelbook.domain.values.harm import DatedHarm
from keelbook.domain.values.names import label_key

Status = Literal["yard", "in service", "retired", "lost", "scrapped"]


class Untracked(NamedTuple):
    """What it takes to give the events of 1.0.0 their recorded outcome."""

    hit_whole: tuple[str, ...] = ()
    """The keys that they damaged as a whole, with no count of units."""
    items: Mapping[str, Things] = {}
    """The things in the store items that they made."""


class Ship(NamedTuple):
    """Plain values only, so that a snapshot is its JSON. No mapping is changed in place."""

    date: str = ""
    event: int = 0
    """The last event folded in."""
    moves: tuple[Move, ...] = ()
    """What the last event did to things."""

    id: int = 0
    name: str = ""
    system: str = ""
    pack: str = ""
    status: Status = "yard"

    design: Mapping[str, str] = {}
    changed_by: Mapping[str, int] = {}
    """For each key that a design has ever had, the event that last changed it."""
    waivers: Mapping[str, str] = {}
    """For each waived breach, how much of it was allowed."""
    things: Mapping[str, Things] = {}
    """From delivery on, what is aboard. But for its paper, the design is what these add up to."""
    wrecks: Wrecks = ()
    harms: tuple[DatedHarm, ...] = ()
    """What hits did through parts that are not yet repaired, and lately to the crew."""
    keepers: Mapping[str, str | None] = {}
    """For each store item that came from this ship, in whose store it was put."""
    untracked: Untracked = Untracked()

    delivered: str | None = None
    delivery: int | None = None
    """The event by which it entered service."""
    paid: int = 0
    house_figures: tuple[str, ...] = ()
    """The house figures that its yard work was charged and timed by."""
    points_spent: int | None = None
    stripped: tuple[Change, ...] = ()
    """What sales have stripped from it since it was first charged points."""
    ready: str | None = None
    yard: str = ""
    place: str = ""
    condition: str = ""
    age: int | None = None
    """Years old on the day of delivery."""

    owner: str | None = None
    bought_for: int = 0
    """What its present owner paid for it."""
    tier: str | None = None
    """Its owner's, if a transfer has named one."""
    caps: str | None = None
    """The tier that it was last stripped to, whose caps now bind it."""

    loans: tuple[Loan, ...] = ()
    """Those not settled or called in. Some may have run their term."""
    loans_signed: int = 0
    funded: bool = False
    """A lease, a grant or ship shares have met some of what was last paid for it."""
    ship_shares: int = 0
    stakes: Mapping[str, int] = {}
    former_stakes: tuple[str | None, Mapping[str, int]] = (None, {})
    """The last owner to part with it, and the stakes then, by which the proceeds can be shared."""
    crew: tuple[Hand, ...] = ()
    bills: tuple[OwnBill, ...] = ()
    cargo: Cargo = ()

    def reaching(self, date: str, event: int) -> "Ship":
        """As a later event finds it."""
        return self._replace(date=date, event=event, moves=())

    @property
    def holders(self) -> Mapping[str, int]:
        """Until stakes are recorded, any ship shares that went into it are its owner's stake."""
        own = {self.owner: self.ship_shares} if self.owner and self.ship_shares else {}
        return self.stakes or own

    def hand(self, name: str) -> Hand | None:
        return next((hand for hand in self.crew if label_key(hand.name) == label_key(name)), None)

    def bill(self, label: str) -> OwnBill | None:
        return next(
            (each for each in self.bills if label_key(each.label) == label_key(label)), None
        )

    @property
    def crafts(self) -> dict[int, str]:
        """The ships of the book that are aboard, and the design key that each is under."""
        return {
            craft: key for key, things in self.things.items() if (craft := craft_ship(things[0]))
        }

    @property
    def standing(self) -> Standing:
        harms = tuple(each.harm for each in self.harms if each.harm.part)
        return Standing(
            self.points_spent, self.caps, self.things, self.delivery, harms, self.stripped
        )


def described(status: Status) -> str:
    return "at the yard" if status == "yard" else status


def breach(rule: str, subject: str) -> str:
    return f"{rule}/{subject}"
