"""Modules of earlier releases that programs import `Book`'s types from, and where they went."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, tuple[str, ...]] = {
    "ledger.asking": ("ledger.api.ask",),
    "ledger.branching": ("ledger.api.branches",),
    "ledger.chain": ("ledger.storage.chain",),
    "ledger.inputs": ("ledger.api.inputs",),
    "ledger.keeping": ("ledger.api.keep",),
    "ledger.outcome": ("ledger.engine.outcome",),
    "ledger.reader": ("ledger.api.reader", "ledger.engine.open_book"),
    "ledger.ruling": ("ledger.api.rules",),
    "ledger.solution": ("ledger.api.solution",),
    "ledger.spreadsheet_import": ("ledger.imports.spreadsheet.run",),
    "ledger.verification": ("ledger.audit.report",),
    "ledger.writer": ("ledger.engine.writer",),
    "projections.accounts": ("projections.reports.accounts", "domain.accounts.entries"),
    "projections.blame": ("projections.reports.blame",),
    "projections.catalogue": ("projections.reports.catalogue",),
    "projections.comparison": ("projections.reports.comparison",),
    "projections.costs": ("projections.reports.costs",),
    "projections.figures": ("projections.reports.figures",),
    "projections.fleet": ("projections.reports.fleet",),
    "projections.log": ("projections.reports.log",),
    "projections.price_trail": ("projections.reports.price_trail",),
    "projections.questions": ("projections.tables.query",),
    "projections.statement": ("projections.reports.statement",),
    "projections.stores": ("projections.tables.stores", "domain.accounts.stores"),
    "projections.title": ("projections.reports.title",),
}
_ROOT = "keelbook."


class _OldPaths:
    """A finder and loader. An old module holds the very objects that its heirs do."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        moved = name.startswith(_ROOT) and name.removeprefix(_ROOT) in MOVED
        return ModuleSpec(name, self) if moved else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for heir in MOVED[module.__name__.removeprefix(_ROOT)]:
            offered = vars(import_module(_ROOT + heir))
            vars(module).update({k: v for k, v in offered.items() if not k.startswith("_")})


def keep_old_paths() -> None:
    if not any(isinstance(finder, _OldPaths) for finder in sys.meta_path):
        sys.meta_path.append(_OldPaths())
