"""A progress bar for long work, on a terminal only."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
_WORTH_SHOWING = 5_000


def track(events: Iterable[T], total: int) -> Iterable[T]:
    if total < _WORTH_SHOWING or not sys.stderr.isatty():
        return events
    from rich import progress
    from rich.console import Console

    return progress.track(events, "Events", total, console=Console(stderr=True), transient=True)
