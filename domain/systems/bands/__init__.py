"""Craft in bands: a size, a few dials and some qualities, priced by multiplying."""

from keelbook.domain.systems.bands.system import Bands

SYSTEM = Bands()
