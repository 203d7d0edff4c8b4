"""A branch's sheet: the stored one, or for the past one worked out afresh."""

import sqlite3
from dataclasses import replace

from keelbook.domain.timeline import NOW, Branch, Moment
from keelbook.projections.sheet import Sheet
from keelbook.projections.tables.lookup import Tables

_SHEET = "SELECT sheet, fault FROM sheets WHERE branch = ?"


def sheet_of(tables: Tables, branch: Branch, moment: Moment = NOW) -> Sheet:
    stored, fault = next(tables.rows(_SHEET, branch.id), ("", None))
    if moment == NOW and fault is None:
        try:
            sheet = Sheet.from_json(stored)
        except (ValueError, TypeError, KeyError) as error:
            raise sqlite3.DatabaseError("a stored sheet is not whole") from error
    else:
        from keelbook.projections.sheet_building import build_sheet  # noqa: PLC0415
        from keelbook.projections.tables.history import History  # noqa: PLC0415

        sheet = build_sheet(History(tables).vessel(branch, moment))
    return sheet if branch.is_main else replace(sheet, ship=branch.ship_name, branch=branch.name)
