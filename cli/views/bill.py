"""A bill, line by line."""

from collections.abc import Sequence

from keelbook.cli.printing import table
from keelbook.domain.amounts import credits
from keelbook.domain.assessment import Line
from keelbook.domain.values.formatting import said_label


def show_bill(lines: Sequence[Line], total: int) -> None:
    rows = [
        (said_label(line.label, line.part), line.arithmetic, credits(line.amount), line.origin)
        for line in lines
    ]
    table(["Item", "Arithmetic", ">Credits", "=Origin"], [*rows, ("Total", "", credits(total), "")])
