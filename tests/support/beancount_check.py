"""Beancount itself adds up the whole book's export."""

from beancount import loader
from beancount.core import realization
from beancount.core.data import Open


def assert_beancount_agrees(book, at=None):
    entries, errors, _ = loader.load_string(book.export(format="beancount", at=at))
    assert errors == []
    accounts, found, told = realization.realize(entries), {}, {}
    for opened in (entry for entry in entries if isinstance(entry, Open)):
        root, _, leaf = opened.account.split(":")
        held = realization.get(accounts, opened.account).balance.get_currency_units("CR").number
        if root in ("Assets", "Liabilities") and held:
            found[opened.meta.get("owner"), leaf] = held
    for each in book.balance(at=at):
        sums = {"Cash": each.cash, "Bills": -each.owed, "Loan": -each.loans, "Ships": each.ships}
        sums |= {"Lent": each.lent, "Cargo": each.cargo, "Stakes": each.stakes}
        assert sum(sums.values()) == each.worth
        told |= {(each.owner, leaf): amount for leaf, amount in sums.items() if amount}
    assert found == told
