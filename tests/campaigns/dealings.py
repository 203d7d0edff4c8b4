"""The moves that deal in money, loans, stakes and crew."""

from keelbook.ledger import NotFound, Refusal

from .campaign import OWNERS, call
from .model import Deed
from .moves import move, scene, some_credits
from .purses import Loan, rounded

HOLDERS, HANDS = ("Tern", "Ana", "Žár & Co"), ("Cato", "Dara")
"""No hand is an owner here, so their wages leave the book."""


def on_main(game, wanted=lambda business: True):
    """Mostly on a ship that has what the move needs."""
    apt = [line for line in game.mains if wanted(game.ship(line).business)]
    line, day, ship = scene(game, past=0.3, lines=game.mains + apt * 4)
    return line, day, ship, ship.business.run_to(day, ship.owner)


@move(3)
def use_a_purse(game):
    day, price = scene(game, past=0.3).day, some_credits(game)
    owner, to = game.dice.choice(OWNERS), game.dice.choice([None, *OWNERS])
    if game.dice.random() < 0.3:
        command, deed = call("deposit", owner, price), Deed("deposit", payee=owner)
    else:
        command, deed = call("withdraw", owner, price, to=to), Deed("withdraw", payer=owner)
        deed.payee = to
    deed.price, deed.day = price, day
    if game.run(game.dated(command, day), refused=Refusal if deed.payer == deed.payee else None):
        game.did(game.own, deed)


@move(2)
def earn_or_spend(game):
    line, day, _ = scene(game, past=0.3)
    verb, price = game.dice.choice(["income", "expense"]), some_credits(game)
    refused = Refusal if line.parent else None
    game.play(line, day, call(verb, line.ref, price), Deed(verb, price=price), refused=refused)


@move(4)
def borrow(game):
    line, day, *_ = on_main(game, lambda business: business.loans)
    price, additional = some_credits(game), game.dice.random() < 0.7
    loan = Loan(day, price - rounded(price * game.yard.percent_down, 100))
    command = call("finance", line.ref, price=price, additional=additional)
    game.play(line, day, command, Deed("finance", loans=[loan], keeps_loans=additional))


def owed(game, line, day, business, owner):
    """Upkeep is the book's figure, since the model knows no system's rules."""
    entries = game.book.statement(line.ref, until=game.date(day)).entries
    upkeep = sum(each.due for each in entries if (each.category, each.owner) == ("upkeep", owner))
    return upkeep + business.billed[owner]


@move(2)
def pay(game):
    line, day, ship, business = on_main(game)
    by = game.dice.choice([None, *(deed.owner for deed in line.deeds if deed.owner)])
    amount = game.dice.choice([None, some_credits(game)])
    price = amount or owed(game, line, day, business, by or ship.owner)
    command, deed = call("pay", line.ref, amount, by=by), Deed("pay", payer=by, price=price)
    game.play(line, day, command, deed, refused=None if price > 0 else Refusal)


@move(3)
def settle(game):
    line, day, ship, business = on_main(game, lambda business: business.loans)
    if not business.loans and game.dice.random() < 0.8:
        return
    number = game.dice.choice([None, business.signed, *business.loans.values()]) or None
    loans = [loan for loan, its in business.loans.items() if number in (None, its)]
    due = owed(game, line, day, business, ship.owner) + sum(loan.balance(day) for loan in loans)
    command = call("pay", line.ref, settle=True, loan=number)
    refused = None if loans else NotFound if number else Refusal
    game.play(line, day, command, Deed("pay", loans=loans, price=max(due, 0)), refused=refused)


@move(3)
def stake(game):
    line, day, _, business = on_main(game, lambda business: business.stakes)
    drawn = {name: game.dice.randrange(8) for name in game.dice.sample(HOLDERS, 2)}
    if new := {name: n for name, n in drawn.items() if n != business.stakes.get(name, 0)}:
        command = call("stake", line.ref, *(f"{name}={n}" for name, n in new.items()))
        game.play(line, day, command, Deed("stake", people=new))


@move(3)
def pay_out(game):
    line, day, _, business = on_main(game, lambda business: business.stakes)
    if business.stakes or (not business.stakes_ended and game.dice.random() < 0.2):
        deed = Deed("payout", price=some_credits(game), people=business.stakes)
        refused = None if business.stakes else Refusal
        game.play(line, day, call("payout", line.ref, deed.price), deed, refused=refused)


@move(3)
def hire_or_dismiss(game):
    line, day, _, business = on_main(game, lambda business: business.crew)
    name, salary = game.dice.choice(HANDS), game.dice.randint(1, 9_000)
    aboard, mistaken = name in business.crew, game.dice.random() < 0.1
    if aboard == mistaken:
        command, refusal = call("hire", line.ref, name, post="pilot", salary=salary), Refusal
    else:
        command, refusal = call("dismiss", line.ref, name), NotFound
    deed = Deed(command.method, people={name: salary})
    game.play(line, day, command, deed, refused=refusal if mistaken else None)
