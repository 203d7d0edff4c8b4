"""The cutaway as an SVG file."""

import re

from keelbook.domain.state.timeline import Branch, Moment
from keelbook.projections.cutaway.drawing import draw
from keelbook.projections.dossier.typesetting import read, templates
from keelbook.projections.reports.sheets import sheet_of
from keelbook.projections.tables.history import History

_KEY_TOP = 300


def picture(history: History, branch: Branch, moment: Moment) -> str:
    sheet = sheet_of(history.tables, branch, moment)
    drawing = draw(sheet)
    return templates.get_template("picture.html").render(
        drawing=drawing,
        date=sheet.as_of,
        items=sorted(drawing.items, key=lambda item: not item.number),
        rows=(len(drawing.items) + 1) // 2,
        notes=drawing.unseen_damage,
        top=_KEY_TOP,
        style=_style(),
    )


def _style() -> str:
    """With its colours written out, since few programs but browsers read CSS variables."""
    colours = re.findall(r"--(\w+): (#\w+);", read("register.css"))
    shapes = read("cutaway.css").partition("/* On a page */")[0] + read("picture.css")

    def coloured(palette: dict[str, str]) -> str:
        return re.sub(r"var\(--(\w+)\)", lambda name: palette[name[1]], shapes)

    # The day's colours come first in the file, and the night's last.
    day, night = coloured(dict(reversed(colours))), coloured(dict(colours))
    return f"{day}@media screen and (prefers-color-scheme: dark) {{\n{night}}}"
