"""The shipwright's search."""

from keelbook.domain.systems.cepheus.search.sequence import SEARCH

__all__ = ["SEARCH"]
