"""A `Book` for a process that runs one command, and so should import only that one."""

from importlib import import_module
from typing import Any

from keelbook.ledger.api.reader import Reader
from keelbook.ledger.engine.session import Session

# The module under `api`, its class, and the methods that are worth a short cut.
PARTS = {
    ("accounts", "AccountCommands"): "costs statement value",
    ("ask", "AskCommands"): "diff blame trace title inspect engage",
    ("branches", "BranchCommands"): "branch branches tag tags",
    ("crew", "CrewCommands"): "hire dismiss crew",
    ("fleet", "FleetCommands"): "fleet balance",
    ("history", "HistoryCommands"): "undo redo revert amend reveal",
    ("keep", "KeepCommands"): "rebuild backup dump restore",
    ("log", "LogCommands"): "log",
    ("money", "MoneyCommands"): "finance pay income expense",
    ("price", "PriceCommands"): "price price_part",
    ("purse", "PurseCommands"): "deposit withdraw",
    ("service", "ServiceCommands"): "retrofit alter remove damage destroy use repair",
    ("stakes", "StakeCommands"): "stake payout",
    ("stores", "StoreCommands"): "store sell",
    ("story", "StoryCommands"): "transfer rename retire lose scrap note",
    ("yard", "YardCommands"): "new roll clone fit commission acquire",
}


class BookOnDemand(Session, Reader):
    """Asked for a method that it lacks, it takes on the part of `Book` that has it."""

    def __getattr__(self, name: str) -> Any:
        self.__class__ = type("Book", (part_with(name), BookOnDemand), {})
        return object.__getattribute__(self, name)


def part_with(method: str) -> type:
    homes = ((f"api.{m}", part) for (m, part), names in PARTS.items() if method in names.split())
    module, name = next(homes, ("book", "Book"))
    part: type = getattr(import_module(f"keelbook.ledger.{module}"), name)
    return part
