"""Telling which of the rules' parts each of an actor's components is."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from keelbook.domain import limits
from keelbook.domain.amounts import nearest, plain
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Count, Flag, Order, Part
from keelbook.domain.systems.cepheus import engineering
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.foundry.actor import ActorComponent, Totals
from keelbook.domain.systems.cepheus.foundry.damage import ActorDamage
from keelbook.domain.systems.cepheus.foundry.names import (
    DRIVE_TYPES,
    key_of,
    letters_in,
    mentioned,
    rating_in,
)
from keelbook.domain.systems.cepheus.turrets import MOST_WEAPONS, Turret, smallest_mount
from keelbook.domain.systems.cepheus.vessel import CepheusVessel
from keelbook.domain.systems.cepheus.wording import spoken
from keelbook.domain.values.names import snake
from keelbook.domain.worksheet import Worksheet


@dataclass
class ActorMount:
    place: int
    number: str
    kind: str | None
    """`None` for a bare hardpoint, which becomes the smallest turret that holds its weapons."""
    option: str
    weapons: list[str] = field(default_factory=list)


class TurretAssembler:
    def __init__(self, figures: CepheusFigures) -> None:
        self._figures = figures
        self._room = {name: row.weapons for name, row in figures.turrets.items()}
        self._mounts: list[ActorMount] = []
        self.latest: list[str] = []
        """What the last component became, as `damage` names it."""

    def add_mounts(self, component: ActorComponent, count: int, cost: Fraction) -> bool:
        name, table = component.name, self._figures.turrets
        kind = mentioned(name, table)
        if not kind and not mentioned(name, ("turret", "hardpoint", "mount", "mounting")):
            return False
        if len(self._mounts) + count > limits.INSTANCES:
            raise BadValue(
                f"the ship has over {limits.INSTANCES:,} mounts, the limit.", "Use fewer."
            )
        priced = (size for size, row in table.items() if row.cost * count == cost)
        popup = component.system.is_popup or mentioned(name, ["popup"])
        option = "pop_up" if popup else mentioned(name, self._figures.turret_options) or ""
        kind = kind or next(priced, None)
        places = range(len(self._mounts) + 1, len(self._mounts) + count + 1)
        self.latest = [f"turret#{place}" for place in places]
        self._mounts += [ActorMount(place, _number(name), kind, option) for place in places]
        return True

    def _arm(self, mount: ActorMount, weapon: str) -> None:
        mount.weapons.append(weapon)
        self.latest.append(f"turret#{mount.place}=+{weapon}")

    def add_weapons(self, component: ActorComponent, count: int) -> bool:
        """Each goes to the mount that it names, or else to the emptiest. False if they cannot."""
        weapon = mentioned(component.name, self._figures.turret_weapons)
        if weapon is None:
            return False
        self.latest = []
        number = _number(component.system.shortdescr)
        named = [mount for mount in self._mounts if number and mount.number == number]
        if len(named) == 1 and len(named[0].weapons) + count < MOST_WEAPONS:
            for _ in range(count):
                self._arm(named[0], weapon)
            return True
        if sum(max(self._free(mount), 0) for mount in self._mounts) < count:
            return False
        for _ in range(count):
            spacious = (mount for mount in self._mounts if self._free(mount) > 0)
            self._arm(min(spacious, key=lambda mount: len(mount.weapons)), weapon)
        return True

    def values(self) -> list[str]:
        return [str(Turret(self._kind(m), m.option).armed(m.weapons)) for m in self._mounts]

    def _free(self, mount: ActorMount) -> int:
        room = self._room[mount.kind] if mount.kind else max(self._room.values())
        return room - len(mount.weapons)

    def _kind(self, mount: ActorMount) -> str:
        return mount.kind or smallest_mount(self._figures, len(mount.weapons))


def _number(text: str) -> str:
    match = re.search(r"#\s*(\d+)", text)
    return match[1] if match else ""


_ENGINE_WORDS = {
    "jump_drive": ("jump", "j_drive", "jdrive"),
    "manoeuvre_drive": ("manoeuvre", "m_drive", "mdrive"),
}
_FIRE_CONTROL = ("fire_control", "fire_control_stations")
_HULL = "hull_tons"
_FUEL = "fuel_tons"
_CRAFT = "carried_craft"


@dataclass(frozen=True)
class Weighed:
    """A component, with its whole tons and credits by twodsix's sums."""

    component: ActorComponent
    tons: Fraction
    cost: Fraction

    @property
    def name(self) -> str:
        return self.component.name

    @property
    def subtype(self) -> str:
        return self.component.system.subtype

    @property
    def rating(self) -> str:
        return self.component.system.rating

    @property
    def count(self) -> int:
        """0 where the quantity is not whole."""
        quantity = self.component.system.quantity
        return int(quantity) if quantity == int(quantity) and quantity > 0 else 0


