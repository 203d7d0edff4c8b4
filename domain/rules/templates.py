"""The ships that come with each system, and how their printed figures compare."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from keelbook.domain.assessment import Assessment, Stat
from keelbook.domain.errors import Command, NotFound, did_you_mean, quoted
from keelbook.domain.packs import Pack
from keelbook.domain.parts import CraftRef, Design
from keelbook.domain.rules.planning import plan
from keelbook.domain.system import Draft, System
from keelbook.domain.values.documents import Document, parse_toml
from keelbook.domain.values.names import label_key, snake


@dataclass(frozen=True)
class Template:
    key: str
    name: str
    about: str
    design: Document
    printed: Mapping[str, Stat]
    aliases: tuple[str, ...]

    def answers_to(self, name: str) -> bool:
        return snake(label_key(name)) in map(snake, (self.key, self.name, *self.aliases))

    def is_like(self, other: "Template") -> bool:
        """The last word of a key says what kind of ship it is: a trader, a corvette."""
        return other.key.rpartition("_")[2] in snake(f"{self.key} {self.name}").split("_")

    def draft(self, system: System) -> Draft:
        return Draft(self.name, tuple(system.read_design(self.design)), printed=self.printed)


@cache
def templates(system: System) -> tuple[Template, ...]:
    file = system.folder / "templates.toml"
    if not file.exists():
        return ()
    return tuple(
        Template(
            key,
            entry["name"],
            entry["about"],
            entry["design"],
            {
                name: Fraction(value) if isinstance(value, Decimal) else value
                for name, value in entry.get("printed", {}).items()
            },
            tuple(entry.get("aliases", ())),
        )
        for key, entry in parse_toml(file.read_text(encoding="utf-8"), file.name).items()
    )


def find_template(system: System, name: str) -> Template:
    for template in templates(system):
        if template.answers_to(name):
            return template
    hint = did_you_mean(name, (template.key for template in templates(system)))
    raise NotFound(
        f"There is no {system.name} ship or template {quoted(name)}.",
        f"{hint} ",
        Command("templates"),
        " lists the built-in ones.",
    )


def templates_suit(system: System, pack: Pack) -> bool:
    """Whether the templates apply. They do not if a referee's game replaces the example."""
    return all(set(system.pack[table]) <= set(pack[table]) for table in system.pack.example)


def template_design(system: System, pack: Pack, name: str) -> Design:
    orders = find_template(system, name).draft(system).orders
    return plan(
        system, pack, {}, orders, find_craft=lambda n: built_in_craft(system, pack, n)
    ).design


def built_in_craft(system: System, pack: Pack, name: str) -> CraftRef:
    """A template to carry, or a craft given by its own size and price."""
    if name.count(":") >= 2:
        return CraftRef.parse(name)
    assessment = system.assess(pack, template_design(system, pack, name))
    return as_craft(system, find_template(system, name).key, assessment)


def as_craft(system: System, name: str, of: Assessment, event: int | None = None) -> CraftRef:
    return CraftRef(name, Fraction(system.craft_size(of)), of.price, event)


def figures(assessment: Assessment) -> dict[str, Stat]:
    """Everything computed that a source might also print."""
    computed: dict[str, Stat] = {"price": assessment.price, **assessment.stats}
    for name, budget in assessment.budgets.items():
        computed |= {f"{name}_used": budget.used, f"{name}_limit": budget.limit}
    return computed


def misprints(printed: Mapping[str, Stat], assessment: Assessment) -> dict[str, tuple[Stat, Stat]]:
    """Printed and computed, for each figure where they differ."""
    computed = figures(assessment)
    return {
        name: (value, computed[name])
        for name, value in printed.items()
        if name in computed and computed[name] != value
    }
