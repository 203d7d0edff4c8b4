"""The protocol of a rule system. History, refits, sales and exports are written once, over it."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from keelbook.domain.amounts import Exact, credits, grouped
from keelbook.domain.assessment import AT_THE_YARD, Assessment, Draft, Standing
from keelbook.domain.damage import DamageRules
from keelbook.domain.errors import Command, Refusal
from keelbook.domain.packs import CommonFigures, Origin, Pack
from keelbook.domain.packs.captions import Captions
from keelbook.domain.packs.pack import added_figures, completed
from keelbook.domain.parts import (
    LOST,
    Catalogue,
    Change,
    Choice,
    Design,
    Order,
    Part,
    Suite,
    Thing,
    design_tables,
    restrictions,
)
from keelbook.domain.parts.extras import extra_parts
from keelbook.domain.values.crew import ANY_POST, Post
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.documents import Document
from keelbook.domain.values.harm import Harm
from keelbook.domain.worksheet import Worksheet

if TYPE_CHECKING:
    from keelbook.domain.state.ship import Ship

__all__ = ["Attack", "Combatant", "Draft", "Engagement", "ListPrice", "System"]


class ListPrice(NamedTuple):
    """A system's own price for a change to a ship in service, before the refit terms."""

    credits: Exact
    points: int
    arithmetic: str = ""
    rule: str = ""


@dataclass(frozen=True)
class Combatant:
    name: str
    pack: Pack
    design: Design


@dataclass(frozen=True)
class Attack:
    """One kind of fire, in one situation, for one turn."""

    attacker: str
    defender: str
    weapons: str
    situation: str
    offence: int
    defence: int
    hits: int


@dataclass(frozen=True)
class Engagement:
    ratings: Mapping[str, Mapping[str, int]]
    """Each ship's ratings, by its name."""
    attacks: tuple[Attack, ...]
    house_figures: tuple[str, ...]


