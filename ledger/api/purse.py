"""`Book`: owners and their purses."""

from dataclasses import replace
from typing import Unpack

from keelbook.domain.amounts import credits
from keelbook.domain.errors import Refusal
from keelbook.domain.events.owners import MoneyDeposited, MoneyWithdrawn, OwnerRenamed
from keelbook.domain.values.names import clean_name, label_key
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.api.money import some_credits
from keelbook.ledger.engine import cautions
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, enter, enter_own
from keelbook.ledger.engine.writer import MaybeSecret, Signed, Stamped, Writer
from keelbook.projections.tables.owners import cash, no_such_owner, owner_names, spelt


class PurseCommands(UnitOfWork):
    def deposit(
        self, owner: str, amount: Credits, label: str = "", **stamped: Unpack[MaybeSecret]
    ) -> BookOutcome:
        """Put money that no ship earned into an owner's purse."""
        event = MoneyDeposited(
            owner=clean_name(owner, "owner"),
            price=some_credits(amount, "The deposit"),
            label=inputs.label(label, "label"),
        )
        return self._write(lambda writer: _move(writer, event, stamped), creating=True)

    def withdraw(
        self,
        owner: str,
        amount: Credits,
        label: str = "",
        *,
        to: str | None = None,
        **stamped: Unpack[MaybeSecret],
    ) -> BookOutcome:
        """Take money out of an owner's purse: out of the book, or `to` another owner."""
        event = MoneyWithdrawn(
            owner=clean_name(owner, "owner"),
            price=some_credits(amount, "The withdrawal"),
            label=inputs.label(label, "label"),
            to="" if to is None else clean_name(to, "receiver"),
        )
        if label_key(event.to) == label_key(event.owner):
            raise Refusal(f"{event.owner} would be paying {event.to}.", "Name another owner.")
        return self._write(lambda writer: _move(writer, event, stamped), creating=True)

    def rename_owner(self, owner: str, name: str, **signed: Unpack[Signed]) -> BookOutcome:
        """Give an owner a new name. If it is another owner's, the two are joined.

        Their ships, stores, stakes, debts and purse follow.
        """
        old, new = clean_name(owner, "owner"), clean_name(name, "new name")

        def command(writer: Writer) -> BookOutcome:
            tables, known = writer.tables, owner_names(writer.tables)
            if (was := known.get(label_key(old))) is None:
                raise no_such_owner(old, known.values())
            joined = label_key(new) in known and label_key(new) != label_key(old)
            event = OwnerRenamed(
                old=was, new=known[label_key(new)] if joined else new, joined=joined
            )
            if event.new == was:
                return BookOutcome(False, ())
            stamp = writer.first_stamp(signed)
            if stamp.date != (latest := tables.latest_date_from(stamp.date)):
                raise Refusal(
                    f"{stamp.date} is before the book's latest date, {latest}.",
                    "Leave the date out: the new name takes over all of the owner's past.",
                )
            sql = "SELECT ship FROM owners WHERE key = ? AND ship ORDER BY ship"
            ships = [
                tables.branch_by_id(ship) for (ship,) in list(tables.rows(sql, label_key(old)))
            ]

            def everywhere() -> list[Outcome | BookOutcome]:
                own = enter_own(writer, [event], stamp)
                return [own, *(enter(writer, ship, [event], stamp) for ship in ships)]

            return BookOutcome.of(writer.as_one(everywhere))

        return self._write(command)


def _move(writer: Writer, event: MoneyDeposited | MoneyWithdrawn, stamped: Stamped) -> BookOutcome:
    tables = writer.tables
    previous, stamp = tables.latest_date(), writer.own_stamp(stamped)
    fields = ["owner", "to"] if isinstance(event, MoneyWithdrawn) and event.to else ["owner"]
    names = {field: spelt(tables, getattr(event, field)) for field in fields}
    event = event.replace(**names, number=writer.next_number, date=stamp.date)
    result = enter_own(writer, [event], stamp)
    purses = (f"{name} has {credits(cash(tables, name))} in cash." for name in names.values())
    return replace(
        result,
        remarks=(*purses, *cautions.near_names(tables, [event])),
        warnings=(*cautions.leaps([event], previous), *cautions.overdrafts(tables, [event], None)),
    )
