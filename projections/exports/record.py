"""A ship's sheet and price trail together, and their JSON."""

from dataclasses import replace

from keelbook.domain import design_files
from keelbook.domain.timeline import Branch, Moment
from keelbook.projections.discretion import unnumbered
from keelbook.projections.json_form import dumps
from keelbook.projections.reports.price_trail import PriceTrail, price_trail
from keelbook.projections.sheet import Sheet
from keelbook.projections.sheet_building import build_sheet
from keelbook.projections.tables.history import History
from keelbook.projections.tables.tallies import tally


def sheet_and_trail(history: History, branch: Branch, moment: Moment) -> tuple[Sheet, PriceTrail]:
    trail = price_trail(history, branch, moment)
    sheet = build_sheet(history.vessel(branch, moment))
    trail = unnumbered(trail) if history.tables.for_players else trail
    if branch.is_main:
        dues = tally(history, branch, moment).dues()
        sheet = replace(sheet, arrears=dues.arrears(history.tables.date_at(moment)))
    return replace(sheet, ship=trail.ship, branch=trail.branch), trail


def json_record(history: History, branch: Branch, moment: Moment) -> str:
    """The keys of `show --json` and `price --json`, and the design file that `import` reads."""
    sheet, trail = sheet_and_trail(history, branch, moment)
    design = design_files.write(sheet.ship, history.vessel(branch, moment))
    return dumps({**vars(sheet), **vars(trail), "design_file": design}, indent=2)
