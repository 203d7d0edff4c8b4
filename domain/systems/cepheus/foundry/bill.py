"""A design's bill with the tons of each line, as Foundry's components have them."""

from dataclasses import dataclass
from fractions import Fraction

from keelbook.domain.amounts import Exact
from keelbook.domain.packs import Origin, Pack
from keelbook.domain.worksheet import Worksheet


@dataclass
class Charge:
    part: str
    label: str
    cost: Fraction
    tons: Fraction = Fraction(0)


class Itemised(Worksheet):
    """The rules take a part's tons straight after they charge for it."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self.charges: list[Charge] = []

    def charge(
        self,
        part: str,
        label: str,
        amount: Exact,
        *,
        rule: str,
        arithmetic: str = "",
        origin: Origin = "stated",
    ) -> None:
        super().charge(part, label, amount, rule=rule, arithmetic=arithmetic, origin=origin)
        # What nobody fits, such as the bridge, comes with the hull.
        self.charges.append(Charge(part or "hull_tons", label, Fraction(amount)))

    def use(self, budget: str, amount: Exact) -> None:
        super().use(budget, amount)
        self.charges[-1].tons += amount
