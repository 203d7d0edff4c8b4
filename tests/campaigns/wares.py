"""The parts that campaigns deal in, with their list prices, on hulls with room for them all.

A part's value is a sorted list of kinds, one for each unit: `["", ""]` is two staterooms, `["F"]`
a drive, and `["+sandcaster", "triple"]` a turret with one weapon.
"""

import re
from dataclasses import dataclass, field


def is_body(kind):
    return bool(kind) and not kind.startswith("+")


def body_of(kinds):
    return next(filter(is_body, kinds), None)


def weapons_in(kinds):
    return [kind[1:] for kind in kinds if kind.startswith("+")]


@dataclass(frozen=True)
class Ware:
    name: str
    prices: dict
    """By kind. `None` where it depends on the rest of the ship."""
    barred: tuple = ()
    """The kinds that a civilian may not own."""
    supplies: bool = False
    major: bool = False
    storable: bool = True

    def order(self, kinds, key=None):
        return f"{key or self.name}={self.spell(kinds)}"

    def spell(self, kinds):
        return kinds[0]

    def read(self, value):
        return [] if value in (None, "no") else [str(value)]

    def pick(self, dice):
        return [dice.choice(list(filter(is_body, self.prices)))]


class Counted(Ware):
    def spell(self, kinds):
        return str(len(kinds))

    def read(self, value):
        return [""] * int(value or 0)

    def pick(self, dice):
        return [""] * dice.randint(1, 4)


class Single(Ware):
    """A ship has one or none."""


@dataclass(frozen=True)
class Numbered(Ware):
    one_job: bool = True
    """Any new one makes good the loss of another."""
    places: dict = field(default_factory=dict)
    """How many weapons each body holds."""

    def room(self, kinds, weapon):
        return self.places.get(body_of(kinds), 0) - len(weapons_in(kinds))

    @property
    def weapons(self):
        return [kind for kind in self.prices if not is_body(kind)]

    def pick(self, dice):
        kinds = super().pick(dice)
        for weapon in dice.choices(self.weapons, k=3) if self.places else ():
            kinds += [weapon] * (self.room(kinds, weapon) > 0 and dice.random() < 0.7)
        return sorted(kinds)


class CepheusTurret(Numbered):
    def spell(self, kinds):
        return f"{body_of(kinds)}:{','.join(weapons_in(kinds))}".rstrip(":")

    def read(self, value):
        mount, *weapons = re.split("[:,]", value) if value else [None]
        return sorted([mount, *(f"+{name}" for name in weapons)]) if value else []


class ModularTurret(Numbered):
    def room(self, kinds, weapon):
        return super().room(kinds, weapon) if set(kinds) <= {self.name, weapon} else 0

    def spell(self, kinds):
        return "+".join([*weapons_in(kinds), "empty", "empty", "empty"][:3])

    def read(self, value):
        load = (value.split("+") * 3)[:3] if value else []
        return sorted([self.name] * bool(value) + [f"+{w}" for w in load if w != "empty"])


class Battery(Numbered):
    def room(self, kinds, weapon):
        return 10 - len(weapons_in(kinds)) if weapon[1:] == body_of(kinds) else 0

    def spell(self, kinds):
        return f"{body_of(kinds)}:{len(weapons_in(kinds)) or 'empty'}"

    def read(self, value):
        weapon, count, *_ = (value or ":0").replace("empty", "0").split(":")
        return [f"+{weapon}"] * int(count) + [weapon] * bool(value)

    def pick(self, dice):
        return self.read(f"{dice.choice(list(self.places))}:{dice.randint(1, 3)}")


@dataclass(frozen=True)
class Yard:
    hull: str
    wares: tuple
    percent_down: int = 0
    """On a mortgage."""

    def __getitem__(self, key):
        return self.get(key)

    def get(self, key):
        return next((ware for ware in self.wares if ware.name == key.partition("#")[0]), None)


CUSTOM = Numbered("custom", {"Shrine:0:1000": 1_000, "Galley:0:3000": 3_000}, one_job=False)
EVERY = ("",)

YARDS = {
    "points": Yard(
        "scale=7 tier=military hardpoints=10 module_slots=40 cargo=6 workshop=3 jamming_suite",
        (
            Counted("workshop", {"": 12_000}),
            Counted("jamming_suite", {"": 80_000}, barred=EVERY),
            Counted("cargo", {"": None}, storable=False),
            Single("screen", {"light": 15_000, "heavy": 60_000}),
            CUSTOM,
        ),
    ),
    "cepheus": Yard(
        "hull_tons=1000 jump_drive=E manoeuvre_drive=E power_plant=H fuel_tons=300 stateroom=30"
        " computer=3 low_berth=6 nuclear_missile=6 turret=triple:particle_beam,sandcaster"
        " turret=single:sandcaster",
        (
            Counted("low_berth", {"": 50_000}),
            Counted("nuclear_missile", {"": 3_750}, barred=EVERY, supplies=True),
            Single("jump_drive", {"E": 50_000_000, "F": 60_000_000}, major=True),
            CepheusTurret(
                "turret",
                {
                    "single": 200_000,
                    "triple": 1_000_000,
                    "+sandcaster": 250_000,
                    "+particle_beam": 4_000_000,
                },
                barred=("+particle_beam",),
                places={"single": 1, "triple": 3},
            ),
            CUSTOM,
        ),
    ),
    "modular": Yard(
        "frame=VIII bridge_standard fusion_plant_heavy=4 cargo_hold=4 ecm_suite"
        " triple_turret=beam_laser",
        (
            Counted("cargo_hold", {"": 50_000}),
            Counted("ecm_suite", {"": 400_000}, barred=EVERY),
            ModularTurret(
                "triple_turret",
                {"triple_turret": 300_000, "+beam_laser": 200_000, "+pulse_laser": 100_000},
                places={"triple_turret": 3},
            ),
            CUSTOM,
        ),
        percent_down=20,
    ),
    "bands": Yard(
        "size=S3_large tl=14 weapon=6D weapon=8D stealth",
        (
            Single("workshop", {"yes": None}),
            Single("stealth", {"yes": None}, barred=("yes",)),
            Numbered("weapon", {"6D": None, "8D": None}),
            CUSTOM,
        ),
    ),
    "hybrid": Yard(
        "hull_tons=2000 jump_drive=1 manoeuvre_drive=1 power_plant=2 stateroom=60 low_berth=6"
        " nuclear_missile=6 battery=laser:2 battery=missile:2",
        (
            Counted("low_berth", {"": 50_000}),
            Counted("nuclear_missile", {"": 3_750}, barred=EVERY, supplies=True),
            Single("refinery", {"A": 1_000_000, "B": 2_000_000}),
            Battery(
                "battery",
                {"laser": 0, "missile": 0, "+laser": 700_000, "+missile": 950_000},
                barred=("missile", "+missile"),
                places={"laser": 10, "missile": 10},
            ),
            CUSTOM,
        ),
    ),
}