class PartMatcher:
    """The parts found so far. Each method that tries a component returns its part, or `None`."""

    def __init__(
        self,
        pack: Pack,
        catalogue: Catalogue,
        hull_tons: int,
        totals: Totals,
        craft_sizes: Mapping[str, Fraction],
    ) -> None:
        self._figures, self._catalogue, self._totals = figures_of(pack), catalogue, totals
        self._hull = CepheusVessel(Worksheet(pack), {_HULL: str(hull_tons)})
        self._turrets = TurretAssembler(self._figures)
        self._counts: Counter[str] = Counter()
        self._numbered: list[Order] = []
        self.chosen: dict[str, str] = {}
        self.remarks: list[str] = []
        self.damage = ActorDamage()
        self._instances: Counter[str] = Counter()
        self._craft_sizes = craft_sizes

    def orders(self) -> list[Order]:
        values = {**self.chosen, **{part: str(count) for part, count in self._counts.items()}}
        turrets = (
            Order("turret", f"{len(list(run))}x{value}")
            for value, run in groupby(self._turrets.values())
        )
        return [*(Order(*pair) for pair in values.items()), *turrets, *self._numbered]

    def add(self, item: Weighed) -> str:
        """Fit a component in the state that it is in, and say as which part."""
        counts, instances = self._counts.copy(), self._instances.copy()
        part = self._fit(item)
        names = [
            f"{name}={count}" for name, count in (self._counts - counts).items() if name == part
        ]
        for name in {part, "spare"}:
            added = range(instances[name], self._instances[name])
            names += [f"{name}#{number + 1}" for number in added]
        if part == "turret":
            names = self._turrets.latest
        elif part == _FUEL:
            names = [f"{part}={plain(Fraction(nearest(item.tons * 100), 100))}"] * bool(item.tons)
        elif part == _HULL:
            names = ["bridge"] * (item.subtype == "bridge")
        elif part in self.chosen and self._catalogue[part].nature != "paper":
            names.append(part)
        self.damage.note(item.component, names)
        return part

    def _fit(self, item: Weighed) -> str:
        if item.subtype == "fuel" and not item.component.custom:
            return self._fuel(item)
        if item.count and not item.component.custom:
            by_subtype = {
                "drive": self._drive,
                "power": self._plant,
                "armor": self._armour,
                "bridge": self._bridge,
                "computer": self._command,
                "electronics": self._command,
                "sensor": self._command,
                "software": self._software,
                "mount": self._mount,
                "armament": self._weapon,
                "vehicle": self._craft,
            }
            if part := by_subtype.get(item.subtype, self._by_name)(item):
                return part
        name = item.name[: limits.NAME_LENGTH - 20] if item.count != 1 else item.name
        name += "" if item.count == 1 else f" ({plain(Fraction(item.component.system.quantity))})"
        return self._another("custom", f"{name}:{plain(item.tons)}:{nearest(item.cost)}")

    def _another(self, part: str, value: str, times: int = 1) -> str:
        self._instances[part] += min(times, limits.INSTANCES)
        self._numbered.append(Order(part, f"{times}x{value}"))
        return part

    def _one_or_spare(self, item: Weighed, part: str, value: str) -> str:
        """A ship uses one drive or computer. Any further one is a spare."""
        first = part not in self.chosen and not mentioned(item.name, ("spare", "backup"))
        if first:
            self.chosen[part] = value
        if item.count > first:
            self._another("spare", f"{part}:{value}", item.count - first)
        return part if first else "spare"

    def _by_name(self, item: Weighed) -> str | None:
        key = key_of(item.name)
        if sized := re.fullmatch(r"(hangar|launch_tube)_for_(\d+(?:\.\d+)?)_ton_craft", key):
            part = "custom_hangar" if sized[1] == "hangar" else sized[1]
            return self._another(part, sized[2], item.count)
        module = key.removesuffix("_module")
        if module != key and module in self._figures.small_craft.cutter_modules:
            self.chosen["cutter_module"] = module
            return "cutter_module"
        if key in _FIRE_CONTROL and not item.cost:
            return _HULL
        bare = re.sub("^computer_option_|_(hangar|bay)$", "", key).replace(
            "architects", "architect"
        )
        plainer = key_of(re.sub(r"(?i)^standard\b|\([^()]*\)", "", item.name))
        found = next(filter(None, map(self._catalogue.get, (key, bare, plainer))), None)
        if found and self._is_craft(item, found):
            return self._craft(item)
        if isinstance(found, Flag):
            self.chosen[found.name] = "yes"
        elif isinstance(found, Count):
            self._counts[found.name] += item.count
        else:
            return None
        return found.name

    def _is_craft(self, item: Weighed, part: Part) -> bool:
        """`Ship's Boat` is the hangar if it has the hangar's price, and otherwise the boat."""
        hangars = self._figures.hangars
        if part.name not in hangars or not hangars[part.name].holds_craft:
            return False
        housing = mentioned(item.name, ("hangar", "bay"))
        return not housing and item.cost not in (0, hangars[part.name].cost * item.count)

    def _fuel(self, item: Weighed) -> str:
        """twodsix files scoops and processors with the fuel itself."""
        tank = mentioned(item.name, ("tank", "tankage"))
        part = _FUEL
        if mentioned(item.name, ("scoop",)):
            self.chosen["fuel_scoops"] = "yes"
            part = _FUEL if tank or item.tons else "fuel_scoops"
        if not tank and mentioned(item.name, ("processor", "purifier", "purification", "refinery")):
            by_tons = item.tons / (self._figures.components["fuel_processor"].tons or 1)
            self._counts["fuel_processor"] += max(math.ceil(by_tons) or item.count, 1)
            part = "fuel_processor"
        return part

    def _drive(self, item: Weighed) -> str | None:
        kind = mentioned(item.name, self._figures.alternative_drives)
        for engine, words in _ENGINE_WORDS.items():
            typed = item.component.system.drive_type == DRIVE_TYPES[engine]
            if typed or mentioned(item.name, words) or (kind and engine == "jump_drive"):
                stated = self._totals.jump if engine == "jump_drive" else self._totals.thrust
                wanted = _whole(item.rating) or rating_in(item.name) or int(stated)
                rated = (
                    letter
                    for letter in self._letters(engine)
                    if wanted and engineering.rating(self._hull, letter) >= wanted
                )
                part = self._engine(item, engine, next(rated, None), f"for a rating of {wanted}")
                if part and kind and engine == "jump_drive":
                    self.chosen["drive_type"] = kind
                return part
        return None

    def _plant(self, item: Weighed) -> str | None:
        kind = mentioned(item.name, self._figures.alternative_plants)
        if not kind and not mentioned(item.name, ("plant", "powerplant", "reactor")):
            return None
        order = self._letters("power_plant")
        drives = [self.chosen[drive] for drive in DRIVE_TYPES if self.chosen.get(drive) in order]
        needed = max(drives, key=order.index, default=None)
        part = self._engine(item, "power_plant", needed, "for the drives")
        if part and kind:
            self.chosen["plant_type"] = kind
        return part

    def _letters(self, engine: str) -> list[str]:
        small = self._hull.small and engine == "jump_drive"
        return [] if small else engineering.letters(self._hull)

    def _engine(self, item: Weighed, engine: str, least: str | None, why: str) -> str | None:
        """By the letter that it names, else by its tons and price, else the least that serves."""
        small = () if engine == "jump_drive" else self._figures.small_craft.drives
        letters = {snake(letter): letter for letter in (*self._figures.drives, *small)}
        named = map(letters.get, (*letters_in(item.name), snake(item.rating)))
        alike = (
            letter
            for letter in self._letters(engine)
            for row in [engineering.drive_row(self._hull, letter)]
            if (row.tons(engine), row.cost(engine)) == (item.tons, item.cost)
        )
        letter = next(filter(None, named), None) or next(alike, None)
        if letter is None and least:
            letter = least
            self.remarks.append(f"{item.name} has no drive letter: {least} is the least {why}.")
        return self._one_or_spare(item, engine, letter) if letter else None

    def _armour(self, item: Weighed) -> str | None:
        armour = self._figures.armour
        kind = mentioned(item.name, armour.types)
        if kind is None or "armour" in self.chosen:
            return self._by_name(item)
        share = self._hull.tons * armour.increment_percent / 100
        increments = item.tons / (max(share, armour.minimum_tons) or 1)
        by_tons = increments * armour.types[kind].points
        named = re.search(r"(?i)\b(\d{1,9})[ -]?(?:points?|pts?)\b|\((\d{1,9})\)", item.name)
        points = _whole(named[0] if named else item.rating) or int(self._totals.armour)
        if (points := points or (int(by_tons) if increments.denominator == 1 else 0)) <= 0:
            return None
        self.chosen |= {"armour_type": kind, "armour": str(points)}
        return "armour"

    def _bridge(self, item: Weighed) -> str | None:
        if controls := mentioned(item.name, self._figures.small_craft.controls):
            self.chosen["controls"] = controls
            return "controls"
        if mentioned(item.name, ("spare", "backup")):
            return self._another("spare", "bridge", item.count)
        return _HULL if mentioned(item.name, ["bridge"]) and not self._hull.small else None

    def _command(self, item: Weighed) -> str | None:
        """People file computers and sensors under each other's subtypes."""
        sensing = mentioned(item.name, ("sensor", "electronics"))
        computing = item.subtype == "computer" or mentioned(item.name, ["computer"])
        if computing and not sensing:
            return self._computer(item)
        return self._electronics(item) or self._computer(item)

    def _computer(self, item: Weighed) -> str | None:
        computers, text = self._figures.computers, f"{item.name} {item.rating}"
        text = re.sub(r"(?i)(?<=\d)(?=[a-z])|(?<=model)(?=\d)", " ", text)
        model = mentioned(text, (f"model_{model}" for model in computers.models))
        model = model or mentioned(text, (f"computer_{model}" for model in computers.models))
        if model is None:
            return self._by_name(item)
        self.chosen |= {name: "yes" for name in computers.options if mentioned(text, [name])}
        return self._one_or_spare(item, "computer", model.partition("_")[2])

    def _electronics(self, item: Weighed) -> str | None:
        suite = mentioned(item.name, self._figures.electronics)
        return self._one_or_spare(item, "electronics", suite) if suite else None

    def _software(self, item: Weighed) -> str | None:
        program = mentioned(item.name, self._figures.software)
        if program is None or program in self.chosen:
            return None
        named = _whole(key_of(item.name).replace(key_of(spoken(program)), ""))
        self.chosen[program] = str(named or _whole(item.rating) or 1)
        return program

    def _mount(self, item: Weighed) -> str | None:
        fitted = self._turrets.add_mounts(item.component, item.count, item.cost)
        return "turret" if fitted else None

    def _weapon(self, item: Weighed) -> str | None:
        bay = mentioned(item.name, self._figures.bays)
        heavy = bay and item.tons >= self._figures.bays[bay].tons * item.count
        if heavy or mentioned(item.name, ["bay"]):
            return self._by_name(item)
        return "turret" if self._turrets.add_weapons(item.component, item.count) else None

    def _craft(self, item: Weighed) -> str | None:
        """A craft that takes up tons comes with the hangar that they stand for."""
        hangars = {key: row for key, row in self._figures.hangars.items() if row.holds_craft}
        sizes = {key: row.craft_tons for key, row in hangars.items()} | dict(self._craft_sizes)
        kind = mentioned(item.name, sizes)
        rated = re.fullmatch(r"(\d{1,9}(?:\.\d{1,6})?) tons", item.rating)
        size = Fraction(rated[1]) if rated else sizes[kind] if kind else item.tons / item.count
        if size <= 0 or item.cost < 0:
            return None
        if item.tons or item.subtype != "vehicle":
            if kind in hangars and size <= hangars[kind].craft_tons:
                self._counts[kind] += item.count
            else:
                self._another("custom_hangar", plain(size), item.count)
            self.remarks.append(
                f"{item.name} is carried at the file's price, in a hangar of the rules."
            )
        craft = f"{item.name}:{plain(size)}:{nearest(item.cost / item.count)}"
        return self._another(_CRAFT, craft, item.count)


def _whole(text: str) -> int:
    match = re.search(r"\d{1,9}", text)
    return int(match[0]) if match else 0
