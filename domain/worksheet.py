"""Where a rule system writes its working, and from which the assessment is totted up."""

from fractions import Fraction
from typing import TypeVar

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, credits, grouped, nearest
from keelbook.domain.assessment import (
    AT_THE_YARD,
    Assessment,
    Budget,
    ExactLine,
    Line,
    Standing,
    Stat,
    Violation,
)
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import CommonFigures, Figures, Origin, Pack, weakest
from keelbook.domain.parts import Extra

F = TypeVar("F", bound=Figures)


class Worksheet:
    """Rules read their figures through `read`, so that each result knows what it rests on.

    A bill line takes its origin from the figures read since the last line, stat or budget entry.
    So read a line's figures just before charging it, and make checks after the bill.
    """

    def __init__(self, pack: Pack, standing: Standing = AT_THE_YARD) -> None:
        self.pack = pack
        self.standing = standing
        self._whole_credits, self._other_credits = 0, Fraction(0)
        self.build_days: int | None = None
        self._reads: list[str] = []
        self._accounted = 0
        self.figures = pack.root.recording(self._reads)
        self.common = self.read(CommonFigures)
        self._entries: list[ExactLine] = []
        self._stats: dict[str, Stat] = {}
        self._used: dict[str, Exact] = {}
        self._shares: dict[str, dict[str, Exact]] = {}
        self._limits: dict[str, Exact] = {}
        self._points: int | None = None
        self._violations: list[Violation] = []
        self._warnings: list[str] = []
        self._findings: list[str] = []
        self._remarks: list[str] = []
        self._rulings: list[str] = []
        self._own_figures: list[str] = []

    @property
    def subtotal(self) -> Fraction:
        return self._other_credits + self._whole_credits

    def read(self, model: type[F]) -> F:
        return model(self.figures)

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
        """Add a line. `origin` is for a figure that the pack did not supply."""
        figures = self._take_reads()
        origin = weakest([origin, *map(self.pack.origin, figures)])
        # Most lines are whole, and fractions are slow to add.
        if amount.denominator == 1:
            self._whole_credits += amount.numerator
        else:
            self._other_credits += amount
        line = Line(label, nearest(amount), part, arithmetic, rule, origin)
        self._entries.append(ExactLine(line, amount, figures))

    def charge_as_is(self, line: Line) -> None:
        """Add a line that rests on no figure of the pack."""
        self._take_reads()
        self._whole_credits += line.amount
        self._entries.append(ExactLine(line, line.amount, []))

    def charge_extra(self, extra: Extra) -> None:
        """Add a custom or house part's line. Its size is the system's to count."""
        self._take_reads()
        if extra.origin == "house":
            self._own_figures.append(extra.key if "#" in extra.key else f"parts.{extra.key}")
        self.charge(
            extra.key,
            extra.label,
            extra.cost,
            rule="The table's own part",
            arithmetic=extra.arithmetic,
            origin=extra.origin,
        )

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
        """Add the credits by which `factor` changes `base`, by default everything so far.

        `origin` is that of the base, by default the weakest so far. A label such as
        `Tier: military` names the factor in the arithmetic.
        """
        partial = base is not None and base != self.subtotal
        base = self.subtotal if base is None else base
        before, why = credits(nearest(base)), label.partition(": ")[2]
        arithmetic = f"{before} x {grouped(factor)}{f' ({why})' if why else ''} - {before}"
        # A multiple of a house figure is one too.
        origin = origin or weakest(e.line.origin for e in self._entries if e.line.amount)
        amount = base * (factor - 1)
        self.charge(part, label, amount, rule=rule, arithmetic=arithmetic, origin=origin)
        self._entries[-1] = self._entries[-1]._replace(factor=factor, partial=partial)

    def stat(self, name: str, value: Stat) -> None:
        self._take_reads()
        self._stats[name] = value

    def limit(self, budget: str, amount: Exact) -> None:
        self._take_reads()
        self._limits[budget] = amount

    def use(self, budget: str, amount: Exact, part: str = "") -> None:
        """`part` is the design key that takes it, or a name for what is no part, as a bridge."""
        self._take_reads()
        self._used[budget] = self.used(budget) + amount
        if part:
            shares = self._shares.setdefault(budget, {})
            shares[part] = shares.get(part, 0) + amount

    def used(self, budget: str) -> Exact:
        return self._used.get(budget, 0)

    def spend_points(self, yard_points: int, limit: int, returned: int = 0) -> int:
        """Fill the points budget, and return how many count against it, less those `returned`."""
        self._points = yard_points
        spent = yard_points if self.standing.points_spent is None else self.standing.points_spent
        spent = max(spent - returned, 0)
        self.limit("points", limit)
        self.use("points", yard_points - self.used("points"))
        self.use("points", spent - yard_points, "spent_on_refits")
        return spent

    def violate(self, rule: str, message: str, *, excess: Exact = 1, subject: str = "") -> None:
        self._violations.append(Violation(rule, message, excess, subject))

    def warn(self, message: str) -> None:
        self._warnings.append(message)

    def find(self, message: str) -> None:
        self._findings.append(message)

    def remark(self, message: str) -> None:
        self._remarks.append(message)

    def ruling(self, message: str) -> None:
        """A remark on what the rules say or how they were read. A screen gives it on request."""
        self.remark(message)
        self._rulings.append(message)

    def bill(self) -> tuple[Line, ...]:
        """The lines, with one more for rounding if they need it to sum to the whole credit."""
        if abs(subtotal := self.subtotal) > limits.PRICE:
            raise BadValue(f"That would cost over {credits(limits.PRICE)}, the limit.", "Use less.")
        lines = tuple(entry.line for entry in self._entries)
        gap = nearest(subtotal) - sum(line.amount for line in lines)
        rounding = Line("Rounding", gap, rule="Totals are in whole credits", origin="derived")
        return (*lines, rounding) if gap else lines

    def origin(self) -> Origin:
        """The weakest origin of all the figures read."""
        return weakest(map(self.pack.origin, self._reads))

    def fresh_figures(self) -> tuple[str, ...]:
        """The paths of the figures read since the last line."""
        return tuple(self._reads[self._accounted :])

    def fresh_origin(self) -> Origin:
        return weakest(map(self.pack.origin, self.fresh_figures()))

    def house_figures(self) -> tuple[str, ...]:
        read = {path for path in set(self._reads) if self.pack.origin(path) == "house"}
        return (*sorted(read), *self._own_figures)

    def assessment(self) -> Assessment:
        subtotal = self.subtotal
        return Assessment(
            lines=self.bill(),
            price=nearest(subtotal),
            exact_price=subtotal,
            points=self._points,
            stats=self._stats,
            budgets={name: Budget(self.used(name), most) for name, most in self._limits.items()},
            shares=self._shares,
            violations=tuple(self._violations),
            warnings=tuple(self._warnings),
            findings=tuple(self._findings),
            remarks=tuple(self._remarks),
            rulings=tuple(self._rulings),
            build_days=self.build_days,
            house_figures=self.house_figures(),
            entries=tuple(self._entries),
        )

    def _take_reads(self) -> list[str]:
        fresh, self._accounted = self._reads[self._accounted :], len(self._reads)
        return fresh
