"""Packs: a system's figures, with the origin of each."""

from keelbook.domain.packs.pack import ORIGINS, Origin, Pack, Table, weakest

__all__ = ["ORIGINS", "Origin", "Pack", "Table", "weakest"]
