"""A branch's sheet: the stored one, or for the past one worked out afresh."""

import sqlite3
from dataclasses import replace

from keelbook.domain.accounts.dues import Dues
from keelbook.domain.state.timeline import NOW, Branch, Moment
from keelbook.projections.sheet import Sheet
from keelbook.projections.tables.lookup import Tables
from keelbook.projections.tables.rows import SheetRow


def sheet_of(tables: Tables, branch: Branch, moment: Moment = NOW) -> Sheet:
    stored = tables.sheet(branch.id) or SheetRow(branch.id, None, None, "", "", "")
    if moment == NOW and stored.fault is None:
        try:
            sheet, dues = Sheet.from_json(stored.sheet or ""), Dues.from_json(stored.dues)
        except (ValueError, TypeError, KeyError) as error:
            raise sqlite3.DatabaseError("a stored sheet is not whole") from error
    else:
        from keelbook.projections.sheet_building import build_sheet  # noqa: PLC0415
        from keelbook.projections.tables.history import History  # noqa: PLC0415
        from keelbook.projections.tables.tallies import tally  # noqa: PLC0415

        history = History(tables)
        sheet = build_sheet(history.vessel(branch, moment))
        dues = tally(history, branch, moment).dues()
    if not branch.is_main:
        # A plan is owed nothing.
        sheet, dues = replace(sheet, ship=branch.ship_name, branch=branch.name), Dues(sheet.date)
    return sheet.on(tables.date_at(moment), dues)
