"""Modular starcraft design: a frame, and modules that fill its slots."""

from keelbook.domain.systems.modular.system import Modular

SYSTEM = Modular()
