"""The monthly bill, the statement, a ship's value and the stores."""

from collections.abc import Sequence

from keelbook.cli.printing import Cell, heading, house_note, say, stacked, sums, table
from keelbook.cli.views.outcome import show_bill
from keelbook.domain.accounts.stores import Item
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import many, said
from keelbook.domain.values.names import words
from keelbook.projections.reports.balance import Stake
from keelbook.projections.reports.cash_book import CashBook, CategoryTotal
from keelbook.projections.reports.costs import MonthlyCosts, Offer, RunningLoan
from keelbook.projections.reports.statement import MonthsBill, OwnerAccount, Statement
from keelbook.projections.reports.value import CompanyValue, Valuation


def show_costs(costs: MonthlyCosts) -> None:
    say(f"{costs.ship}: a month's bill, as of {costs.date}", "bold")
    show_bill(costs.lines, costs.total)
    for line in costs.yearly:
        say(f"Every year there is also {line.label}, at {credits(line.amount)}.")
    show_loans(costs.loans)
    if costs.offers:
        heading("If financed (keelbook finance SHIP MODEL)")
        rows = [
            (
                stacked(words(name), offer.about),
                credits(offer.down),
                credits(offer.monthly),
                stacked(_term(offer), f"{credits(offer.total)} in all" if offer.total else ""),
                offer.origin,
            )
            for name, offer in costs.offers.items()
        ]
        table(["Model", ">Down", ">Monthly", "Term", "=Origin"], rows)


def show_loans(loans: Sequence[RunningLoan]) -> None:
    rows = [
        (
            str(loan.number or ""),
            stacked(words(loan.model), loan.lender),
            credits(loan.monthly),
            "while held" if loan.months_left is None else many(loan.months_left, "month"),
            credits(loan.payoff),
        )
        for loan in loans
    ]
    if rows:
        say()
        table(["=Loan", "Terms", ">Monthly", "Left", ">To settle"], rows)


def show_value(value: Valuation | CompanyValue) -> None:
    if isinstance(value, CompanyValue):
        say(f"{value.owner} is worth {credits(value.equity)} on {value.date}", "bold")
        sums(*((line.label, line.amount) for line in value.lines), ("Equity", value.equity))
        _show_stakes(value.stakes)
        return
    say(f"{value.ship} would fetch {credits(value.value)} on {value.date}", "bold")
    show_bill(value.lines, value.value)
    say()
    sums(
        *((f"Loan {loan.number}, {words(loan.model)}", -loan.balance) for loan in value.loans),
        *([("Arrears", -value.arrears)] if value.arrears else []),
        ("Equity", value.equity),
    )
    _show_stakes(value.stakes)
    house_note(value.system, value.house_figures)


def _show_stakes(stakes: Sequence[Stake]) -> None:
    if stakes:
        say()
        rows = [(each.holder, f"{each.shares:,}", credits(each.equity)) for each in stakes]
        table(["Holder", ">Shares", ">Owed if they leave"], rows)


def _show_cash_book(book: CashBook) -> None:
    say(f"{book.owner}'s cash book: {book.since or 'the start'} to {book.until}", "bold")
    several = len({entry.ship for entry in book.entries} - {None}) > 1
    rows = [
        (
            each.date,
            f"{each.label} ({each.ship})" if several and each.ship else each.label,
            each.category,
            credits(each.amount),
            credits(each.cash),
        )
        for each in book.entries
    ]
    opening = (book.since or "", "Opening cash", "", "", credits(book.opening))
    closing = (book.until, "Closing cash", "", "", credits(book.closing))
    table(["=Date", "Entry", "Category", ">Amount", ">Cash"], [opening, *rows, closing])
    _show_categories(book.categories, book.profit)


def _show_categories(categories: Sequence[CategoryTotal], profit: int) -> None:
    if categories:
        say()
        rows = [
            (c.category, *(credits(n) if n else "" for n in (c.amount, c.profit)))
            for c in categories
        ]
        total = ("Total", credits(sum(each.amount for each in categories)), credits(profit))
        table(["Category", ">Cash", ">Profit"], [*rows, total])
    say(f"{'Profit' if profit >= 0 else 'Loss'} for the period {credits(abs(profit))}", "bold")


