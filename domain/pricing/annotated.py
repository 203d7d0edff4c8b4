"""A worksheet that keeps what a bill leaves out: exact amounts, factors and the figures read."""

from dataclasses import replace

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import AT_THE_YARD, Line, Standing
from keelbook.domain.frozen import Frozen
from keelbook.domain.packs import Origin, Pack, weakest
from keelbook.domain.pricing.working import Term
from keelbook.domain.worksheet import Worksheet


class Entry(Frozen):
    line: Line
    amount: Exact
    figures: tuple[str, ...]
    factor: Term | None = None
    """If it is a multiplier's line."""
    partial: bool = False
    """The multiplier spares some of the lines above it."""


class AnnotatedSheet(Worksheet):
    def __init__(self, pack: Pack, standing: Standing = AT_THE_YARD) -> None:
        super().__init__(pack, standing)
        self.entries: list[Entry] = []

    def fresh_figures(self) -> tuple[str, ...]:
        """Those read since the last line."""
        return tuple(self._reads[self._accounted :])

    def factor(self, value: Exact, name: str, meaning: str) -> Term:
        """A figure that has just been read."""
        return Term.factor(value, name, meaning, self.fresh_origin())

    def fresh_origin(self) -> Origin:
        return weakest(map(self.pack.origin, self.fresh_figures()))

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
        figures = self.fresh_figures()
        super().charge(part, label, amount, rule=rule, arithmetic=arithmetic, origin=origin)
        self.entries.append(Entry(self._lines[-1], amount, figures))

    def multiply(
        self,
        part: str,
        label: str,
        factor: Exact,
        *,
        rule: str,
        base: Exact | None = None,
        origin: Origin | None = None,
    ) -> None:
        # Beside its factor, `Tier: military` is `military` and `Fast (x 1.2)` is `fast`.
        name = label.partition(" (")[0].rpartition(": ")[2].lower()
        term, partial = self.factor(factor, name, rule), base not in (None, self.subtotal)
        super().multiply(part, label, factor, rule=rule, base=base, origin=origin)
        self.entries[-1] = replace(self.entries[-1], factor=term, partial=partial)
