"""Starships and small craft by the Cepheus Engine SRD. Open Game Content: see OGL.md."""

from keelbook.domain.systems.cepheus.system import Cepheus

SYSTEM = Cepheus()

__all__ = ["SYSTEM"]
