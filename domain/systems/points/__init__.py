"""Points: a Scale's budget of build points, spent on stats at a builder's prices."""

from keelbook.domain.systems.points.system import Points

SYSTEM = Points()
