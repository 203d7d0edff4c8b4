"""Phrases for whatever is bought by the unit: fittings, hangars, craft, turrets and bays."""

import math
from collections.abc import Iterator

from keelbook.domain.amounts import plain
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Order
from keelbook.domain.rules.templates import built_in_craft, templates
from keelbook.domain.system import System
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.turrets import MOST_WEAPONS, Turret, smallest_mount
from keelbook.domain.systems.cepheus.usd.grammar import (
    DIGITS,
    MONEY,
    TONS,
    Fact,
    HangarCount,
    Housed,
    Match,
    N,
    Names,
    Phrase,
    compiled,
    counted,
    figure,
    money,
    number,
    several,
    whole,
)
from keelbook.domain.systems.cepheus.wording import ALIASES, many, spoken, unit

SIZE_AND_PRICE = rf"\((?P<tons>-?{DIGITS}) {TONS}, (?P<price>{MONEY})(?: each)?\)"

_HANGAR = r"(?:small craft )?hang[ae]rs?"
_HOLDING = r"(?:holding|carrying|housing|containing|holds|carries|houses)"
_HANGAR_OF = {"launch": "life_boat"}
_ALSO = {
    "detention_cell": ["security_containment_cell", "holding_cell", "prison_cell"],
    "fuel_processor": ["fuel_purifier", "ton_of_fuel_purifiers"],
    "sand_barrel": ["canister", "canister_of_sand", "barrel_of_sand", "sandcaster_canister"],
}


def fitting_phrases(system: System, pack: Pack) -> Iterator[Phrase]:
    yield from _units(pack)
    yield from _hangars(system, pack)


def _units(pack: Pack) -> Iterator[Phrase]:
    figures = figures_of(pack)
    tables = (figures.accommodations, figures.components, figures.screens, figures.ammunition)
    keys = [key for table in (*tables, pack.common.parts, ["airlock"]) for key in table]
    keys += [key for key, row in figures.hangars.items() if not row.holds_craft]
    names = Names(
        {
            key: (key, spoken(key), unit(key), *ALIASES.get(key, ()), *_ALSO.get(key, ()))
            for key in keys
        }
    )

    def units(match: Match) -> list[Fact]:
        key, count = names[match["name"]], whole(match["count"])
        if key == "fuel_scoops":
            return [Order(key, "yes")] if count else []
        facts: list[Fact] = []
        per_set = figures.hangars[key].drones if key in figures.hangars else 0
        if key.endswith("_drones") and not match["name"].lower().startswith("set"):
            drones, count = count, math.ceil(count / per_set) if per_set else min(count, 1)
            if drones != count * (per_set or 1):
                facts.append(f'"{match[0]}" was read as {many(count, unit(key))}.')
        elif key in figures.ammunition and match["name"].lower().startswith("missile"):
            facts.append(f'"{match[0]}" names no kind: read as {many(count, unit(key))}.')
        return [*counted(key, count), *facts]

    yield Phrase(rf"(?P<count>{N})(?: ?x)? (?P<name>{names})", units)
    yield Phrase(r"(?:fuel )?scoops", lambda _: [Order("fuel_scoops", "yes")])
    yield Phrase(
        r"(?:mining|repair) drones",
        lambda m: [Order(names[m[0]], "1"), f'"{m[0]}" has no number: read as one set.'],
    )
    yield Phrase(
        rf"barracks for ({N})(?: troops| marines| soldiers)?",
        lambda m: counted("barracks", whole(m[1])),
    )
    yield Phrase(
        rf"cabin space for ({N}) (?:more |additional )?passengers?",
        lambda m: counted("extra_cabin_passengers", whole(m[1])),
    )
    modules = Names.of(figures.small_craft.cutter_modules)
    yield Phrase(rf"(?:an? )?({modules}) module", lambda m: [Order("cutter_module", modules[m[1]])])
    yield Phrase(rf'"(?P<name>[^"]{{1,200}})" {SIZE_AND_PRICE}', lambda m: [custom(m)])


def custom(match: Match) -> Order:
    size = match["tons"].replace(",", "")
    return Order("custom", f"1x{match['name']}:{size}:{money(match['price'])}")


def _hangars(system: System, pack: Pack) -> Iterator[Phrase]:
    hangars = {key: row for key, row in figures_of(pack).hangars.items() if row.holds_craft}
    named = Names.of(hangars, life_boat=["launch"])
    yield Phrase(rf"({N}) ({named}) {_HANGAR}", lambda m: counted(named[m[2]], whole(m[1])))
    yield Phrase(
        rf"({N}) (?:{_HANGAR}|(launch tubes?)) for (?:an? )?({N})~{TONS} craft",
        lambda m: several(
            "launch_tube" if m[2] else "custom_hangar", whole(m[1]), plain(number(m[3]))
        ),
    )
    spellings = {each.key: [each.key, each.name, *each.aliases] for each in templates(system)}
    spellings["launch"] += ["life_boat", "life_boat/launch", "launches"]
    craft = Names(spellings)

    def housed(match: Match, count: int | None, each: int = 1) -> Housed:
        key = craft[match["craft"]]
        carried, own = built_in_craft(system, pack, key), _HANGAR_OF.get(key, key)
        hangar = Order(own) if own in hangars else Order("custom_hangar", plain(carried.size))
        return Housed(str(carried), hangar, count, each)

    def some(match: Match) -> list[Fact]:
        count, each = whole(match["count"]), whole(match["each"])
        if count > 1 and each > 1 and each != count:
            raise BadValue("The craft may be in each hangar, or in all of them.")
        facts: list[Fact] = [HangarCount(count)] if match["noun"] else []
        return [*facts, housed(match, max(count, each))]

    held = rf"(?:(?P<each>{N}) )?(?P<craft>{craft})"
    yield Phrase(rf"({N}) {_HANGAR}", lambda m: [HangarCount(whole(m[1]))])
    yield Phrase(rf"(?P<count>{N})(?P<noun> {_HANGAR},?)? {_HOLDING} {held}", some)
    yield Phrase(rf"each {_HOLDING} {held}", lambda m: [housed(m, None, whole(m["each"]))])
    yield Phrase(
        rf"({N})(?: x)? ({craft})",
        lambda m: several("carried_craft", whole(m[1]), built_in_craft(system, pack, craft[m[2]])),
    )

    def priced(match: Match) -> list[Fact]:
        name = next((key for key in spellings if spoken(key) == match["name"]), match["name"])
        value = f"{name}:{match['tons'].replace(',', '')}:{money(match['price'])}"
        return several("carried_craft", whole(match[1]), value)

    yield Phrase(rf"({DIGITS}) x (?P<name>[^()]{{1,200}}) {SIZE_AND_PRICE}", priced)


