"""A ship's design as TOML, which `import` reads back."""

import tomli_w

from keelbook.domain import design_files
from keelbook.domain.timeline import Branch, Moment
from keelbook.projections.tables.history import History


def design_file(history: History, branch: Branch, moment: Moment) -> str:
    vessel = history.vessel(branch, moment)
    name = vessel.ship.name if branch.is_main else branch.ship_name
    return tomli_w.dumps(design_files.write(name, vessel))
