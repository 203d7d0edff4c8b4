"""The model of common.toml: the figures that every system has."""

from fractions import Fraction

from keelbook.domain.packs.figures import Figures, Rows


class GradedTerms(Figures):
    major: Fraction
    minor: Fraction
    major_removal: Fraction
    minor_removal: Fraction
    points: int


class TradeInTerms(Figures):
    new: Fraction
    old: Fraction
    points: int


class Classes(Figures):
    supplies: tuple[str, ...]
    paper: tuple[str, ...]
    major: tuple[str, ...]


class Retrofit(Figures):
    credits: Fraction
    points: int
    labour: Fraction
    terms: str
    graded: GradedTerms
    trade_in: TradeInTerms

    def points_on(self, terms: str) -> int:
        """The multiple of the yard's points that a retrofit takes under some terms."""
        gentler = self.graded if terms == "graded" else self.trade_in
        return self.points if terms == "steep" else gentler.points


class Repair(Figures):
    credits: Fraction
    free_part_percent: Fraction


class YardFigures(Figures):
    build_days: int
    refit_days_per_part: int
    repair_days_per_part: int


class Ownership(Figures):
    tiers: tuple[str, ...]


class Upkeep(Figures):
    maintenance_percent: Fraction


class Funding(Figures):
    price_percent: Fraction
    down_percent: Fraction
    monthly_divisor: Fraction
    months: int
    months_off_per_fifth_down: int
    income_percent: Fraction
    share_value: int
    settles_on_sale: bool


class ValueFigures(Figures):
    age: Rows[Fraction]
    condition: Rows[Fraction]


class OwnPart(Figures):
    size: Fraction
    cost: int


class CommonFigures(Figures):
    """A system's model extends this one."""

    retrofit: Retrofit
    classes: Classes
    repair: Repair
    yard: YardFigures
    ownership: Ownership
    restricted: Rows[str]
    upkeep: Upkeep
    funding: Rows[Funding]
    value: ValueFigures
    parts: Rows[OwnPart]
