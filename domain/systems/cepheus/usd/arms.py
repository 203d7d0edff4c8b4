"""Phrases for hardpoints, turrets and bays."""

from collections.abc import Iterator

from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.systems.cepheus.aliases import ALIASES
from keelbook.domain.systems.cepheus.figures import CepheusFigures, figures_of
from keelbook.domain.systems.cepheus.turrets import MOST_WEAPONS, Turret, smallest_mount
from keelbook.domain.systems.cepheus.usd.grammar import (
    TONS,
    Fact,
    Match,
    N,
    Names,
    Phrase,
    compiled,
    counted,
    figure,
    several,
    whole,
)

_NOUN = r"(?:turret|mounting|mount)s?"


def phrases(pack: Pack) -> Iterator[Phrase]:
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
