"""`Book`, the public API, with its results and errors. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from keelbook.ledger.public import *  # noqa: F403
else:
    # `show` needs only `api.reader`, and would take twice as long with all of `public` imported.
    def __getattr__(name: str) -> object:
        if name == "__all__" or name[0].isupper():
            return getattr(import_module(f"{__name__}.public"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
