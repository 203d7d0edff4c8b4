"""`Book`: its parts, and the table of its methods, which are functions in `api/`."""

import os
from typing import Self

from keelbook.ledger.api import (
    ask,
    batches,
    clock,
    design,
    history,
    hold,
    importing,
    keep,
    loans,
    money,
    owners,
    plans,
    pulling,
    rules,
    service,
    share,
    shipwright,
    tonight,
)
from keelbook.ledger.engine.reader import At, Reader
from keelbook.ledger.engine.unit_of_work import UnitOfWork
from keelbook.ledger.storage.chain import Track
from keelbook.projections.reports.balance import Balance
from keelbook.projections.reports.fleet import FleetEntry
from keelbook.projections.sheet import Sheet


class Book:
    """One campaign: its ships, and everything that ever happened to them.

        with Book("campaign.keelbook") as book:
            book.new("Kestrel", "scale=4", "builder=kharos", system="points")
            book.fit("Kestrel", "speed=3", "cargo=10")
            book.commission("Kestrel", date="010-1105")
            print(book.retrofit("Kestrel", "speed=+1", quote=True).credits)

    The first write creates the book. A method either does all of its work or raises a `Refusal`
    and writes nothing. Many processes may share a book; each thread needs its own `Book`.
    """

    _reader_class = Reader
    _unit_of_work_class = UnitOfWork

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        author: str | None = None,
        calendar: str | None = None,
        track: Track | None = None,
    ) -> None:
        """Nothing is opened or created until it is needed.

        `author` signs events that name none, and defaults to the user's login. `calendar`,
        `imperial` or `iso`, is for a new book, whose first date otherwise decides.
        """
        self.reader = self._reader_class(location, track=track)
        self.storage = self.reader.storage
        self.unit_of_work = self._unit_of_work_class(self.reader, author, calendar)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file or the server."""
        self.reader.close()

    @property
    def label(self) -> str:
        """The book's file or address, without any password."""
        return self.storage.label

    def exists(self) -> bool:
        """Whether anything has created the book yet."""
        return self.reader.exists()

    def head(self) -> tuple[int, str]:
        """The number and hash of the last event."""
        return self.reader.head()

    def ships(self, *, branches: bool = False) -> list[str]:
        """The ships' names, oldest first. `branches` adds each what-if branch as `SHIP@NAME`."""
        return self.reader.ships(branches=branches)

    def show(self, ship: str, *, at: At = None) -> Sheet:
        """A ship's sheet. `ship` is `NAME` or `NAME@BRANCH`, here and everywhere."""
        return self.reader.show(ship, at=at)

    def fleet(self, *, at: At = None, owner: str | None = None) -> list[FleetEntry]:
        """Every ship, or one owner's, with its upkeep and debt, and whether it is laid up."""
        return self.reader.fleet(at=at, owner=owner)

    def balance(self, owner: str | None = None, *, at: At = None) -> list[Balance]:
        """Each owner's cash, unpaid bills, loans, ships' value and net worth, or one owner's."""
        return self.reader.balance(owner, at=at)

    new = design.new
    roll = design.roll
    clone = design.clone
    fit = design.fit
    commission = design.commission
    acquire = design.acquire

    solve = shipwright.solve
    solve_retrofit = shipwright.solve_retrofit

    retrofit = service.retrofit
    alter = service.alter
    remove = service.remove
    damage = service.damage
    destroy = service.destroy
    use = service.use
    repair = service.repair
    transfer = service.transfer
    rename = service.rename
    retire = service.retire
    lose = service.lose
    scrap = service.scrap
    note = service.note

    query = ask.query
    log = ask.log
    price = ask.price
    price_part = ask.price_part
    diff = ask.diff
    blame = ask.blame
    trace = ask.trace
    title = ask.title
    inspect = ask.inspect
    engage = ask.engage

    today = clock.today
    undoable = tonight.undoable
    tonight = tonight.tonight
    undo = history.undo
    redo = history.redo
    revert = history.revert
    reveal = history.reveal
    amend = history.amend

    merge = plans.merge
    merge_into = plans.merge_into
    branch = plans.branch
    branches = plans.branches
    rename_branch = plans.rename_branch
    close_branch = plans.close_branch
    reopen_branch = plans.reopen_branch
    tag = plans.tag
    tags = plans.tags

    costs = money.costs
    statement = money.statement
    value = money.value
    finance = loans.finance
    pay = loans.pay
    income = money.income
    expense = money.expense
    labels = money.labels
    load = hold.load
    unload = hold.unload
    store = money.store
    sell = money.sell

    hire = owners.hire
    dismiss = owners.dismiss
    crew = owners.crew
    deposit = owners.deposit
    withdraw = owners.withdraw
    rename_owner = owners.rename_owner
    stake = owners.stake
    payout = owners.payout

    catalogue = rules.catalogue
    parts = staticmethod(rules.parts)
    templates = staticmethod(rules.templates)
    offer = rules.offer
    offered_templates = rules.offered_templates
    figures = rules.figures
    export_rules = rules.export_rules
    adopt = rules.adopt
    use_rules = rules.use_rules

    import_file = importing.import_file
    import_text = importing.import_text

    publish = share.publish
    fortunes = share.fortunes
    lives = share.lives
    cutaway = share.cutaway
    dossier = share.dossier
    export = share.export
    schema = staticmethod(share.schema)

    pull = pulling.pull

    rebuild = keep.rebuild
    verify = keep.verify
    backup = keep.backup
    dump = keep.dump
    restore = keep.restore
    upgrade = keep.upgrade

    once = batches.once
    receipt = batches.receipt
    batch = batches.batch
