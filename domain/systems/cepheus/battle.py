"""Hits, as the space combat chapter has them."""

from keelbook.domain.damage_rules import DamageRules


class HitTracks(DamageRules):
    pass
