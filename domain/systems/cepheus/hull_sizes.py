"""The listed hull for a ship from elsewhere, which may be of any size."""

from keelbook.domain.amounts import Exact, grouped
from keelbook.domain.errors import BadValue
from keelbook.domain.packs import Pack
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.wording import tons


def hull_for(pack: Pack, size: Exact) -> tuple[int, list[str]]:
    """The least hull that is large enough, and a remark if that is not the size asked for."""
    sizes = sorted(map(int, (*figures_of(pack).small_craft.hulls, *figures_of(pack).hulls)))
    if size > sizes[-1]:
        raise BadValue(f"the hull is {tons(size)}, and the rules stop at {grouped(sizes[-1])}.")
    hull = next(listed for listed in sizes if listed >= size)
    return hull, [f"The rules have no hull of {tons(size)}: {hull} is the next."] * (hull != size)
