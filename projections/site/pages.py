"""The pages of the players' site, and the names of their files."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from jinja2 import FileSystemLoader

from keelbook.domain.errors import Unassessable
from keelbook.domain.state.timeline import NOW
from keelbook.domain.values.names import label_key
from keelbook.projections.dossier import dossier_page, typesetting
from keelbook.projections.redaction import unnumbered
from keelbook.projections.reports.balance import Balance, Stake, balances_and_companies
from keelbook.projections.reports.cash_book import cash_book
from keelbook.projections.reports.fleet import FleetEntry, fleet
from keelbook.projections.reports.value import Valuation, valuation
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import tally

_LONGEST = 48


def file_names(ships: Iterable[str], prefix: str = "ship") -> dict[str, str]:
    """Of ships whose names come out alike, the first keeps the plain one.

    Lower-case ASCII cannot clash by case or by Unicode form. The prefix keeps a ship from being
    `index`, or one of Windows's devices such as `con`.
    """
    stems: dict[str, str] = {}
    for ship in ships:
        stem = _slug(ship)
        if not stem or stem in stems:
            # No slug has two hyphens together, so this is no other ship's plain name.
            stem += f"--{hashlib.sha256(ship.encode()).hexdigest()[:12]}"
        stems[stem] = ship
    return {ship: f"{prefix}-{stem}.html" for stem, ship in stems.items()}


def _slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in letters if not unicodedata.combining(each))
    return "-".join(re.findall(r"[a-z0-9]+", unaccented.lower()))[:_LONGEST].rstrip("-")


FLEET, PURSE = "index.html", "purse.html"
_LINKS = {"Fleet": FLEET, "Purse": PURSE}
_FOLDER = Path(__file__).parent
_templates = typesetting.templates.overlay(loader=FileSystemLoader([_FOLDER, typesetting.FOLDER]))


@dataclass(frozen=True)
class Site:
    pages: dict[str, str]
    """By file name. The fleet's is last, so that it is written after those that it links to."""
    dossiers: dict[str, str]
    """Each ship's file name."""
    faults: dict[str, str]
    """For each ship that has no dossier, why."""
    owners: tuple[str, ...]


@dataclass(frozen=True)
class _Purse:
    balance: Balance
    ships: list[FleetEntry]
    stakes: list[tuple[str, Stake]]
    """With the name of the ship that each is in."""
    holders: tuple[Stake, ...]
    """Those of the owner, as a company."""


def site(history: History) -> Site:
    """`history` is the players', and nothing in a page depends on when or where it was made."""
    tables, entries = history.tables, fleet(history.tables)
    names = file_names(entry.ship for entry in entries)
    branches = {line.ship_name: line for line in tables.every_branch() if line.is_main}
    pages, sheets, worths, faults = {}, {}, {}, {}
    for ship, name in names.items():
        try:
            pages[name] = dossier_page(history, branches[ship], NOW, _LINKS)
        except Unassessable as fault:
            faults[ship] = fault.cause
        else:
            vessel, dues = history.vessel(branches[ship]), tally(history, branches[ship]).dues()
            sheets[ship] = unnumbered(build_sheet(vessel))
            worths[ship] = valuation(ship, vessel, dues, tables.date_at(NOW))
    dossiers = {ship: names[ship] for ship in sheets}
    everyone, companies = balances_and_companies(tables, NOW)
    purses = [_purse(each, entries, worths, companies) for each in everyone]
    cash_books = file_names(filter(None, (each.owner for each in everyone)), "cash")
    style = typesetting.read("register.css") + (_FOLDER / "site.css").read_text(encoding="utf-8")
    common = {
        "links": _LINKS,
        "today": tables.today(),
        "dossiers": dossiers,
        "cash_books": cash_books,
        "instalments": {
            ship: sum(loan.monthly for loan in worth.loans) for ship, worth in worths.items()
        },
        "style": style,
        "policy": typesetting.policy(style),
    }
    for owner, name in cash_books.items():
        book = cash_book(history, owner, None, tables.date_at(NOW))
        pages[name] = _templates.get_template("cash_book.html").render(common, book=book)
    pages[PURSE] = _templates.get_template("purse.html").render(common, purses=purses)
    pages[FLEET] = _templates.get_template("fleet.html").render(
        common, ships=entries, sheets=sheets
    )
    named = [*(each.balance.owner for each in purses), *(each.owner for each in entries)]
    return Site(pages, dossiers, faults, tuple(dict.fromkeys(filter(None, named))))


def _purse(
    balance: Balance,
    ships: list[FleetEntry],
    worths: dict[str, Valuation],
    companies: dict[str, tuple[Stake, ...]],
) -> _Purse:
    owner = label_key(balance.owner or "")
    stakes = ((ship, stake) for ship, worth in worths.items() for stake in worth.stakes)
    return _Purse(
        balance=balance,
        ships=[ship for ship in ships if label_key(ship.owner or "") == owner],
        stakes=[(ship, stake) for ship, stake in stakes if label_key(stake.holder) == owner],
        holders=companies.get(owner, ()),
    )
