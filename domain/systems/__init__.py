"""The rule systems that come with Keelbook, one to a folder."""

from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system

__all__ = ["SYSTEM_NAMES", "get_system"]
