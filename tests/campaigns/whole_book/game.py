"""Two copies of a book, the dice, and what a move may choose from."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from itertools import count
from random import Random
from typing import get_args

from keelbook.domain.values.dates import add_days
from keelbook.ledger import BadBook, Book, Refusal

from .copies import CORRECTIONS, HIDDEN, Copy

OWNERS = ("Tern", "Auk", "Žár & Co")
TEXTS = ("", "Freight", "Fuel 10@500", "See event 5, item 7-1", '<b>"Ale"</b>', "=1+1")
MOST_LINES = 7
"""Ships and branches. With more, only a move that is due adds to them."""


class NothingToWorkOn(Exception):
    pass


@dataclass(frozen=True)
class Move:
    choose: Callable
    weight: int
    needs: tuple
    """The moves that give it something to work on."""
    alone: bool
    """It is a step by itself, since `undo` does not take it back as it does the others."""
    adds_a_line: bool


MOVES = {}


def move(weight=2, *, needs=(), alone=False, adds_a_line=False):
    """The function is named after a method of `Book`, and returns a call of it."""

    def register(function):
        MOVES[function.__name__] = Move(function, weight, needs, alone, adds_a_line)
        return function

    return register


def keywords_of(method):
    parameters = signature(getattr(Book, method)).parameters.values()
    unpacked = (get_args(p.annotation) for p in parameters if p.kind is p.VAR_KEYWORD)
    return {p.name for p in parameters}.union(*(keys.__annotations__ for (keys,) in unpacked))


class Game:
    def __init__(self, seed, due):
        self.seed, self.dice, self.serial = seed, Random(seed), count(1)
        self.here, self.there = self.copies = Copy("here"), Copy("there")
        self.copy = self.here
        """The one that is being written in."""
        self.due, self.agenda = list(due), []
        """The methods that have yet to write, and the moves that come next."""
        self.script, self.wrote, self.steps = [], Counter(), 0
        self.acts = []
        """The calls that have written in this step."""
        self.before = None
        """The referee's reports, as this step found them."""

    @property
    def book(self):
        return self.copy.book

    def step(self, size):
        """Write so many commands in one of the copies, or one that stands alone."""
        if not self.agenda and self.dice.random() < 0.4:
            self.copy = self.dice.choice(self.copies)
        self.steps, self.acts = self.steps + 1, []
        self.script.append(f"book = {self.copy.name}  # step {self.steps}")
        while len(self.acts) < size:
            name = self._next_move()
            if MOVES[name].alone and self.acts:
                self.agenda.insert(0, name)
                return
            if self._try(name) and MOVES[name].alone:
                return

    def _next_move(self):
        if not self.agenda and self.due and self.dice.random() < 0.8:
            return self.due[0]
        if self.agenda:
            return self.agenda.pop(0)
        room = len(self.book.ships(branches=True)) < MOST_LINES
        names = [name for name in MOVES if room or not MOVES[name].adds_a_line]
        return self.dice.choices(names, [MOVES[name].weight for name in names])[0]

    def _try(self, name):
        try:
            command = MOVES[name].choose(self)
        except NothingToWorkOn:
            wrote = False
        else:
            # A move that returns no call has done its own writing.
            wrote = command is None or self.write(self.stamped(command))
            assert command is None or command.method == name
        if wrote:
            self.wrote[name] += 1
            self.due = [each for each in self.due if each != name]
        elif name in self.due and MOVES[name].needs and not self.agenda:
            self.agenda = [*MOVES[name].needs, name]
        return wrote

    def write(self, command):
        """Whether it wrote. It may be refused, if that leaves the book as it was."""
        head = self.book.head()
        self.script.append(str(command))
        try:
            written = self.copy.write(command)
        except Refusal as refusal:
            assert not isinstance(refusal, BadBook) and self.book.head() == head
            self.script[-1] = f"# {command}: {refusal.cause}"
            return False
        if written:
            self.acts.append(command)
        return bool(written)

    def stamped(self, command):
        """With a date, a note and secrecy by chance, as far as the method takes them."""
        takes, chance, options = keywords_of(command.method), self.dice.random, {}
        if "date" in takes and command.method not in CORRECTIONS and command.method != "today":
            if "backdate" in takes and chance() < 0.15:
                options |= {"date": self.past_date(), "backdate": True}
            elif chance() < 0.4:
                options["date"] = f"+{self.dice.randint(1, 40)}"
            if chance() < 0.15:
                options["note"] = self.text()
        if "author" in takes:
            options["author"] = self.name("Referee")
        if "secret" in takes and "secret" not in command.options and chance() < 0.35:
            options |= {"secret": True, "author": HIDDEN}
        if command.method == "note":
            options.pop("note", None)
        command.options = options | command.options
        return command

    def pick(self, choices):
        if not (choices := list(choices)):
            raise NothingToWorkOn
        return self.dice.choice(choices)

    def maybe(self, value):
        return self.pick([None, value])

    def ship(self, *statuses):
        """One in service, unless another status is asked for. Now and then it is any at all."""
        wanted, anyhow = statuses or ("in service",), self.dice.random() < 0.05
        return self.pick(e.ship for e in self.book.fleet() if e.status in wanted or anyhow)

    def plan(self):
        return self.pick(ref for ref in self.book.ships(branches=True) if "@" in ref)

    def line(self):
        """A ship in service, or less often a branch."""
        return self.plan() if self.dice.random() < 0.25 else self.ship()

    def owner(self):
        return self.pick([*OWNERS, *(each.owner for each in self.book.balance() if each.owner)])

    def name(self, stem):
        return f"{stem}{next(self.serial)}"

    def credits(self):
        return self.dice.randint(1, 900) * 1_001

    def text(self):
        return self.pick(TEXTS)

    def past_date(self):
        return add_days(self.book.today().date, -self.dice.randint(1, 45))