_NOUN = r"(?:turret|mounting|mount)s?"


def weapon_phrases(pack: Pack) -> Iterator[Phrase]:
    figures = figures_of(pack)
    yield Phrase(rf"({N}) hard~points?", figure("hardpoints"))
    yield Phrase(
        rf"({N}) {TONS} (?:(?:is |are )?(?:allocated|set aside|reserved|devoted) )?(?:to|for|of)"
        r" fire~control",
        figure("fire_control_tons"),
    )
    yield Phrase(r"(?:on|in) (?:the|its|these) hard~points?")
    yield Phrase(r"(?:no|does not come with(?: any)?) weapons(?: pre~installed)?|unarmed")
    bays = Names({key: (f"{key}_bay", *ALIASES.get(key, ())) for key in figures.bays})
    yield Phrase(rf"({N}) ({bays})", lambda m: counted(bays[m[2]], whole(m[1])))
    yield Phrase(rf"({N}) missile banks?", lambda m: counted("missile_bank", whole(m[1])))
    yield Phrase(rf"{N} screens?(?=:)")
    turrets = _Turrets(figures)
    yield from (Phrase(pattern, turrets.says) for pattern in turrets.patterns())
    yield Phrase(
        rf"as ammunition|for the {turrets.weapons}(?: (?:turret|bay)s?(?: and (?:turret|bay)s?)?)?"
    )


class _Turrets:
    def __init__(self, figures: CepheusFigures) -> None:
        self._figures = figures
        self._mounts = Names.of(figures.turrets, double=["dual", "twin"])
        self._options = Names.of(figures.turret_options)
        self.weapons = Names.of(
            figures.turret_weapons,
            missile_rack=["missile", "missile_launcher"],
            sandcaster=["sand_caster"],
        )
        self._weapon = compiled(rf"\b(?:({N})(?: ?x)? )?({self.weapons})")

    def patterns(self) -> Iterator[str]:
        word = rf"(?:{self._mounts}|{self._options}(?:~mount(?:ed)?)?|empty|unarmed)"
        mount = rf"(?P<count>{N}) (?P<mount>(?:{word} ){{0,3}})"
        # Dozens of missiles are ammunition, and a particle beam bay is no turret's weapon.
        one = rf"(?!\d\d+ missiles)(?:{N}(?: ?x)? )?{self.weapons}\b(?! (?:bay|bank|turret|barb))"
        arms = rf"(?P<arms>{one}(?:(?:,? and |, |/){one}){{0,7}})(?P<each> each| apiece)?"
        verb = r"(?:(?:armed|fitted|equipped) with|with|mounting|holding|carrying|housing|of)"
        yield rf"{mount}{_NOUN},?(?P<every> each)? {verb} {arms}"
        yield rf"{mount}{_NOUN} \({arms}\)"
        yield rf"{mount}(?P<arms>{self.weapons}) {_NOUN}"
        yield rf"{mount}{_NOUN}(?: \((?:no weapons(?: each)?|empty)\))?"

    def says(self, match: Match) -> list[Fact]:
        said, count = match.groupdict(), whole(match["count"])
        mounts, options = self._mounts.within(said["mount"]), self._options.within(said["mount"])
        if len(mounts) > 1 or len(options) > 1:
            raise BadValue("A turret is of one size and kind.")
        room = self._figures.turrets[mounts[0]].weapons if mounts else 1
        named = self._weapon.findall(said.get("arms") or "")
        arms = [(self.weapons[name], whole(times)) for times, name in named]
        total = sum(times for _, times in arms)
        singular = said.get("each") or said.get("every") or count < 2
        unnumbered = [name for times, name in named if not times and name.lower().endswith("s")]
        before_noun = match.end("arms") < match.end() - 1 if named else False
        assumed = not mounts or bool(unnumbered)
        if len(named) == 1 and not named[0][0] and (unnumbered or before_noun):
            arms, assumed = [(arms[0][0], room)], not mounts or room > 1
        elif not singular and total > room and all(times % count == 0 for _, times in arms):
            arms, assumed = [(name, times // count) for name, times in arms], True
        elif not singular and named:
            assumed = True
        if (total := sum(times for _, times in arms)) > MOST_WEAPONS:
            raise BadValue("That is too much for one turret.")
        mount = mounts[0] if mounts else smallest_mount(self._figures, total)
        turret = Turret(mount, "".join(options))
        turret = turret.armed(name for name, times in arms for _ in range(times))
        remark = f'"{match[0]}" was read as {turret.armament} to a {turret.noun}.'
        return [*several("turret", count, turret), *[remark] * (assumed and count > 0)]
