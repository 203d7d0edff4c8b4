"""Where each compartment goes in the hull's plain box."""

from collections.abc import Iterator, Mapping, Sequence

from squarify import normalize_sizes, squarify  # type: ignore[import-untyped]

from keelbook.projections.cutaway.contents import Compartment, Cutaway
from keelbook.projections.cutaway.hull import Box

# From stern to bow. Their order never changes, so a refit moves few parts far.
SECTIONS = (
    ("drive",),
    ("fuel",),
    ("hangar", "weapon"),
    ("hold",),
    ("free",),
    ("spent",),
    ("quarters", "fitting", "supplies"),
    ("command",),
)
KINDS = (*(kind for section in SECTIONS for kind in section), "armour")


def areas(ship: Cutaway) -> dict[Compartment, float]:
    """What is drawn inside the hull. Parts of unknown size share what is used equally."""
    sizes = {each: float(each.size) for each in ship.compartments if each.size}
    if ship.to_scale:
        return sizes
    unknown = [each for each in ship.compartments if not each.size and each.kind != "weapon"]
    return sizes | {each: float(ship.used or 1) / len(unknown) for each in unknown}


def arrange(sizes: Mapping[Compartment, float], inside: Box) -> dict[Compartment, list[Box]]:
    """Armour is a belt along both sides, and so has two boxes. The rest lies between them."""
    if not sizes:
        return {}
    armour = [each for each in sizes if each.kind == "armour"]
    belt = inside.dy / 2 * sum(sizes[each] for each in armour) / sum(sizes.values())
    plates = slices([sizes[each] for each in armour], inside._replace(dy=belt))
    boxes = {
        each: [plate, plate._replace(y=-plate.y - belt)]
        for each, plate in zip(armour, plates, strict=True)
    }
    largest_first = sorted(sizes, key=lambda each: -sizes[each])
    sections = [[each for each in largest_first if each.kind in kinds] for kinds in SECTIONS]
    members = [{each: sizes[each] for each in section} for section in sections if section]
    between = inside._replace(y=inside.y + belt, dy=inside.dy - 2 * belt)
    rooms = slices([sum(section.values()) for section in members], between)
    for section, room in zip(members, rooms, strict=True):
        tiled = tiles(list(section.values()), room)
        boxes |= {each: [box] for each, box in zip(section, tiled, strict=True)}
    return boxes


def slices(sizes: Sequence[float], box: Box) -> Iterator[Box]:
    x, total = box.x, sum(sizes)
    for size in sizes:
        yield box._replace(x=x, dx=box.dx * size / total)
        x += box.dx * size / total


def tiles(sizes: Sequence[float], box: Box) -> list[Box]:
    # Beside a part a million times its size, one would be lost in rounding.
    least = max(sizes) / 1e6
    scaled = normalize_sizes([max(size, least) for size in sizes], box.dx, box.dy)
    return [Box(**tile) for tile in squarify(scaled, *box)]