class System(ABC):
    """A system gives `parts` and `work_out`. It overrides the rest where its text has a rule.

    Its `pack.toml`, and any `templates.toml`, lie beside the module that defines it.
    """

    name: str
    title: str
    model: type[CommonFigures] = CommonFigures
    """The typed view of its pack."""
    damage_rules: DamageRules = DamageRules()
    space: str = ""
    """The unit in which a custom part's size is given."""
    formats: tuple[str, ...] = ()
    """The export formats that only this system has."""

    @abstractmethod
    def parts(self, pack: Pack, design: Design) -> Iterable[Part]:
        """What may be fitted, given the design's `hull` parts. With no design, everything."""

    @abstractmethod
    def work_out(self, sheet: Worksheet, design: Design) -> None:
        """Write down the bill, stats, budgets and violations, however unfinished the design."""

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def pack(self) -> Pack:
        """The figures that come with Keelbook."""
        return Pack.built_in(self.folder / "pack.toml")

    @cached_property
    def captions(self) -> Captions:
        """The labels and units of its stats."""
        return Captions(self.folder / "captions.toml")

    def stored_pack(self, text: str) -> Pack:
        """A pack from a book, with any figures that have been added since."""
        return _stored_pack(self, text)

    def extra_parts(self, pack: Pack) -> Iterable[Part]:
        """The pack's `[parts]`, and the custom part."""
        return extra_parts(pack, self.space)

    def catalogue(self, pack: Pack, design: Design) -> Catalogue:
        hull_parts = _catalogue(self, pack, ()).hull_parts
        return _catalogue(self, pack, tuple((k, design[k]) for k in hull_parts if k in design))

    def assess(self, pack: Pack, design: Design, standing: Standing = AT_THE_YARD) -> Assessment:
        past = (standing.points_spent, standing.tier, standing.delivery, standing.harms)
        things = tuple(standing.things.items())
        return _assessment(self, pack, tuple(design.items()), things, *past, standing.stripped)

    def expand(self, pack: Pack, order: Order) -> Sequence[Order]:
        """Spell out a shorthand order as plain ones."""
        return [order]

    def expand_removal(self, pack: Pack, order: Order) -> Sequence[Order]:
        return self.expand(pack, order)

    def check_pack(self, pack: Pack) -> None:
        """Raise `BadPack("KEY: cause")` for mistakes in house rules that a schema cannot find."""
        return

    def built_tier(self, pack: Pack, design: Design) -> str:
        """The tier whose caps the ship left the yard under."""
        return pack.common.ownership.tiers[-1]

    def strip(self, pack: Pack, design: Design, tier: str) -> Design:
        """The design as an owner of `tier` may hold it."""
        lesser = partial(self.lesser, pack, design)
        left = restrictions.strip(pack, design, tier, self.without, lesser)
        # Taking out a suite that is already destroyed would bring the standard one back.
        catalogue = self.catalogue(pack, design)
        lost = (key for key, value in design.items() if value == LOST)
        return {**left, **{key: LOST for key in lost if isinstance(catalogue.get(key), Suite)}}

    def lesser(self, pack: Pack, design: Design, key: str) -> Iterable[Design]:
        """What may replace a stripped part that the ship cannot do without, best first."""
        part = self.catalogue(pack, design)[key]
        if not (isinstance(part, Choice) and part.essential and design[key] in part.options):
            return ()
        worse = part.options[: part.options.index(design[key])]
        return ({} if option == part.default else {key: option} for option in reversed(worse))

    def paperwork(self, pack: Pack, design: Design, tier: str) -> Sequence[str]:
        """What an owner of `tier` lacks in law to hold the ship, beyond its parts."""
        return ()

    def without(self, key: str, value: str, banned: frozenset[str]) -> str | None:
        """What is left of a part once the banned options in it are out: by default, nothing."""
        return None

    def condition(self, pack: Pack, words: str) -> Sequence[Order]:
        """The orders that record a used ship's condition, where the system prices it."""
        return ()

    def structure(self, pack: Pack, design: Design) -> Mapping[str, int]:
        """The number of units in each part of the structure that can be hit, as hull points."""
        return self.damage_rules.points(pack, design)

    def craft_size(self, assessment: Assessment) -> Exact:
        """A ship's size as a carried craft. By default, all the space in its hull."""
        return assessment.budgets[self.space].limit

    def marks(self, pack: Pack, design: Design) -> Mapping[str, str]:
        """What a part made for this ship remembers of it, such as the builder."""
        return {}

    def check_fit(self, pack: Pack, design: Design, key: str, thing: Thing) -> None:
        """Refuse a thing from a store whose `marks` do not suit this ship."""
        return

    def list_price(
        self, sheet: Worksheet, design: Design, change: Change
    ) -> ListPrice | tuple[Exact, int] | None:
        """The yard's credits and points for a change to a ship in service.

        By default, `None`: they are what it adds to the ship's price, and nothing for a record.
        """
        return None

    def refit_days(self, sheet: Worksheet, design: Design, changes: Sequence[Change]) -> int:
        return sheet.common.yard.refit_days_per_part * len(changes)

    def upkeep(self, sheet: Worksheet, design: Design, assessment: Assessment) -> None:
        """Charge a month's running costs."""
        percent = sheet.common.upkeep.maintenance_percent
        sheet.charge(
            "",
            "Maintenance",
            assessment.price * percent / 100 / 12,
            rule="Maintenance is a yearly share of the price",
            arithmetic=f"{credits(assessment.price)} x {grouped(percent)}% / 12",
        )

    def crewed_upkeep(
        self, sheet: Worksheet, design: Design, assessment: Assessment, taken: Mapping[str, int]
    ) -> None:
        """`upkeep`, less the rule's wages for the places in `posts` that hired hands have taken."""
        self.upkeep(sheet, design, assessment)

    def posts(self, pack: Pack, design: Design, assessment: Assessment) -> Sequence[Post]:
        """The crew posts that the rules require. By default, the sheet's number of hands."""
        hands = assessment.stats.get("minimum_crew", assessment.stats.get("crew", 0))
        return [Post(ANY_POST, int(hands))] if hands and not isinstance(hands, str) else []

    def full_posts(self, pack: Pack, design: Design, assessment: Assessment) -> Sequence[Post]:
        """`posts`, with those that the rules allow for and do not require."""
        return self.posts(pack, design, assessment)

    def review_quarters(
        self, sheet: Worksheet, design: Design, assessment: Assessment, heads: int
    ) -> None:
        """Write again the stats and warnings that would differ with a crew of `heads`."""
        sheet.stat("crew", heads)

    def wage(self, pack: Pack, post: str) -> Exact:
        """The rule's monthly salary for a post, required or not."""
        return 0

    def wage_origin(self, pack: Pack, post: str) -> Origin:
        return "house"

    def cargo_tons(self, assessment: Assessment) -> Exact | None:
        """What the hold takes, by the stats `cargo_tons` and its kin. `None` sets no limit."""
        stats = {name: n for name, n in assessment.stats.items() if not isinstance(n, str)}
        if (tons := stats.get("usable_cargo_tons", stats.get("cargo_tons"))) is None:
            return None
        return max(tons, 0) + stats.get("hidden_cargo_tons", 0)

    def read_design(self, table: Document) -> list[Order]:
        """The orders that build a design file's `[design]` table."""
        return design_tables.read(table)

    def write_design(self, pack: Pack, design: Design) -> Document:
        return design_tables.write(self.catalogue(pack, design), design)

    def design_schema(self) -> Document:
        """The JSON Schema of the `[design]` table."""
        return design_tables.schema(self.catalogue(self.pack, {}))

    def export(self, format: str, ship: "Ship", pack: Pack, date: str) -> str:
        """The ship in one of `formats`, with its damage and debts as of `date`."""
        raise Refusal(f"{self.name} ships cannot be exported as {format}.")

    def read_foreign(self, document: Document) -> Draft | None:
        """The ship in another program's JSON file, or `None` if the file is not for this system."""
        return None

    def read_descriptions(self, pack: Pack, text: str) -> Sequence[Draft]:
        """The ships that a text describes in this system's prose, if it has such a form."""
        return ()

    def roll(self, pack: Pack, dice: Dice) -> Draft:
        raise Refusal(f"{self.name} has no tables to roll on.", "Try ", Command("templates"), ".")

    def roll_of_size(self, pack: Pack, dice: Dice, size: str) -> Draft:
        """As `roll`, with the size as the user typed it in the place of a rolled one."""
        raise Refusal(
            f"{self.name} has no tables to roll a ship of a given size on.",
            "Try ",
            Command("templates"),
            ".",
        )

    def engage(self, first: Combatant, second: Combatant) -> Engagement:
        raise Refusal(
            f"{self.name} has no combat ratings.", "Try ", Command("diff"), " to compare ships."
        )


