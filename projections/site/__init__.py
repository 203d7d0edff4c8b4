"""The players' site: the fleet, a dossier for each ship, and the purse."""

from keelbook.projections.site.pages import FLEET, Site, site

__all__ = ["FLEET", "Site", "site"]
