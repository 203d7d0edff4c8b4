"""Finding rule systems: the folders of `systems`, then installed plugins. See docs/plugins.md.

A name is only ever looked up among the installed entry points, so a book cannot name code to
import. Every command imports this module, so what it needs is imported late.
"""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from keelbook.domain.errors import Refusal, quoted
from keelbook.domain.values.names import pick, snake

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

    from keelbook.domain.system import System

GROUP = "keelbook.systems"
_REPORT = "Mend or reinstall it, or tell its author."


class PluginFault(Refusal):
    """A plugin is missing, will not load, or has failed."""


class Plugin(NamedTuple):
    system: "System"
    edition: str
    """It changes when the plugin's code does."""


def names() -> list[str]:
    return sorted(_entry_points().names)


@cache
def load(name: str) -> Plugin:
    found = {entry.value: entry for entry in _entry_points().select(name=name)}
    if not found:
        raise PluginFault(
            f"The plugin for the system {quoted(name)} is not installed.",
            "Install its package beside Keelbook.",
            system=name,
        )
    if len(found) > 1:
        cause = f"More than one plugin offers the system {name}: {', '.join(sorted(found))}."
        raise PluginFault(cause, "Uninstall all but one.", system=name)
    (entry,) = found.values()
    try:
        system = _checked(name, entry.load())
        edition = f"{entry.dist.version if entry.dist else ''}+{_digest(system)}"
    except (Exception, SystemExit) as error:
        cause = f"The plugin for the system {name} is broken: {_told(error)}."
        raise PluginFault(cause, _REPORT, system=name) from error
    return Plugin(_guarded(system), edition)


def state(name: str) -> str:
    """Text that differs whenever the plugin might assess a ship differently."""
    try:
        return load(name).edition
    except PluginFault as fault:
        return fault.cause


def _entry_points() -> "EntryPoints":
    from importlib.metadata import entry_points  # noqa: PLC0415

    return entry_points(group=GROUP)


def _checked(name: str, offered: object) -> "System":
    from keelbook.domain.system import System  # noqa: PLC0415

    system = offered() if isinstance(offered, type) and issubclass(offered, System) else offered
    if not isinstance(system, System):
        raise TypeError("its entry point is not a System")
    if (system.name, system.pack.system) != (name, name):
        raise ValueError(f"its System and its pack.toml must both be called {name}")
    system.catalogue(system.pack, {})
    return system


def _digest(system: "System") -> str:
    """A hash of the plugin's files, since an author edits them many times under one version."""
    import hashlib  # noqa: PLC0415
    import inspect  # noqa: PLC0415

    is_package = (system.folder / "__init__.py").exists()
    pattern = (
        "**/*.py" if is_package else f"{inspect.getmodulename(inspect.getfile(type(system)))}.py"
    )
    files = sorted([*system.folder.glob(pattern), *system.folder.glob("added.toml")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]


def _guarded(system: "System") -> "System":
    """Wrap the system, so that a crash in any method becomes a refusal that names the plugin."""
    from keelbook.domain.system import System  # noqa: PLC0415

    def guard(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def call(*arguments: Any, **options: Any) -> Any:
            try:
                return method(*arguments, **options)
            except Refusal:
                raise
            except (Exception, SystemExit) as error:
                cause = f"The plugin for the system {system.name} failed: {_told(error)}."
                raise PluginFault(cause, _REPORT, system=system.name) from error

        return call

    for name, member in vars(System).items():
        if not name.startswith("_") and callable(member) and not isinstance(member, type):
            vars(system)[name] = guard(getattr(system, name))
    return system


def _told(error: BaseException) -> str:
    return " ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip(".: ")


if TYPE_CHECKING:
    from keelbook.domain.system import System

BUILT_IN = "keelbook.domain.systems"
SYSTEM_NAMES = ("points", "cepheus", "modular", "bands", "hybrid", "freeform")
"""Each is a folder whose package offers `SYSTEM`."""


def installed_systems() -> list[str]:
    """The names of all systems, with plugins whether they work or not. This is slow."""
    return list(dict.fromkeys([*SYSTEM_NAMES, *names()]))


@lru_cache
def get_system(name: str) -> "System":
    """Import one system, and only that one."""
    known = snake(name)
    if known not in SYSTEM_NAMES:
        return load(pick(name, installed_systems(), "system")).system
    system: System = import_module(f"{BUILT_IN}.{known}").SYSTEM
    return system


def stored_system(name: str) -> "System":
    """The system that a book names. If it is unknown, a plugin is missing."""
    return get_system(name) if name in SYSTEM_NAMES else load(name).system
