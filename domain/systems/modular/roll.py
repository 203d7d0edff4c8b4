"""Quick generation: the dice give a frame, role, quirk and problem, and the role gives modules."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue, Design, Order
from keelbook.domain.parts.design import changed
from keelbook.domain.system import Draft
from keelbook.domain.systems.modular.assessment import check
from keelbook.domain.systems.modular.catalogue import parts, spelt_out
from keelbook.domain.systems.modular.figures import ModularFigures
from keelbook.domain.systems.modular.layout import Layout
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.names import pick, snake, words
from keelbook.domain.worksheet import Worksheet

_HULL_NUMBERS = 9999


def roll_ship(pack: Pack, dice: Dice, frame: str | None = None) -> Draft:
    figures = pack.read(ModularFigures)
    tables = figures.roll
    frame = frame or pick(tables.frame[dice.roll("frame")], figures.frames, "frame")
    role = snake(tables.role[dice.roll("role")])
    quirk, problem = dice.roll("quirk"), dice.d66("problem")
    name = f"{words(role).title()} {dice.roll('hull number', _HULL_NUMBERS):04}"
    story = {"role": role, "quirk": quirk, "problem": problem}
    orders = (*outfit(pack, frame, role, quirk), *(Order(k, str(v)) for k, v in story.items()))
    return Draft(name, orders, ("The modules are Keelbook's own choice for the role (house).",))


@lru_cache(maxsize=256)
def outfit(pack: Pack, frame: str, role: str, quirk: int) -> tuple[Order, ...]:
    """A ship with beds for its crew, power for its modules and as much of its role as fits."""
    figures = pack.read(ModularFigures)
    wants, ship = figures.roles[role], _Outfitting(pack, frame)
    for text in figures.roll.essentials:
        ship.design = ship.with_part(ship.design, text)
    # The smallest frames have no room for one.
    ship.try_part(wants.jump_drive)
    quarters = snake(wants.quarters)
    needed = Fraction(figures.frames[frame].crew, figures.modules[quarters].beds)
    ship.try_part(f"{quarters}=+{ceil(needed)}")
    # The role's first module comes before the quirk's, so that a small frame can still do its job.
    wishes = wants.modules
    for text in (*wishes[:1], *figures.quirks[quirk].modules, *wishes[1:]):
        ship.try_part(text)
    spare = snake(wants.spare)
    if size := figures.modules[spare].slots:
        layout = Layout(Worksheet(pack), ship.powered(ship.design))
        room = layout.frame.slots - layout.slots()
        ship.try_part(f"{spare}=+{max(room // size, 0)}")
    design = ship.powered(ship.design)
    return tuple(
        Order(ship.catalogue[key].name, design[key]) for key in ship.catalogue.ordered(design)
    )


class _Outfitting:
    """A design being filled. Its plants are left out until the end, but their room is kept."""

    def __init__(self, pack: Pack, frame: str) -> None:
        self.pack, self.figures = pack, pack.read(ModularFigures)
        self.catalogue = Catalogue(pack.system, parts(pack))
        self.design: Design = {"frame": frame}

    def with_part(self, design: Design, text: str) -> Design:
        order = spelt_out(self.pack, Order.parse(text))
        return changed(design, self.catalogue[order.part].fit(design, order))

    def try_part(self, text: str) -> None:
        trial, sheet = self.with_part(self.design, text), Worksheet(self.pack)
        check(sheet, Layout(sheet, self.powered(trial)))
        if not sheet.assessment().violations:
            self.design = trial

    def powered(self, design: Design) -> Design:
        """With as many of the biggest plant as it can use, and the smallest that does the rest."""
        layout = Layout(Worksheet(self.pack), design)
        draw = max(layout.total("power") - layout.total("generates"), Fraction(0))
        names = map(snake, self.figures.roll.plants)
        plants = sorted((self.figures.modules[name].generates, name) for name in names)
        output, biggest = plants[-1]
        design = self.with_part(design, f"{biggest}=+{draw // output}")
        if rest := draw % output:
            design = self.with_part(design, next(name for gives, name in plants if gives >= rest))
        return design
