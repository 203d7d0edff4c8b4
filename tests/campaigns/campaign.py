"""A book and the model, and the ways of putting one command to both."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from keelbook.domain.values.dates import add_days, day_number
from keelbook.ledger import Clash, Refusal

from . import invariants
from .model import Deed, Line, Ship, Unit, kinds_of, stores
from .purses import Impossible
from .wares import YARDS, Counted

OWNERS = ("Navy", "Tern", "Guild")
DAYS_A_STEP = 20


@dataclass
class Call:
    """A method of `Book` with its arguments. It prints as the line that would repeat it."""

    method: str
    arguments: tuple
    options: dict

    def __call__(self, book, **more):
        return getattr(book, self.method)(*self.arguments, **self.options, **more)

    def __str__(self):
        options = (f"{name}={value!r}" for name, value in self.options.items())
        return f"book.{self.method}({', '.join([*map(repr, self.arguments), *options])})"


def call(method, *arguments, **options):
    return Call(method, arguments, options)


class Campaign:
    def __init__(self, book, location, system, seed):
        self.book, self.yard, self.dice = book, YARDS[system], Random(f"{system} {seed}")
        self.location, self.step, self.lines, self.days = location, 0, {}, set()
        self.script, self.tally, self.sheets = [], Counter(), []
        for name, owner in zip(("Auk", "Bee"), OWNERS, strict=False):
            self.run(call("new", name, *self.yard.hull.split(), system=system, owner=owner))
            sheet = self.run(call("commission", name, days=0)).sheet
            wares = ((self.yard.get(each.part), each) for each in sheet.parts)
            aboard = {p.part: list(map(Unit, w.read(p.value))) for w, p in wares if w}
            built = Deed("build", into=aboard, owner=owner, credits=sheet.paid)
            self.lines[name], self.opening = Line(name, inherited=(built,)), sheet.date
        self.focus, self.agenda = self.mains[0], []
        self.run(call("deposit", OWNERS[-1], 1_000))
        self.own = Line("", inherited=(Deed("deposit", payee=OWNERS[-1], price=1_000),))
        """The entries that name no ship."""
        self.done, self.undone = [], []
        """The lines and deeds that a bare undo and redo come to, back to the last fork."""

    @property
    def today(self):
        return self.step * DAYS_A_STEP

    @property
    def mains(self):
        return [line for line in self.lines.values() if not line.parent]

    def ship(self, line, day=None):
        return Ship(self.yard, [deed for deed in line.deeds if day is None or deed.day <= day])

    def stores(self, **otherwise):
        return stores(self.yard, {line.ref: line.deeds for line in self.mains} | otherwise)

    def possible(self, line, deeds):
        """Whether every item, loan and hand would still be there for the deed that names it."""
        try:
            Ship(self.yard, deeds)
            self.stores(**({} if line.parent else {line.ref: deeds}))
        except Impossible:
            return False
        return True

    def date(self, day):
        return add_days(self.opening, day)

    def day(self, date):
        return day_number(date) - day_number(self.opening)

    def dated(self, command, day):
        command.options["date"] = self.date(day)
        if day < self.today:
            command.options["backdate"] = True
        return command

    def run(self, command, *, refused=None, may_clash=False):
        """The outcome, or `None` after a refusal, which must be the kind that the model expects."""
        self.script.append(str(command))
        head = self.book.head() if self.book.exists() else None
        try:
            outcome = command(self.book)
        except Refusal as refusal:
            if type(refusal) is not refused and not (may_clash and type(refusal) is Clash):
                raise
            assert self.book.head() == head
            self.script[-1] = f"# {type(refusal).__name__}: {command}"
            self.tally["refused"] += 1
            return None
        assert refused is None, f"the model expected {refused.__name__}"
        self.tally[command.method] += 1
        return outcome

    def imagine(self, *commands, then=lambda outcome: outcome):
        """Run commands and look at the result, but keep none of it."""
        self.script += [f"# on trial: {command}" for command in commands]
        result = self.book.batch(
            lambda book: then([command(book) for command in commands][-1]), dry_run=True
        )
        del self.script[-len(commands) :]
        return result

    def probe(self, command, refusals=(Clash,)):
        """For a change to the past that the model cannot foretell: it clashes, or conserves."""
        self.tally["probed"] += 1
        try:
            self.imagine(command, then=lambda _: invariants.check_the_book_alone(self))
        except refusals:
            self.script.pop()

    def play(self, line, day, command, deed, *, respelt=None, refused=None):
        """Put a command to the book, and its deed to the model."""
        self.dated(command, day)
        deed.day, deed.on_main = day, not line.parent
        deed.written_for = self.ship(line, day).owner
        if refused is None and self._disturbs_later_deeds(line, deed):
            return self.probe(command)
        if refused is None and not self.possible(line, (*line.deeds, deed)):
            refused = Clash
        if respelt and refused is None:
            invariants.two_spellings_give_one_result(self, command, self.dated(respelt, day))
        if outcome := self.run(command, refused=refused):
            self.record(line, deed, outcome)
        return outcome

    def record(self, line, deed, outcome):
        """The book names new mounts and items. All else is the model's own."""
        assert outcome.recorded
        assert sum(each.amount for each in outcome.lines) == outcome.credits
        charge = self.ship(line, deed.day).charge(deed)
        if deed.what in ("refit", "repair", "damage", "destroy", "use"):
            # Each line of a bill is rounded to the credit.
            assert charge is None or abs(outcome.credits - charge) <= len(outcome.lines) / 2
            deed.credits = outcome.credits
        elif deed.what == "spare":
            deed.price = outcome.credits
        new = [change for change in outcome.changes if change.before is None]
        for key in [key for key in deed.into if "#new" in key]:
            ware, kinds = self.yard[key], kinds_of(deed.into[key])
            like = [c for c in new if self.yard.get(c.part) is ware and ware.read(c.after) == kinds]
            assert like, f"no new {ware.order(kinds)}"
            new.remove(like[0])
            deed.into = {like[0].part if k == key else k: units for k, units in deed.into.items()}
        if deed.on_main and (deed.parts or deed.shelved or deed.taken):
            stored = self.book.query(
                f"SELECT part, item FROM trace WHERE event >= {outcome.events[0].number}"
                " AND place = 'in store'"
            )
            deed.items = {r["part"]: r["item"] for r in stored.rows if self.yard.get(r["part"])}
            assert deed.items.keys() == deed.shelved.keys()
        self.days.add(deed.day)
        self.tally["backdated"] += deed.day < self.today
        self.sheets.append((line.ref, outcome.events[-1].number, outcome.sheet))
        self.did(line, deed)

    def did(self, line, deed):
        line.done.append(deed)
        line.undone.clear()
        line.past[self.step] = line.deeds
        self.done.append((line, deed))
        self.undone.clear()

    def undid(self, line):
        line.undone.append(deed := line.done.pop())
        line.past[self.step] = line.deeds
        self.done = [each for each in self.done if each[1] is not deed]
        self.undone.append((line, deed))

    def redid(self, line):
        line.done.append(deed := line.undone.pop())
        line.past[self.step] = line.deeds
        self.undone = [each for each in self.undone if each[1] is not deed]
        self.done.append((line, deed))

    def _disturbs_later_deeds(self, line, deed):
        """Only more of a counted part, or a further mount, leaves later work on it as it was."""
        later = [each for each in line.deeds if each.day > deed.day]
        if later and deed.what == "strip":
            return True
        if not (later := [each for each in later if each.parts & deed.parts]):
            return False
        wrecked = {self.yard[wreck.key].name for wreck in self.ship(line, deed.day).wrecks}
        adds = all("#new" in key or isinstance(self.yard[key], Counted) for key in deed.into)
        again = any(each.sources.keys() & deed.sources.keys() for each in later)
        plain = adds and not (deed.out or deed.marks or again or wrecked & deed.parts)
        return not (plain and all(each.relative for each in later))
