"""Accounts, and the postings that move money from one to another. See docs/accounts.md."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from keelbook.domain.values.bills import BILLS, BillKind
from keelbook.domain.values.names import label_key

AccountKind = Literal["cash", "credit", "loan", "claim", "cargo", "outside"] | BillKind


_TRADE = ("income", "expense", "upkeep", "finance", "retrofit", "repair", "spares", "cargo")
_SEEN_BY_PAYEE = {"purchase": "sale", "spares": "parts sold"}


class Account(NamedTuple):
    """A debt has a negative balance.

    A `claim` is all that is owed to a hand, lender or seller. `credit` is money paid ahead.
    """

    kind: AccountKind
    owner: str | None = None
    name: str = ""
    """The hand or lender that it is owed to, or what a bill of the table's own is called."""

    @property
    def creditor(self) -> str:
        return "" if self.kind == "bill" else self.name

    @property
    def is_bills(self) -> bool:
        return self.kind in BILLS or self.kind == "credit"

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, label_key(self.owner or ""), label_key(self.name)

    def belongs_to(self, owner: str | None) -> bool:
        return self.kind != "outside" and label_key(self.owner or "") == label_key(owner or "")


OUTSIDE = Account("outside")
"""Everyone who is not in the book."""


def cash(owner: str | None) -> Account:
    return Account("cash", owner)


def claim(creditor: str) -> Account:
    """A creditor with no name is the outside world."""
    return Account("claim", creditor) if creditor else OUTSIDE


class Posting(NamedTuple):
    date: str
    event: int | None
    """`None` for what happens when a month ends, which no event records."""
    kind: str
    """What sort of dealing it is, such as `purchase`, `income` or `payment`."""
    category: str
    """The table's own word for it, or else ours."""
    label: str
    payer: Account
    payee: Account
    amount: int
    origin: str = "stated"

    @property
    def sides(self) -> tuple[tuple[Account, int], tuple[Account, int]]:
        """Each account, with the change in its balance."""
        return (self.payer, -self.amount), (self.payee, self.amount)

    @property
    def is_trade(self) -> bool:
        """It counts towards profit, unlike a ship's price, a loan, a deposit or a payout."""
        return self.kind in _TRADE and self.category != "loan"

    @property
    def is_creditors_own(self) -> bool:
        """It is between a creditor's claim and their own purse, or the outside world."""
        claims = [account for account, _ in self.sides if account.kind == "claim"]
        return bool(claims) and all(
            account == OUTSIDE
            or (account.kind in ("claim", "cash") and account.belongs_to(claims[0].owner))
            for account, _ in self.sides
        )

    def category_for(self, account: Account) -> str:
        """One owner's purchase is the other's sale."""
        sold = account == self.payee and self.category == self.kind
        return _SEEN_BY_PAYEE.get(self.kind, self.category) if sold else self.category

    def renamed(self, rename: Callable[[str | None], str | None]) -> "Posting":
        payer, payee = (each._replace(owner=rename(each.owner)) for each, _ in self.sides)
        return self._replace(payer=payer, payee=payee)


class Balances:
    """Each account's balance. Names that differ only in case are one, under the first spelling."""

    def __init__(self, balances: Iterable[tuple[Account, int]] = ()) -> None:
        self._by_key: dict[tuple[str, str, str], tuple[Account, int]] = {}
        self.add(balances)

    def __iter__(self) -> Iterator[tuple[Account, int]]:
        return iter(self._by_key.values())

    def __getitem__(self, account: Account) -> int:
        return self._by_key.get(account.key, (account, 0))[1]

    def add(self, changes: Iterable[tuple[Account, int]]) -> None:
        for account, change in changes:
            first, balance = self._by_key.get(key := account.key, (account, 0))
            self._by_key[key] = first, balance + change

    def total(self, owner: str | None, *kinds: AccountKind) -> int:
        key = label_key(owner or "")
        mine = (each for each in self._by_key if each[1] == key and each[0] in kinds)
        return sum(self._by_key[each][1] for each in mine)

    def owed(self, owner: str | None) -> int:
        """Unpaid bills. Negative is credit."""
        return -self.total(owner, *BILLS, "credit")

    def debts(self, owner: str | None) -> list[tuple[Account, int]]:
        """What an owner owes each creditor, in the order of payment. Negative is an overpayment."""
        whose = label_key(owner or "")
        own = [entry for key, entry in self._by_key.items() if key[1] == whose and entry[1]]
        return [(each, -balance) for kind in BILLS for each, balance in own if each.kind == kind]


def spread(amount: int, debts: Iterable[tuple[Account, int]]) -> list[tuple[Account, int]]:
    """How much of each debt a sum meets, taking them in order."""
    shares = []
    for account, owed in debts:
        if (share := min(owed, amount)) > 0:
            shares.append((account, share))
            amount -= share
    return shares
