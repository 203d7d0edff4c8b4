"""Every command but `import`, which is made of these."""

from keelbook.ledger.api.accounts import AccountCommands
from keelbook.ledger.api.ask import AskCommands
from keelbook.ledger.api.branches import BranchCommands
from keelbook.ledger.api.crew import CrewCommands
from keelbook.ledger.api.exchange import ExchangeCommands
from keelbook.ledger.api.fleet import FleetCommands
from keelbook.ledger.api.history import HistoryCommands
from keelbook.ledger.api.keep import KeepCommands
from keelbook.ledger.api.log import LogCommands
from keelbook.ledger.api.merge import MergeCommands
from keelbook.ledger.api.money import MoneyCommands
from keelbook.ledger.api.once import OnceCommands
from keelbook.ledger.api.price import PriceCommands
from keelbook.ledger.api.purse import PurseCommands
from keelbook.ledger.api.query import QueryCommands
from keelbook.ledger.api.rules import RulesCommands
from keelbook.ledger.api.service import ServiceCommands
from keelbook.ledger.api.shipwright import ShipwrightCommands
from keelbook.ledger.api.stakes import StakeCommands
from keelbook.ledger.api.story import StoryCommands
from keelbook.ledger.api.yard import YardCommands


class CampaignCommands(
    ExchangeCommands,
    ShipwrightCommands,
    RulesCommands,
    KeepCommands,
    OnceCommands,
    QueryCommands,
    MoneyCommands,
    PurseCommands,
    StakeCommands,
    CrewCommands,
    AskCommands,
    AccountCommands,
    PriceCommands,
    LogCommands,
    FleetCommands,
    MergeCommands,
    BranchCommands,
    HistoryCommands,
    ServiceCommands,
    StoryCommands,
    YardCommands,
):
    pass
