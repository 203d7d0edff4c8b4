"""Random command sequences, with the ledger's promises checked after every step."""

import shutil
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from keelbook.domain.calendars import add_days
from keelbook.ledger import Book, Refusal
from keelbook.projections.tables import settling

HULLS = {
    "points": "scale=5 tier=military armour=3 hardpoints=6 cargo=4 mount=light",
    "cepheus": "hull_tons=400 jump_drive=B power_plant=C fuel_tons=60 stateroom=2",
    "modular": "frame=VI bridge_standard fusion_plant_standard cargo_hold=2",
    "bands": "size=S3_large tl=14 weapon",
    "hybrid": "hull_tons=800 jump_drive=1 manoeuvre_drive=1 power_plant=2 stateroom=9",
}
ORDERS = {
    "points": "speed=+1 armour=4 cargo=+2 mount=light sensors=military armour=+9",
    "cepheus": "stateroom=+1 power_plant=D turret=double:particle_beam low_berth=3 jump_drive=E",
    "modular": "cargo_hold=+1 jump_drive_1 double_turret=beam_laser cargo_hold=+40",
    "bands": "cargo_hold atmospheric sluggish weapon=8D:smart armour=+1",
    "hybrid": "stateroom=+2 battery=laser:2 armour low_berth=4 jump_drive=3",
}
SHIPS = ("Auk", "Bee")
choice = st.integers(0, 1000)


def one_of(options, number):
    return options[number % len(options)]


