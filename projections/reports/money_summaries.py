"""Each event of the accounts in one line."""

from keelbook.domain.amounts import credits
from keelbook.domain.events import Event, money


def money_summary(event: Event) -> str:
    match event:
        case money.ShipFinanced():
            terms = (
                f"{credits(event.advanced)} advanced, {credits(event.instalment.amount)} a month"
            )
            lender = f" with {event.lender}" if event.lender else ""
            return f"Financed by {event.model}{lender}: {terms}"
        case money.PaymentMade():
            return f"Paid {credits(event.price)} towards the bills"
        case money.IncomeReceived():
            return f"Income of {credits(event.price)}{f': {event.label}' if event.label else ''}"
        case money.ExpenseIncurred():
            return f"Expense of {credits(event.price)}{f': {event.label}' if event.label else ''}"
        case money.PartSold():
            buyer = f" to {event.buyer}" if event.buyer else ""
            if event.kept and not event.price:
                return f"Gave item {event.item} ({event.part}){buyer}"
            return f"Sold item {event.item} ({event.part}){buyer} for {credits(event.price)}"
    raise TypeError(f"Nothing summarises {event.type}")
