"""A ship's dossier: one page that needs no network, and no script except for its slider."""

from keelbook.projections.dossier.page import dossier_page

__all__ = ["dossier_page"]
