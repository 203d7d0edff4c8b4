"""Each event of the accounts in one line."""

from keelbook.domain.amounts import credits
from keelbook.domain.events import Event, money, owners
from keelbook.domain.values.formatting import said_order
from keelbook.domain.values.names import words


def money_summary(event: Event) -> str:
    match event:
        case money.ShipFinanced():
            terms = (
                f"{credits(event.advanced)} advanced, {credits(event.instalment.amount)} a month"
            )
            lender = f" with {event.lender}" if event.lender else ""
            financed = "Also financed" if event.additional else "Financed"
            return f"{financed} by {words(event.model)}{lender}: {terms}"
        case money.LoanSettled():
            return "Settled a loan early"
        case money.PaymentMade():
            return f"Paid {credits(event.price)} towards the bills"
        case money.IncomeReceived():
            return _labelled(f"Income of {credits(event.price)}", event.label)
        case money.ExpenseIncurred():
            return _labelled(f"Expense of {credits(event.price)}", event.label)
        case money.PartSold():
            buyer = f" to {event.buyer}" if event.buyer else ""
            item = f"item {event.item} ({said_order(event.part)})"
            if event.kept and not event.price:
                return f"Gave {item}{buyer}"
            return f"Sold {item}{buyer} for {credits(event.price)}"
    return _of_people(event)


def _of_people(event: Event) -> str:
    match event:
        case owners.MoneyDeposited():
            return _labelled(f"{event.owner} deposited {credits(event.price)}", event.label)
        case owners.MoneyWithdrawn():
            deed = f"paid {event.to}" if event.to else "withdrew"
            return _labelled(f"{event.owner} {deed} {credits(event.price)}", event.label)
        case owners.StakesChanged():
            return f"Stakes: {', '.join(f'{holder} {n:,}' for holder, n in event.stakes)}"
        case owners.ProfitShared():
            return _labelled(f"Paid out {credits(event.price)} by stakes", event.label)
        case owners.OwnerRenamed():
            return f"Owner {event.old} {'joined to' if event.joined else 'renamed'} {event.new}"
        case money.HandHired():
            return f"Hired {event.name} as {words(event.post)} at {credits(event.price)} a month"
        case money.HandDismissed():
            return f"Dismissed {event.name}"
    raise TypeError(f"Nothing summarises {event.type}")


def _labelled(deed: str, label: str) -> str:
    return f"{deed}: {label}" if label else deed
