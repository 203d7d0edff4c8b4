"""Putting the site together."""

from dataclasses import dataclass
from pathlib import Path

from jinja2 import FileSystemLoader

from keelbook.domain.errors import Unassessable
from keelbook.domain.names import label_key
from keelbook.domain.timeline import NOW
from keelbook.projections.discretion import unnumbered
from keelbook.projections.dossier import dossier_page, typesetting
from keelbook.projections.reports.balance import Balance, balances
from keelbook.projections.reports.fleet import FleetEntry, fleet
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.site.file_names import file_names
from keelbook.projections.tables.history import History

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


@dataclass(frozen=True)
class _Purse:
    balance: Balance
    ships: list[FleetEntry]


def site(history: History) -> Site:
    """`history` is the players', and nothing in a page depends on when or where it was made."""
    tables, entries = history.tables, fleet(history.tables)
    names = file_names(entry.ship for entry in entries)
    branches = {line.ship_name: line for line in tables.every_branch() if line.is_main}
    pages, sheets, faults = {}, {}, {}
    for ship, name in names.items():
        try:
            pages[name] = unnumbered(dossier_page(history, branches[ship], NOW, _LINKS))
        except Unassessable as fault:
            faults[ship] = unnumbered(fault.cause)
        else:
            sheets[ship] = unnumbered(build_sheet(history.vessel(branches[ship])))
    dossiers = {ship: names[ship] for ship in sheets}
    purses = [_Purse(each, _owned(each, entries)) for each in balances(history, NOW)]
    style = typesetting.read("register.css") + (_FOLDER / "site.css").read_text(encoding="utf-8")
    common = {
        "links": _LINKS,
        "today": tables.latest_date(),
        "dossiers": dossiers,
        "style": style,
        "policy": typesetting.policy(style),
    }
    pages[PURSE] = _templates.get_template("purse.html").render(common, purses=purses)
    pages[FLEET] = _templates.get_template("fleet.html").render(
        common, ships=entries, sheets=sheets
    )
    return Site(pages, dossiers, faults)


def _owned(balance: Balance, ships: list[FleetEntry]) -> list[FleetEntry]:
    owner = label_key(balance.owner or "")
    return [ship for ship in ships if label_key(ship.owner or "") == owner]
