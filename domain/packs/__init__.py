"""Packs: a system's figures, with the origin of each."""

from keelbook.domain.packs.common import CommonFigures
from keelbook.domain.packs.figures import Figures, Rows
from keelbook.domain.packs.pack import Pack
from keelbook.domain.packs.table import Table
from keelbook.domain.values.origins import ORIGINS, Origin, weakest

__all__ = ["ORIGINS", "CommonFigures", "Figures", "Origin", "Pack", "Rows", "Table", "weakest"]
