"""`Book`: owners, their purses and stakes, and the crew."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from keelbook.domain import limits
from keelbook.domain.accounts.upkeep import full_posts
from keelbook.domain.amounts import credits
from keelbook.domain.decisions import owners
from keelbook.domain.errors import BadValue, Option, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.money import HandDismissed, HandHired
from keelbook.domain.events.owners import (
    MoneyDeposited,
    MoneyWithdrawn,
    ProfitShared,
)
from keelbook.domain.state.stakes import Companies, Stakes, restaked
from keelbook.domain.state.timeline import BOOK, Moment
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.crew import Hand, filled, place_for
from keelbook.domain.values.formatting import listed, many
from keelbook.domain.values.names import clean_name, label_key, words
from keelbook.ledger.engine import cautions, inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.outcome import BookOutcome, Outcome
from keelbook.ledger.engine.reader import At
from keelbook.ledger.engine.stamps import (
    MaybeSecret,
    Signed,
    Stamped,
    own_stamp,
    stamp_for,
)
from keelbook.ledger.engine.work import act, begin_work, enter_own
from keelbook.ledger.engine.writer import Stamp, Writer
from keelbook.projections.reports.balance import shared_out
from keelbook.projections.reports.roster import Service, roster
from keelbook.projections.tables.tallies import tally

if TYPE_CHECKING:
    from keelbook.ledger.book import Book


def deposit(
    book: "Book",
    owner: str,
    amount: Credits,
    label: str = "",
    *,
    category: str = "",
    **stamped: Unpack[MaybeSecret],
) -> BookOutcome:
    """Put money that no ship earned into an owner's purse."""
    event = MoneyDeposited(
        owner=clean_name(owner, "owner"),
        price=inputs.some_credits(amount, "The deposit"),
        label=inputs.label(label, "label"),
    )
    return book.unit_of_work.write(
        lambda writer: _move(writer, event, category, stamped), creating=True
    )


def withdraw(
    book: "Book",
    owner: str,
    amount: Credits,
    label: str = "",
    *,
    to: str | None = None,
    category: str = "",
    **stamped: Unpack[MaybeSecret],
) -> BookOutcome:
    """Take money out of an owner's purse: out of the book, or `to` another owner."""
    event = owners.withdraw(
        clean_name(owner, "owner"),
        inputs.some_credits(amount, "The withdrawal"),
        inputs.label(label, "label"),
        "" if to is None else clean_name(to, "receiver"),
    )
    return book.unit_of_work.write(
        lambda writer: _move(writer, event, category, stamped), creating=True
    )


def rename_owner(book: "Book", owner: str, name: str, **signed: Unpack[Signed]) -> BookOutcome:
    """Give an owner a new name. If it is another owner's, the two are joined.

    Their ships, stores, stakes, debts and purse follow.
    """
    old, new = clean_name(owner, "owner"), clean_name(name, "new name")

    def command(writer: Writer) -> BookOutcome:
        event = owners.rename(writer.tables.owner_names(), writer.history.owner_names(), old, new)
        stamp = stamp_for(writer, **signed)
        return enter_own(writer, [event] if event else [], stamp)

    return book.unit_of_work.write(command)


def _move(
    writer: Writer, event: MoneyDeposited | MoneyWithdrawn, category: str, stamped: Stamped
) -> BookOutcome:
    tables = writer.tables
    stamp = own_stamp(writer, stamped)
    fields = ["owner", "to"] if isinstance(event, MoneyWithdrawn) and event.to else ["owner"]
    names = {field: tables.owner_called(getattr(event, field)) for field in fields}
    event = event.replace(**names, category=inputs.category(tables, category, event.label))
    purses = (f"{name} has {credits(tables.cash(name))} in cash." for name in names.values())
    return _enter_own(writer, [event], stamp, purses)


def _enter_own(
    writer: Writer, events: Sequence[ShipEvent], stamp: Stamp, remarks: Iterable[str] = ()
) -> BookOutcome:
    """`remarks` are read once the events are written."""
    count, tables = len(writer.records), writer.tables
    result = enter_own(writer, events, stamp)
    names = writer.history.owner_names()
    written = [names.with_names(event) for event in writer.written_since(count)]
    return replace(
        result,
        remarks=(*result.remarks, *remarks, *cautions.near_names(tables, written)),
        warnings=(*result.warnings, *cautions.overdrafts(tables, written)),
    )


def stake(
    book: "Book", ship: str, *stakes: str, owner: bool = False, **stamped: Unpack[Stamped]
) -> Outcome | BookOutcome:
    """Record who holds how many shares, as `HOLDER=SHARES`. Other holders keep theirs.

    Shares in an owner, as a company, cover all that it has. `owner` says that one is meant.
    """
    typed = _read(stakes)

    def command(writer: Writer) -> Outcome | BookOutcome:
        tables = writer.tables
        changes = [(tables.owner_called(name), shares) for name, shares in typed]
        if company := tables.owner_meant(ship, owner):
            stamp = own_stamp(writer, stamped)
            held = _companies(writer, stamp).get(label_key(company), {})
            events = owners.stake_in_company(company, held, changes)
            return _enter_own(writer, events, stamp, _holders(restaked(held, changes)))
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Stakes change")
        result = act(work, lambda _: owners.stake(work.vessel, changes))
        return result.remarking(*_holders(restaked(work.vessel.ship.stakes, changes)))

    return book.unit_of_work.write(command)


