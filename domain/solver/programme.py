"""An integer programme, stated exactly and solved by HiGHS.

Each row is scaled to whole numbers first, so the solver's tolerances cannot blur a limit.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from keelbook.domain.amounts import Exact
from keelbook.domain.errors import Refusal

Sum = Mapping[int, Exact]
"""Variables, and what each is multiplied by."""


def added(*sums: Sum) -> Sum:
    total: dict[int, Exact] = {}
    for terms in sums:
        for variable, factor in terms.items():
            total[variable] = total.get(variable, 0) + factor
    return total


def times(terms: Sum, factor: Exact) -> Sum:
    return {variable: own * factor for variable, own in terms.items()}


class Programme:
    def __init__(self) -> None:
        try:
            import highspy  # noqa: PLC0415
        except ImportError:
            raise Refusal(
                "This search needs the HiGHS solver.",
                'Install it with `uv sync --extra solver`, or `pip install ".[solver]"` in a'
                " clone.",
            ) from None
        self._highspy: Any = highspy
        self._solver = self._highspy.Highs()
        self._solver.setOptionValue("output_flag", False)
        self._solver.setOptionValue("mip_rel_gap", 0.0)
        self._size = 0
        self._contradictory = False

    def variable(self, low: int, high: int) -> int:
        """A new whole number to be found."""
        self._contradictory |= low > high
        self._solver.addVar(low, max(low, high))
        self._solver.changeColIntegrality(self._size, self._highspy.HighsVarType.kInteger)
        self._size += 1
        return self._size - 1

    def require(self, terms: Sum, low: Exact | None = None, high: Exact | None = None) -> None:
        whole, unit = _whole(terms)
        least = -math.inf if low is None else math.ceil(low / unit)
        greatest = math.inf if high is None else math.floor(high / unit)
        if least > greatest or not (whole or least <= 0 <= greatest):
            self._contradictory = True
        elif whole:
            self._solver.addRow(least, greatest, len(whole), list(whole), list(whole.values()))

    def require_below(self, terms: Sum, limit: Exact) -> None:
        _, unit = _whole(terms)
        self.require(terms, high=(math.ceil(limit / unit) - 1) * unit)

    def minimise(self, *objectives: Sum) -> list[int] | None:
        """The variables' values, or `None`. Each objective breaks the ties of the one before."""
        if self._contradictory:
            return None
        solver, statuses, values = self._solver, self._highspy.HighsModelStatus, []
        for objective in objectives:
            whole, _ = _whole(objective)
            columns = list(range(self._size))
            solver.changeColsCost(self._size, columns, [whole.get(each, 0) for each in columns])
            solver.run()
            status = solver.getModelStatus()
            if status == statuses.kInfeasible:
                return None
            if status != statuses.kOptimal:
                cause = solver.modelStatusToString(status)
                raise Refusal(f"HiGHS could not finish ({cause}). Demand smaller figures.")
            values = [round(value) for value in solver.getSolution().col_value]
            self.require(whole, high=sum(factor * values[each] for each, factor in whole.items()))
        return values


def _whole(terms: Sum) -> tuple[dict[int, int], Fraction]:
    """The terms as whole multiples of the largest unit that divides them all, and that unit."""
    exact = {variable: Fraction(factor) for variable, factor in terms.items() if factor}
    numerator = math.gcd(*(factor.numerator for factor in exact.values())) or 1
    unit = Fraction(numerator, math.lcm(*(factor.denominator for factor in exact.values())))
    return {variable: int(factor / unit) for variable, factor in exact.items()}, unit