class Campaign(RuleBasedStateMachine):
    def __init__(self, system, location, folder):
        super().__init__()
        self.book, self.location, self.folder = Book(location, author="referee"), location, folder
        self.orders = [*ORDERS[system].split(), "custom=Shrine:0:1000"]
        self.book.new("Auk", *HULLS[system].split(), system=system, owner="Navy")
        self.book.commission("Auk", days=0)
        self.book.clone("Auk", "Bee")
        self.refs = list(SHIPS)
        self.undoable, self.redoable = defaultdict(list), defaultdict(list)
        self.undoable["Auk"].append(self.state("Auk", at=self.book.log("Auk")[0].number))
        self.said = []

    def state(self, ref, **moment):
        """A sheet, less what a note may move on: the date, and with it the age."""
        return vars(self.book.show(ref, **moment)) | {"date": None, "age": None}

    def attempt(self, ref, command, *, undoable=True):
        """Run a command on one branch. Nothing else may change, and nothing at all if refused."""
        head, before = self.book.head(), {each: self.state(each) for each in self.refs}
        try:
            result = command()
        except Refusal:
            result = None
        if result is None or not result.recorded:
            assert self.book.head() == head
            return None
        assert all(self.state(other) == before[other] for other in self.refs if other != ref)
        assert sum(line.amount for line in result.lines) == result.credits
        self.said.append((ref, result.events[-1].number, result.sheet))
        if undoable:
            self.undoable[ref].append(before[ref])
            self.redoable[ref].clear()
        return result

    def dated(self, ref, days):
        return {"date": add_days(self.book.show(ref).date, days), "backdate": days < 0}

    def aboard(self, ref, number):
        return one_of(self.book.show(ref).parts, number).part

    @rule(which=choice, what=choice, days=st.sampled_from([0, 9, 40, -5]), salvaged=st.booleans())
    def fit(self, which, what, days, salvaged):
        ref, order = one_of(self.refs, which), one_of(self.orders, what)
        when = self.dated(ref, days)
        if self.book.show(ref).status == "yard":
            self.attempt(ref, lambda: self.book.fit(ref, order, **when))
        else:
            self.attempt(ref, lambda: self.book.retrofit(ref, order, salvaged=salvaged, **when))

    @rule(
        which=choice, what=choice, verb=st.sampled_from(["remove", "remove", "destroy", "damage"])
    )
    def take_out(self, which, what, verb):
        ref = one_of(self.refs, which)
        key = self.aboard(ref, what)
        self.attempt(ref, lambda: getattr(self.book, verb)(ref, key, **self.dated(ref, 3)))

    @rule(which=choice, verb=st.sampled_from(["commission", "repair", "pay"]))
    def settle(self, which, verb):
        ref = one_of(self.refs, which)
        self.attempt(ref, lambda: getattr(self.book, verb)(ref, **self.dated(ref, 35)))

    @rule(
        which=choice,
        owner=st.sampled_from(["Navy", "Tern"]),
        tier=st.sampled_from([None, "civilian"]),
    )
    def transfer(self, which, owner, tier):
        ref = one_of(self.refs, which)
        self.attempt(ref, lambda: self.book.transfer(ref, to=owner, tier=tier, price=5_000))

    @rule(ship=st.sampled_from(SHIPS), loan=st.booleans())
    def account(self, ship, loan):
        book = self.book
        self.attempt(ship, lambda: book.finance(ship) if loan else book.income(ship, 900))

    @rule(which=choice, what=choice, sell=st.booleans())
    def use_the_store(self, which, what, sell):
        if items := self.book.store(gone=True):
            ref, item = one_of(self.refs, which), one_of(items, what)
            if sell:
                self.attempt(item.from_ship, lambda: self.book.sell(item.item, price=70))
            else:
                self.attempt(ref, lambda: self.book.retrofit(ref, from_store=item.item))

    @rule(which=choice, steps=st.integers(1, 2))
    def undo(self, which, steps):
        ref = one_of(self.refs, which)
        for _ in range(steps):
            if "@" not in ref and not self.undoable[ref]:
                break  # One more would take the ship out of the book.
            before = self.state(ref)
            if self.attempt(ref, lambda: self.book.undo(ref), undoable=False):
                assert self.state(ref) == self.undoable[ref].pop()
                self.redoable[ref].append(before)
            else:
                assert not self.undoable[ref] or self.book.store(gone=True)

    @rule(which=choice)
    def redo(self, which):
        ref = one_of(self.refs, which)
        before = self.state(ref)
        if self.attempt(ref, lambda: self.book.redo(ref), undoable=False):
            assert self.state(ref) == self.redoable[ref].pop()
            self.undoable[ref].append(before)

    @rule(which=choice, what=choice, how=st.sampled_from(["revert", "price", "date"]))
    def correct(self, which, what, how):
        ref = one_of(self.refs, which)
        event = one_of(self.book.log(ref), what)
        if how == "revert":
            self.attempt(ref, lambda: self.book.revert(event.number, ship=ref))
        else:
            value = {"price": what, "date": add_days(event.date, what % 30 - 15)}[how]
            self.attempt(ref, lambda: self.book.amend(event.number, ship=ref, **{how: value}))

    @rule(which=choice)
    def note(self, which):
        ref = one_of(self.refs, which)
        self.attempt(ref, lambda: self.book.note(ref, "So it went"), undoable=False)

    @rule(which=choice)
    def branch(self, which):
        parent, name = one_of(self.refs, which), f"plan{len(self.refs)}"
        if len(self.refs) < 4:
            made = self.book.branch(parent, name)
            self.refs.append(f"{made.ship}@{name}")
            assert self.state(self.refs[-1]) | {"branch": ""} == self.state(parent) | {"branch": ""}

    @rule(which=choice, prefer=st.sampled_from([None, "ours", "theirs"]))
    def merge(self, which, prefer):
        ref = one_of(self.refs, which)
        if self.attempt(ref.partition("@")[0], lambda: self.book.merge(ref, prefer=prefer)):
            assert not self.book.merge(ref, quote=True).events

    @invariant()
    def sheet_log_price_and_fleet_agree_and_lines_sum(self):
        fleet = {entry.ship: (entry.price, entry.paid) for entry in self.book.fleet()}
        for ref in self.refs:
            sheet, trail = self.book.show(ref), self.book.price(ref)
            figures = (sheet.price, sheet.paid)
            sums = tuple(
                sum(line.amount for line in bill) for bill in (trail.lines, trail.payments)
            )
            assert figures == sums == (trail.price, trail.paid) == fleet.get(ref, figures)
            assert sum(e.credits or 0 for e in self.book.log(ref) if e.counts) == sheet.paid

    @invariant()
    def no_part_is_in_two_places(self):
        assert (
            max(Counter(item.item for item in self.book.store(gone=True)).values(), default=1) == 1
        )

    def teardown(self):
        with self.book as book:
            for ref, event, sheet in self.said:
                assert book.show(ref, at=event) == sheet
            for ship in SHIPS:
                self.every_removal_is_on_the_record(ship)
                self.the_accounts_hold_what_was_paid(ship)
            answers = self.answers(book)
            assert book.verify().ok
            book.rebuild()
            assert self.answers(book) == answers
        if isinstance(self.location, Path):
            with Book(shutil.copy(self.location, self.folder)) as copy:
                assert self.answers(copy) == answers

    def every_removal_is_on_the_record(self, ship):
        lots = self.book.blame(ship, gone=True)
        gone = {(lot.part, lot.gone.event) for lot in lots if lot.gone}
        for entry in self.book.log(ship):
            for change in entry.changes if entry.counts else ():
                assert change.after is not None or (change.part, entry.number) in gone
        aboard = {part.part for part in self.book.show(ship).parts if part.value != "no"}
        assert {lot.part for lot in lots if not lot.gone} == aboard

    def the_accounts_hold_what_was_paid(self, ship):
        statement = self.book.statement(ship)
        hull = {entry.number for entry in self.book.log(ship) if entry.credits is not None}
        spent = sum(e.paid - e.received for e in statement.entries if e.event in hull)
        assert spent == self.book.show(ship).paid
        assert statement.owed == statement.due - statement.paid
        assert sum(account.loan_balance != 0 for account in statement.owners) <= 1

    def answers(self, book):
        asked = (book.show, book.price, book.log, book.blame, book.title, book.statement)
        return [ask(ref) for ref in self.refs for ask in asked], book.store(gone=True), book.fleet()


@pytest.mark.parametrize("system", HULLS)
def test_the_ledger_keeps_its_promises(system, new_location, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(settling, "SNAPSHOT_EVERY", 4)
    run_state_machine_as_test(
        lambda: Campaign(system, new_location(), tmp_path_factory.mktemp("alone")),
        settings=settings(
            phases=[Phase.generate],
            max_examples=5,
            stateful_step_count=30,
            suppress_health_check=list(HealthCheck),
        ),
    )
