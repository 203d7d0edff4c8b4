"""The Hybrid Ship Design System: hulls of 1 to 900,000 tons from one set of scalable tables."""

from keelbook.domain.systems.hybrid.system import Hybrid

SYSTEM = Hybrid()