def payout(
    book: "Book",
    ship: str,
    amount: Credits,
    label: str = "",
    *,
    owner: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome | BookOutcome:
    """Pay a profit from a company's purse, or a ship's owner's, into the holders', by shares."""
    sum_, words = inputs.some_credits(amount, "The payout"), inputs.label(label, "label")

    def command(writer: Writer) -> Outcome | BookOutcome:
        if company := writer.tables.owner_meant(ship, owner):
            stamp = own_stamp(writer, stamped)
            held = _companies(writer, stamp).get(label_key(company), {})
            event = owners.payout(company, company, held, sum_, words)
            return _enter_own(writer, [event], stamp, _portions(event))
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Accounts move")
        event = owners.payout_of_ship(work.vessel.ship, _companies(writer, work.stamp), sum_, words)
        return act(work, lambda _: [event]).remarking(*_portions(event))

    return book.unit_of_work.write(command)


def _companies(writer: Writer, stamp: Stamp) -> Companies:
    return tally(writer.history, BOOK, Moment(date=stamp.date)).companies


def _holders(stakes: Stakes) -> Iterator[str]:
    if stakes:
        held = listed(f"{holder} {shares:,}" for holder, shares in stakes.items())
        yield f"Of {many(sum(stakes.values()), 'share')} in all: {held}."


def _portions(event: ProfitShared) -> Iterator[str]:
    for each in shared_out(event.price, dict(event.stakes)):
        payer = f" from {event.ship_owner}" if event.ship_owner else ""
        yield f"{each.holder} receives {credits(each.equity)}{payer}."


def _read(stakes: Sequence[str]) -> list[tuple[str, int]]:
    if not 0 < len(stakes) <= limits.INSTANCES:
        raise BadValue(f"Name from 1 to {limits.INSTANCES:,} holders.", "Write each like Ana=3.")
    read: dict[str, tuple[str, int]] = {}
    for text in stakes:
        name, sign, shares = text.rpartition("=")
        if not sign:
            raise BadValue(f"{quoted(text)} gives no number of shares.", "Write it like Ana=3.")
        holder = clean_name(name, "holder")
        if label_key(holder) in read:
            raise BadValue(f"{holder} is named twice.", "Give each holder once.")
        read[label_key(holder)] = holder, inputs.count(shares, f"{holder}'s number of shares") or 0
    return list(read.values())


_PAYROLL = "The payroll changes"


def hire(
    book: "Book",
    ship: str,
    name: str,
    *,
    post: str,
    salary: Credits | None = None,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take a hand on. Their monthly `salary` replaces the rule's wage, and defaults to it.

    A hand who is hired already takes this post too. One `salary` covers all, by default their old.
    """
    terms = clean_name(name, "name"), clean_name(post, "post")
    agreed = inputs.money(salary, "The salary")

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_PAYROLL)
        event = owners.hire(work.vessel, *terms, agreed)
        return act(work, lambda _: [event]).remarking(*_on_hiring(work.vessel, event, agreed))

    return book.unit_of_work.write(command)


def dismiss(
    book: "Book",
    ship: str,
    name: str | None = None,
    *others: str,
    everyone: bool = False,
    to: str | None = None,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take hands off the payroll: those named, or `everyone`. They may move `to` another ship."""
    names = [clean_name(each, "name") for each in (name, *others) if each is not None]
    if bool(names) == everyone:
        raise BadValue("Say who leaves.", "Give their names, or ", Option("everyone", True), ".")

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main(_PAYROLL)
        hands = owners.hands_called(work.vessel, names)
        result = act(work, lambda _: [HandDismissed(name=hand.name) for hand in hands])
        return result.followed_by(take_on(writer, to, hands, stamped)) if to and hands else result

    return book.unit_of_work.write(command)


def take_on(writer: Writer, ship: str, hands: Sequence[Hand], stamped: Stamped) -> Outcome:
    work = begin_work(writer, ship, stamped)
    work.only_on_main(_PAYROLL)
    result = act(work, lambda _: owners.take_on(work.vessel, hands))
    return result.remarking(f"They are now in {result.ship}'s crew.")


def crew(book: "Book", ship: str, *, at: At = None, gone: bool = False) -> list[Service]:
    """The roster, with posts, salaries and dates. `gone` adds those who have left."""
    with book.reader.history(ship, at) as (history, branch, moment):
        everyone = roster(history.story(branch, moment))
    return [each for each in everyone if gone or each.until is None]


def _on_hiring(vessel: Vessel, hired: HandHired, agreed: int | None) -> Iterator[str]:
    full, post = full_posts(vessel), words(hired.post)
    if hired.further:
        yield f"{hired.name} has one salary for all their posts: {credits(hired.price)} a month."
    if full and not place_for(hired.post, full, filled(full, vessel.ship.crew)):
        others = [words(each.name) for each in full]
        hint = "" if post in others else did_you_mean(post, others)
        extra = "post" if hired.further else "hand"
        yield f"The full crew has no free place for a {post}, so this is an extra {extra}.{hint}"
    if agreed is None and not hired.price and not hired.further:
        yield f"The rules give no wage, so {hired.name} is unpaid. A salary can be agreed."