# Each refit is priced from the design that the last one left, and a command assesses it again.
@lru_cache(maxsize=128)
def _assessment(
    system: System,
    pack: Pack,
    design: tuple[tuple[str, str], ...],
    things: tuple[tuple[str, tuple[Thing, ...]], ...],
    points_spent: int | None,
    tier: str | None,
    delivery: int | None,
    harms: tuple[Harm, ...],
    stripped: tuple[Change, ...],
) -> Assessment:
    sheet = Worksheet(pack, Standing(points_spent, tier, dict(things), delivery, harms, stripped))
    system.work_out(sheet, dict(design))
    return sheet.assessment()


@lru_cache(maxsize=256)
def _catalogue(system: System, pack: Pack, hull: tuple[tuple[str, str], ...]) -> Catalogue:
    parts = (*system.parts(pack, dict(hull)), *system.extra_parts(pack))
    return Catalogue(system.name, (_classed(part, pack) for part in parts))


@lru_cache(maxsize=32)
def _stored_pack(system: System, text: str) -> Pack:
    return completed(Pack.parse(text), added_figures(system.folder))


def _classed(part: Part, pack: Pack) -> Part:
    classes = pack.common.classes
    settled = part.role == "hull" and not part.required
    if part.role == "record" or settled or part.name in classes.paper:
        return replace(part, nature="paper", storable=False)
    if part.name in classes.supplies:
        return replace(part, nature="supplies")
    return replace(part, major=True) if part.name in classes.major else part
