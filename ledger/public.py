"""All that `keelbook.ledger` offers: `Book`, what it returns and what it raises."""

from keelbook.domain.accounts.stores import Item
from keelbook.domain.assessment import Line
from keelbook.domain.errors import (
    BadBook,
    BadPack,
    BadValue,
    Clash,
    Command,
    IllegalDesign,
    NotFound,
    Option,
    Refusal,
    Unassessable,
)
from keelbook.domain.pricing.charge import Term
from keelbook.domain.solver.solver import Conflict, NoSolution
from keelbook.domain.system import Attack, Engagement
from keelbook.ledger.api.ask import Inspection
from keelbook.ledger.api.batches import Receipt
from keelbook.ledger.api.clock import BillDue, LeftYard, Today
from keelbook.ledger.api.history import Withdrawal
from keelbook.ledger.api.keep import Dump, Kept, Upgrade
from keelbook.ledger.api.plans import BranchEntry, TagEntry
from keelbook.ledger.api.pulling import EnteredTwice, Pulled
from keelbook.ledger.api.rules import Adoption, Offering, RulesFile
from keelbook.ledger.api.share import LeftOut, Publication, Published
from keelbook.ledger.api.tonight import Act, Tonight, Undoable
from keelbook.ledger.audit.report import ChargeDifference, Fault, PackDifference, Verification
from keelbook.ledger.book import Book
from keelbook.ledger.engine.outcome import BookOutcome, LoanQuote, Outcome, Proceeds
from keelbook.ledger.imports.design import ImportedShip
from keelbook.ledger.imports.spreadsheet.effects import PurseChange, ShipChange
from keelbook.ledger.imports.spreadsheet.run import EnteredRows, ImportedRows
from keelbook.ledger.players import PlayersBook
from keelbook.projections.reports.balance import Balance, Stake
from keelbook.projections.reports.blame import Departure, Provenance
from keelbook.projections.reports.cash_book import CashBook, CashEntry, CategoryTotal
from keelbook.projections.reports.catalogue import Misprint, PartEntry, TemplateEntry
from keelbook.projections.reports.comparison import Comparison, Plan
from keelbook.projections.reports.costs import MonthlyCosts, Offer, RunningLoan
from keelbook.projections.reports.figures import FigureChange, PackFigure, PackFigures
from keelbook.projections.reports.fleet import FleetEntry
from keelbook.projections.reports.log import Amendment, LogEntry
from keelbook.projections.reports.merge_cost import MergeCost
from keelbook.projections.reports.part_price import PartPrice, WorkedCharge
from keelbook.projections.reports.price_trail import PriceTrail, TrailLine
from keelbook.projections.reports.roster import Service
from keelbook.projections.reports.solution import Solution
from keelbook.projections.reports.statement import (
    Entry,
    MonthsBill,
    OwnerAccount,
    Statement,
)
from keelbook.projections.reports.timelines import Fortune, Life, Lives
from keelbook.projections.reports.title import Holding
from keelbook.projections.reports.trace import Trace, TraceStep, Whereabouts
from keelbook.projections.reports.value import CompanyValue, Valuation
from keelbook.projections.reports.workings import Working
from keelbook.projections.sheet import (
    Breach,
    Creditor,
    Damage,
    Difference,
    Fitted,
    Hired,
    Lot,
    Reading,
    Sheet,
    Usage,
    Vacancy,
)
from keelbook.projections.sheet_building import PartChange
from keelbook.projections.tables.query import Answer

__all__ = [
    "Act",
    "Adoption",
    "Amendment",
    "Answer",
    "Attack",
    "BadBook",
    "BadPack",
    "BadValue",
    "Balance",
    "BillDue",
    "Book",
    "BookOutcome",
    "BranchEntry",
    "Breach",
    "CashBook",
    "CashEntry",
    "CategoryTotal",
    "ChargeDifference",
    "Clash",
    "Command",
    "CompanyValue",
    "Comparison",
    "Conflict",
    "Creditor",
    "Damage",
    "Departure",
    "Difference",
    "Dump",
    "Engagement",
    "EnteredRows",
    "EnteredTwice",
    "Entry",
    "Fault",
    "FigureChange",
    "Fitted",
    "FleetEntry",
    "Fortune",
    "Hired",
    "Holding",
    "IllegalDesign",
    "ImportedRows",
    "ImportedShip",
    "Inspection",
    "Item",
    "Kept",
    "LeftOut",
    "LeftYard",
    "Life",
    "Line",
    "Lives",
    "LoanQuote",
    "LogEntry",
    "Lot",
    "MergeCost",
    "Misprint",
    "MonthlyCosts",
    "MonthsBill",
    "NoSolution",
    "NotFound",
    "Offer",
    "Offering",
    "Option",
    "Outcome",
    "OwnerAccount",
    "PackDifference",
    "PackFigure",
    "PackFigures",
    "PartChange",
    "PartEntry",
    "PartPrice",
    "Plan",
    "PlayersBook",
    "PriceTrail",
    "Proceeds",
    "Provenance",
    "Publication",
    "Published",
    "Pulled",
    "PurseChange",
    "Reading",
    "Receipt",
    "Refusal",
    "RulesFile",
    "RunningLoan",
    "Service",
    "Sheet",
    "ShipChange",
    "Solution",
    "Stake",
    "Statement",
    "TagEntry",
    "TemplateEntry",
    "Term",
    "Today",
    "Tonight",
    "Trace",
    "TraceStep",
    "TrailLine",
    "Unassessable",
    "Undoable",
    "Upgrade",
    "Usage",
    "Vacancy",
    "Valuation",
    "Verification",
    "Whereabouts",
    "Withdrawal",
    "WorkedCharge",
    "Working",
]
