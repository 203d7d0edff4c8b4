"""The model's money: each credit goes from one purse to another, or to or from the outside world.

Like `model`, it imports nothing from Keelbook.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, pairwise

OUTSIDE = "the outside world"
TERM, DIVISOR = 480, 240
"""Every system's mortgage: so many instalments, each this fraction of the sum."""


class Impossible(Exception):
    """The deeds cannot all have happened."""


def rounded(top, bottom):
    return int(Fraction(top, bottom) + Fraction(1, 2))


def months(start, day):
    """Twelve share the year's 365 days, and each ends on a whole day."""
    return (12 * (day - start + 1) - 1) // 365


def month_start(month):
    return month * 365 // 12


def portions(amount, stakes):
    """Rounding the running total leaves no credit over."""
    whole = sum(stakes.values())
    marks = [0, *(rounded(amount * so_far, whole) for so_far in accumulate(stakes.values()))]
    return dict(zip(stakes, (b - a for a, b in pairwise(marks)), strict=True))


@dataclass(frozen=True, eq=False)
class Loan:
    signed: int
    principal: int

    def due(self, day):
        return rounded(self.principal, DIVISOR) * months(self.signed, day)

    def balance(self, day):
        return rounded(self.principal * (TERM - months(self.signed, day)), TERM)


class Business:
    """One ship's dealings, or those that name no ship. It is told who owns the ship at each."""

    def __init__(self):
        self.cash, self.day, self.signed = Counter(), 0, 0
        self.billed = Counter()
        """By owner, what loans have asked of them, less all that they have paid towards bills."""
        self.salaries, self.earned = Counter(), Counter()
        """By owner, what has fallen due; and by hand, this month's salary times days."""
        self.stakes_ended = False
        self.loans, self.stakes, self.crew = {}, {}, {}

    def borrowed(self):
        return sum(loan.balance(self.day) for loan in self.loans)

    def run_to(self, day, owner):
        self.billed[owner] += sum(loan.due(day) - loan.due(self.day) for loan in self.loans)
        while self.day < day:
            end = month_start(months(0, self.day) + 1)
            days = min(end, day) - self.day
            self.earned.update({name: salary * days for name, salary in self.crew.items()})
            if end <= day:
                self._bill_salaries(owner)
            self.day += days
        self.day = day
        return self

    def _bill_salaries(self, owner):
        month = months(0, self.day)
        length = month_start(month + 1) - month_start(month)
        self.salaries[owner] += sum(rounded(each, length) for each in self.earned.values())
        self.earned = Counter()

    def do(self, deed, owner, keepers):
        self.run_to(deed.day, owner)
        present, owner = owner, deed.written_for or owner
        if owner != present and deed.what in ("transfer", "strip", "finance"):
            raise Impossible
        self._pay(owner or deed.owner, OUTSIDE, deed.credits)
        match deed.what:
            case "income":
                self._pay(OUTSIDE, owner, deed.price)
            case "expense" | "spare":
                self._pay(owner, OUTSIDE, deed.price)
            case "deposit" | "withdraw":
                self._pay(deed.payer or OUTSIDE, deed.payee or OUTSIDE, deed.price)
            case "sell":
                (item,) = deed.taken
                self._pay(deed.keeper or OUTSIDE, keepers.get(item), deed.price)
            case "transfer" | "strip":
                self._pay(deed.owner, owner, deed.price)
                self._call_in([] if deed.keeps_loans else self.loans, owner)
                if deed.owner != owner:
                    self._bill_salaries(owner)
                    self.stakes_ended, self.stakes, self.crew = bool(self.stakes), {}, {}
            case "finance":
                self._call_in([] if deed.keeps_loans else self.loans, owner)
                self._pay(OUTSIDE, owner, deed.loans[0].principal)
                self.signed += 1
                self.loans[deed.loans[0]] = self.signed
            case "pay":
                self._call_in(deed.loans, present)
                self._pay(deed.payer or owner, OUTSIDE, deed.price)
                self.billed[deed.payer or owner] -= deed.price
            case "stake":
                kept = {name: n for name, n in self.stakes.items() if name not in deed.people}
                self.stakes = {name: n for name, n in (kept | deed.people).items() if n}
            case "payout":
                for holder, portion in portions(deed.price, deed.people).items():
                    self._pay(owner, holder, portion)
            case "hire" | "dismiss":
                (name,) = deed.people
                if (name in self.crew) == (deed.what == "hire"):
                    raise Impossible
                if self.crew.pop(name, None) is None:
                    self.crew |= deed.people

    def _pay(self, payer, payee, amount):
        self.cash[payer] -= amount
        self.cash[payee] += amount

    def _call_in(self, loans, owner):
        for loan in list(loans):
            if self.loans.pop(loan, None) is None:
                raise Impossible
            self.billed[owner] += loan.balance(self.day)
