"""The model of the bands pack."""

from fractions import Fraction

from keelbook.domain.packs import CommonFigures, Figures, Rows


class Size(Figures):
    cost: int
    minimum_crew: int
    maximum_crew: int
    hardpoints: int
    jump: int


class TechLevel(Figures):
    factor: Fraction
    qualities: int


class Standard(Figures):
    tl: int
    damage: int


class ArmourStep(Figures):
    value: int
    factor: Fraction


class Factors(Figures):
    first_mount: Fraction
    extra_mount: Fraction
    trait: Fraction
    quality: Fraction
    drawback: Fraction


class Gated(Figures):
    """A trait or quality, which needs a tech level."""

    min_tl: int
    attested_tl: int | None = None


class Quality(Gated):
    jump: int = 0


class Roll(Figures):
    drawback_on_count: int
    size: Rows[str]
    armour_steps: Rows[int]
    trait: Rows[str]
    drawback: Rows[str]
    name_column: Rows[str]
    tl: Rows[Rows[tuple[int, ...]]]
    quality: Rows[str]


class BandsFigures(CommonFigures):
    sizes: Rows[Size]
    tech_levels: Rows[TechLevel]
    standard: Standard
    armour: Rows[ArmourStep]
    damage: Rows[Fraction]
    factors: Factors
    traits: Rows[Gated]
    qualities: Rows[Quality]
    drawbacks: Rows[Figures]
    roll: Roll
    names: Rows[Rows[str]]
