"""Events in the life of a ship in service."""

from decimal import Decimal
from typing import Literal, Self

from keelbook.domain.assessment import Line
from keelbook.domain.events.base import Alteration, Charged, Model, Owned, Priced, ShipEvent
from keelbook.domain.events.renumbering import BookPosition, EventNumber, NumberedText, ThingMark
from keelbook.domain.parts import Thing
from keelbook.domain.parts.design import ONE, numeral
from keelbook.domain.pricing import Work
from keelbook.domain.values.harm import Harm


class Run(Model):
    """A `Thing`, and the design key that it is under. One just found has no lot yet."""

    key: str = ""
    lot: NumberedText = ""
    first: Decimal = Decimal()
    units: Decimal = ONE
    kind: str = ""
    hits: int = 0
    marks: tuple[ThingMark, ...] = ()

    @classmethod
    def of(cls, thing: Thing, key: str = "") -> Self:
        first, units = Decimal(numeral(thing.first)), Decimal(numeral(thing.units))
        return cls(
            key=key,
            lot=thing.lot,
            first=first,
            units=units,
            kind=thing.kind,
            hits=thing.hits,
            marks=thing.marks,
        )

    @property
    def thing(self) -> Thing:
        return Thing(self.lot, self.first, self.units, self.kind, hits=self.hits, marks=self.marks)


class HandlesThings(ShipEvent):
    """An event that does something to particular things."""

    version = 2

    things: tuple[Run, ...] = ()
    """Those that it hits or takes out. If the past changes and one is gone, a like one serves."""
    untracked: bool = False
    """Written before things had ids, so the fold works out which were meant."""


TransferKind = Literal["sale", "gift", "capture", "salvage"]
TRANSFER_KINDS: tuple[TransferKind, ...] = ("sale", "gift", "capture", "salvage")


class LoosePart(Model):
    """A part off the ship. `part=value` would fit it again: `stateroom=+2`, `jump_drive=A`."""

    part: str
    value: str
    damaged: bool = False
    key: str = ""
    """Where it was aboard."""


class Supply(Model):
    """A design key filled with the owner's own part: a store's item, or else one found."""

    key: str
    item: NumberedText | None = None
    damaged: bool = False
    things: tuple[Run, ...] = ()
    found: tuple[NumberedText, ...] = ()
    """In a merge, the lots that stood for found parts on the plan. Each can be fitted once."""


class Share(Model):
    """What one kind of work on one key comes to by the rules, multipliers and all."""

    key: str
    work: Work
    credits: int


class RemovesParts(Alteration, HandlesThings, Owned):
    """An alteration that may leave parts in a store."""

    version = 3

    stored: tuple[LoosePart, ...] = ()
    keeper: str | None = None
    """Whose store, if not that of the ship's owner at the time."""


class Refit(RemovesParts, Charged):
    yard_credits: int = 0
    """What the same purchases would have cost on day one."""
    supplied: tuple[Supply, ...] = ()
    restored: tuple[LoosePart, ...] = ()
    """The destroyed parts that this work puts back."""
    shares: tuple[Share, ...] = ()
    traded: tuple[str, ...] = ()
    """The keys whose old parts the yard took in part exchange."""


class RetrofitApplied(Refit):
    sold_for: int | None = None

    @property
    def payments(self) -> tuple[Line, ...]:
        if self.sold_for is None:
            return self.lines
        sale = Line("Parts sold", -self.sold_for, "", "as agreed", "The price fetched", "agreed")
        return (*self.lines, sale)

    def repriced(self, price: int) -> Self | None:
        if self.sold_for is None:
            return super().repriced(price)
        return self.replace(sold_for=price)


class BranchMerged(Refit):
    source: EventNumber
    source_name: str
    head: BookPosition
    """The book's position when the branch was read: the base of its next merge."""
    at_yard: bool = False
    planned: tuple[tuple[str, NumberedText], ...] = ()
    """For each key that gains a numbered part, the lot that stood for it on the branch."""

    def repriced(self, price: int) -> Self | None:
        return None if self.at_yard else super().repriced(price)


class RepairMade(Refit):
    mended: tuple[str, ...] = ()
    mended_things: tuple[Run, ...] = ()
    """Each with the hits that are mended."""
    hits: int | None = None
    """How many were to be mended on each part, if not all."""
    hits_left: tuple[Run, ...] = ()
    """Those of the mended things that stay damaged, each with the hits that it keeps."""
    every_hit: bool = False
    """Earlier releases also mended any hit on them that was backdated or secret."""

    @property
    def is_overhaul(self) -> bool:
        """Time in the yard, with no part mended or changed."""
        return not (self.mended or self.changes)


class Hit(Model):
    key: str
    units: int | None = None
    """How many of a counted part. `None` is the whole of it."""


class PartsDamaged(HandlesThings):
    hits: tuple[Hit, ...]
    fatal: bool = False
    """The same command records the loss of the ship."""


class HarmDone(ShipEvent):
    """What the hits of the same command did to fuel, cargo and crew, in order."""

    harms: tuple[Harm, ...]


class PartsDestroyed(Alteration, HandlesThings):
    wrecks: tuple[LoosePart, ...] = ()


class SuppliesUsed(Alteration, HandlesThings):
    version = 1


class SparesStored(Priced, Owned):
    """Parts for this ship, bought or found, and put straight into its owner's store."""

    stored: tuple[LoosePart, ...]
    lines: tuple[Line, ...] = ()
    """The yard price of each, by which `price` is shared among them."""
    salvaged: bool = False


class ComponentsStripped(RemovesParts):
    tier: str


class OwnershipTransferred(Priced, Owned):
    owner: str
    kind: TransferKind = "sale"
    tier: str | None = None
    caps: str | None = None
    """The tier whose caps bind the ship from now on, if not the one it was built to."""
    unstripped: bool = False
    with_loan: bool = False
    arrears: int = 0
    """The bills that a ship ran up with no owner, which its first owner takes on."""
    crew_leaves: bool = False
    changes_hands: bool = False
    """It did when it was written, even if the two owners have since been joined."""


class ShipRenamed(ShipEvent):
    name: str


class ShipRetired(ShipEvent):
    pass


class ShipRecommissioned(ShipEvent):
    pass


class ShipLost(ShipEvent):
    pass


class ShipScrapped(Priced, Owned):
    pass


class NoteRecorded(ShipEvent):
    pass


STORED = (
    RetrofitApplied,
    BranchMerged,
    RepairMade,
    PartsDamaged,
    HarmDone,
    PartsDestroyed,
    SuppliesUsed,
    SparesStored,
    ComponentsStripped,
    OwnershipTransferred,
    ShipRenamed,
    ShipRetired,
    ShipRecommissioned,
    ShipLost,
    ShipScrapped,
    NoteRecorded,
)
