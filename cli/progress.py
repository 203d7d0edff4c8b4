"""A progress bar for long work, on a terminal only."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console

T = TypeVar("T")
_WORTH_SHOWING = 5_000


def track(events: Iterable[T], total: int) -> Iterable[T]:
    """`total` is 0 if it is unknown."""
    if 0 < total < _WORTH_SHOWING or not sys.stderr.isatty():
        return events
    from rich.progress import Progress  # noqa: PLC0415

    def shown() -> Iterator[T]:
        # Standard output is left alone, since a dump may be going there.
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            yield from bar.track(events, total or None, description="Events")

    return shown()