def _show_months_bill(ship: str, bill: MonthsBill) -> None:
    who = bill.owner or "The owner"
    if bill.total:
        parts = f": {credits(bill.upkeep)} to run it and {credits(bill.instalments)} to its backers"
        say(f"A month's bill for {ship} is {credits(bill.total)}{parts if bill.loans else ''}.")
        say(f"The next payment falls due on {bill.next_due}.")
    else:
        say(f"{ship} has no bill this month.")
    if bill.owed > 0:
        say(f"{who} is in arrears by {credits(bill.owed)}.", "red")
        sums(*((f"  {each.said}", each.amount) for each in bill.creditors))
    elif bill.owed:
        say(f"{who} has {credits(-bill.owed)} held as credit against the bills to come.")
        if bill.loans:
            say("The instalments go on. `keelbook pay SHIP --settle` ends a loan early.")
    else:
        say(f"{who} has nothing overdue.")
    show_loans(bill.loans)
    say()


def _term(offer: Offer) -> str:
    share = f", {offer.income_percent}% of income" if offer.income_percent != "0" else ""
    return (many(offer.months, "month") if offer.months else "while held") + share


def show_statement(statement: Statement | CashBook, *, itemised: bool) -> None:
    if isinstance(statement, CashBook):
        _show_cash_book(statement)
        return
    if "@" in statement.ship:
        say("This is a plan, so none of its own work has been charged to anyone.", "yellow")
    _show_months_bill(statement.ship, statement.bill)
    say(f"{statement.ship}: {statement.since or 'the start'} to {statement.until}", "bold")
    if itemised:
        several = len(statement.owners) > 1
        rows: list[Sequence[Cell]] = [
            (
                e.date,
                stacked(e.label, e.owner if several and e.owner else ""),
                *(credits(n) if n else "" for n in (e.due, e.paid, e.received)),
            )
            for e in statement.entries
        ]
        table(["=Date", "Entry", ">Due", ">Paid", ">Received"], rows)
        for account in statement.owners:
            heading(account.owner or "No owner named")
            _show_account(account, statement)
        say()
    else:
        _show_owners(statement.owners)
    say(f"Total cost of ownership {credits(statement.cost_of_ownership)}", "bold")
    _show_categories(statement.categories, statement.profit)
    if any(entry.origin == "house" for entry in statement.entries):
        say("Some bills rest on house figures. `keelbook costs` shows which.", "dim")
    if not itemised:
        say("--detail adds every entry, and each owner's account.", "dim")


def _show_owners(accounts: Sequence[OwnerAccount]) -> None:
    rows = [
        (a.owner or "No owner named", *map(credits, (a.due, a.paid, a.owed, a.cost_of_ownership)))
        for a in accounts
    ]
    table(["Owner", ">Due", ">Paid", ">Owed", ">Cost of ownership"], rows)


def _show_account(account: OwnerAccount, statement: Statement) -> None:
    due: dict[str, int] = {}
    for entry in statement.entries_of(account):
        due[entry.category] = due.get(entry.category, 0) + entry.due
    optional = {
        "Advanced by a backer": account.advanced,
        "Loan balance": account.loan_balance,
        "Income": account.income,
        "Sales": account.sales,
        "Payouts by stakes": account.payouts,
    }
    rows = [
        *([("Owed at the start", account.brought_forward)] if account.brought_forward else []),
        ("Due", account.due),
        *((f"  {category}", amount) for category, amount in due.items() if amount),
        ("Paid", account.paid),
        ("Owed", account.owed),
        *((label, amount) for label, amount in optional.items() if amount),
        ("Cost of ownership", account.cost_of_ownership),
    ]
    sums(*rows)


def show_store(items: Sequence[Item]) -> None:
    if not items:
        say("Nothing is in store.")
        return
    rows = [
        (
            item.item or "",
            stacked(said(item.part, item.value), "damaged" if item.damaged else ""),
            stacked(item.from_ship, item.date),
            item.keeper or "-",
            stacked(_fate(item), item.gone_date or ""),
        )
        for item in items
    ]
    table(["=Item", "Part", "From", "Kept by", "Now"], rows)


def _fate(item: Item) -> str:
    recipient = item.to_ship or item.buyer
    price = f" for {credits(item.price)}" if item.price else ""
    return f"{item.status}{f' to {recipient}' if recipient else ''}{price}"
