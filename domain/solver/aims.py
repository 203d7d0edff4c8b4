"""What the shipwright may aim at in one system, and what it must keep."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from keelbook.domain.amounts import Exact
from keelbook.domain.assessment import Assessment
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Design


class Aims(ABC):
    stats: tuple[str, ...]
    """The stats that it can aim at. Any part may be demanded too."""
    yes_or_no: tuple[str, ...] = ()
    """Those of them that a ship has or lacks."""
    aliases: ClassVar[Mapping[str, str]] = {}
    headline: tuple[str, ...]
    """The stats that sum up an answer."""
    kept: tuple[str, ...]
    """The stats that a retrofit may not lower."""
    kept_if_free: tuple[str, ...] = ()
    """The stats that a retrofit holds up where that costs nothing."""
    on_request: tuple[str, ...] = ()
    """Parts besides paperwork that can make a ship cheaper, but are never chosen unasked."""

    @abstractmethod
    def shortfalls(self, pack: Pack, design: Design, of: Assessment) -> Mapping[str, Exact]:
        """How far a legal ship is from one that works, by need: 0 where the need is met.

        A need that is named after a stat must be met in full once that stat is demanded.
        """
