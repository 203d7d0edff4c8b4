"""A design on its way into a book."""

from collections.abc import Mapping
from dataclasses import field

from keelbook.domain.assessment import Stat
from keelbook.domain.frozen import Frozen
from keelbook.domain.parts import Order


class Draft(Frozen):
    """A design that is not in a book yet: rolled up, or read from a template or file."""

    name: str
    orders: tuple[Order, ...]
    remarks: tuple[str, ...] = ()
    printed: Mapping[str, Stat] = field(default_factory=dict)
    """Figures that its source gives: `price`, a stat, or a budget's `NAME_used` or `NAME_limit`."""
    unread: tuple[str, ...] = ()
    """The phrases of its source that were not understood."""
    damaged: tuple[str, ...] = ()
    destroyed: tuple[str, ...] = ()
    """Parts among the `orders` that its source marks so, as `damage` and `destroy` name them."""
