"""Every part that a pack offers, in the order of the design sequence."""

from functools import lru_cache

from keelbook.domain.packs import Pack
from keelbook.domain.parts import Catalogue
from keelbook.domain.systems.cepheus.figures import figures_of
from keelbook.domain.systems.cepheus.frame_parts import armour, engineering, hull, paperwork
from keelbook.domain.systems.cepheus.outfit_parts import command, fittings, hangars, weapons


@lru_cache(maxsize=16)
def listing(pack: Pack) -> Catalogue:
    sections = (hull, armour, engineering, command, fittings, hangars, weapons, paperwork)
    return Catalogue(
        pack.system, (part for section in sections for part in section(figures_of(pack)))
    )
