"""Each event in one line."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from keelbook.domain.amounts import credits
from keelbook.domain.events import Event, book, cargo, money, owners, service, yard
from keelbook.domain.events.base import Alteration
from keelbook.domain.events.book import CommandsPulled, SecretRevealed
from keelbook.domain.parts import Change
from keelbook.domain.state.alterations import source_of
from keelbook.domain.state.loans import PLAIN_LOAN
from keelbook.domain.values.formatting import (
    ABSENT,
    many,
    said,
    said_breach,
    said_change,
    said_order,
    spoken,
)
from keelbook.domain.values.names import words

if TYPE_CHECKING:
    from keelbook.projections.tables.lookup import Tables


def summary(event: Event, *, numbered: bool = True) -> str:
    """For the players it is not `numbered`: it then gives no store item's number."""
    return (
        _of_the_book(event)
        or _at_the_yard(event)
        or _in_service(event, numbered)
        or _of_money(event, numbered)
    )


def summaries_for(tables: "Tables") -> Callable[[Event], str]:
    """`summary`, for whoever reads these tables."""
    return partial(summary, numbered=not tables.for_players)


def store_item(item: str | None, numbered: bool) -> str:
    return f"item {item}" if numbered else "a store item"


def _moment(event: book.BranchCreated | book.TagPlaced) -> str:
    return f" at {event.at_date}" if event.at_date else ""


def _listed(changes: Sequence[Change | str]) -> str:
    told = list(map(str, changes[:8]))
    shown = ("; " if any(", " in each for each in told) else ", ").join(told)
    return f"{shown} and {len(changes) - 8} more" if len(changes) > 8 else shown or "no change"


def _source(source: str) -> str:
    """A template is named by its key. A file's name stays as it is."""
    return words(source) if source.startswith("template ") else source


def _setting(text: str) -> str:
    """`retrofit terms set to graded` for `retrofit.terms=graded`."""
    key, _, value = text.partition("=")
    return f"{words(key).replace('.', ' ')} set to {value}"


def _fitted(change: Change) -> str:
    """`10 staterooms`, where there were none."""
    return said_change(change.part, None, change.now) if change.was == "0" else str(change)


def _lost(change: Change) -> str:
    if change.was is None or change.now not in (None, *ABSENT):
        return str(change)
    return said_change(change.part, None, change.was)


def _hit(key: str, units: object) -> str:
    return spoken(key) if units is None else said(key, str(units))


def _of_the_book(event: Event) -> str:
    match event:
        case book.BookOpened():
            return f"Book opened on the {event.calendar} calendar"
        case book.PackStored():
            return f"Rules stored for {event.system}"
        case book.RulesChosen():
            rules = event.title if event.pack else "the built-in ones"
            settings = (
                f", with {', '.join(map(_setting, event.settings))}" if event.settings else ""
            )
            return f"Rules for new {event.system} ships: {rules}{settings}"
        case book.DaysPassed():
            return "The campaign moved on"
        case book.BranchCreated():
            return f"Branch {event.name} forked{_moment(event)}"
        case book.BranchRenamed():
            return f"Branch renamed {event.name}"
        case book.BranchClosed():
            return "Branch closed"
        case book.BranchReopened():
            return "Branch reopened"
        case book.TagPlaced():
            return f"Tag {event.name} placed{_moment(event)}"
        case book.CommandUndone():
            return "Undid an entry"
        case book.CommandRedone():
            return "Redid an entry"
        case book.CommandReverted():
            return "Reverted an entry"
        case SecretRevealed():
            return "Revealed a secret to the players"
        case CommandsPulled():
            return f"Pulled {many(event.events, 'event')} from {event.origin}"
        case book.EventAmended():
            return "Amended an entry"
    return ""


def _at_the_yard(event: Event) -> str:
    match event:
        case yard.ShipLaidDown():
            owner = f" for {event.owner}" if event.owner else ""
            source = f", from {_source(event.source)}" if event.source else ""
            return f"{event.name} laid down{owner} ({event.system}{source})"
        case yard.DiceRolled():
            return f"Rolled {', '.join(f'{r.result} for {words(r.purpose)}' for r in event.rolls)}"
        case yard.YardWork():
            return _listed([_fitted(change) for change in event.changes])
        case yard.RuleWaived():
            return f"Waived {said_breach(event.rule, event.message)}"
        case yard.ShipCommissioned():
            return f"Commissioned{f' at {event.yard}' if event.yard else ''}"
        case yard.ShipAcquired():
            return f"Bought used{f' from {event.seller}' if event.seller else ''}"
        case yard.PackAdopted() if event.price_before == event.price_after:
            return f"Adopted other rules: the price is still {credits(event.price_after)}"
        case yard.PackAdopted():
            prices = f"{credits(event.price_before)} -> {credits(event.price_after)}"
            return f"Adopted other rules: price {prices}"
    return ""


def _whence(supply: service.Supply, numbered: bool) -> str:
    told = {
        "fitted": store_item(supply.item, numbered),
        "taken aboard": "the fleet",
        "salvaged": "salvage",
    }
    return told[source_of(supply)]


def _in_service(event: Event, numbered: bool) -> str:
    match event:
        case service.BranchMerged():
            return f"Merged {event.source_name}: {_listed(event.changes)}"
        case service.RepairMade() if event.is_overhaul:
            return f"Overhaul of {many(event.days, 'day')}"
        case service.RepairMade() if event.hits:
            each = "each of " if len(event.mended) > 1 else ""
            parts = _listed([*map(said_order, event.mended)])
            return f"Repaired {many(event.hits, 'hit')} on {each}{parts}"
        case service.RepairMade():
            return f"Repaired {_listed([*map(said_order, event.mended), *event.changes])}"
        case service.PartsDamaged():
            hits = [_hit(hit.key, hit.units) for hit in event.hits]
            return f"Damaged: {_listed(hits)}"
        case service.HarmDone():
            return f"Harm: {'; '.join(map(str, event.harms))}"
        case service.PartsDestroyed():
            return f"Destroyed: {_listed([_lost(change) for change in event.changes])}"
        case service.SuppliesUsed():
            return f"Used: {_listed(event.changes)}"
        case service.SparesStored():
            spares = _listed([said(spare.part, spare.value) for spare in event.stored])
            cost = f" for {credits(event.price)}" if event.price else ""
            return f"Spares {'salvaged' if event.salvaged else 'bought'}{cost}: {spares}"
        case service.ComponentsStripped():
            return f"Stripped to {words(event.tier)}: {_listed(event.changes)}"
        case service.RetrofitApplied():
            sources = [_whence(supply, numbered) for supply in event.supplied]
            supplied = f" (from {', '.join(dict.fromkeys(sources))})" if sources else ""
            return f"Retrofit: {_listed(event.changes)}{supplied}"
        case service.OwnershipTransferred():
            terms = [event.tier and words(event.tier), "unstripped" if event.unstripped else None]
            aside = f" ({', '.join(filter(None, terms))})" if any(terms) else ""
            price = f" for {credits(event.price)}" if event.price else ""
            if not (event.changes_hands or event.is_from_release_1):
                return f"{event.owner} keeps it, at another tier{aside}"
            return f"To {event.owner} by {event.kind}{price}{aside}"
        case service.ShipRenamed():
            return f"Renamed {event.name}"
        case service.ShipRetired():
            return "Retired"
        case service.ShipRecommissioned():
            return "Returned to service"
        case service.ShipLost():
            return "Lost"
        case service.ShipScrapped():
            return f"Scrapped{f' for {credits(event.price)}' if event.price else ''}"
        case service.NoteRecorded():
            return "Note"
    return ""


def parts_touched(event: Event) -> list[str]:
    keys = [change.part for change in event.changes] if isinstance(event, Alteration) else []
    match event:
        case service.RepairMade():
            keys += event.mended
        case service.PartsDamaged():
            keys += [hit.key for hit in event.hits]
        case service.SparesStored():
            keys += [spare.part for spare in event.stored]
        case money.PartSold():
            keys.append(event.part.partition("=")[0])
    return keys


def _of_money(event: Event, numbered: bool) -> str:
    match event:
        case money.ShipFinanced():
            terms = (
                f"{credits(event.advanced)} advanced, {credits(event.instalment.amount)} a month"
            )
            lender = f" with {event.lender}" if event.lender else ""
            if event.model == PLAIN_LOAN:
                return f"Took a loan{lender} for {many(event.months or 0, 'month')}: {terms}"
            financed = "Also financed" if event.additional else "Financed"
            return f"{financed} by {words(event.model)}{lender}: {terms}"
        case money.LoanSettled():
            return "Settled a loan early"
        case money.LoanReduced():
            return f"Paid {credits(event.price)} off a loan"
        case money.BillSet() if not event.price:
            return f"Ended the bill for {event.label}"
        case money.BillSet():
            every = "month" if event.months == 1 else "year"
            return f"A bill of {credits(event.price)} every {every}: {event.label}"
        case cargo.CargoMoved():
            deed = "Loaded" if isinstance(event, cargo.CargoLoaded) else "Unloaded"
            price = f" for {credits(event.price)}" if event.price else ""
            return f"{deed} {many(Fraction(event.tons), 'ton')} of {event.name}{price}"
        case money.PaymentMade():
            return f"Paid {credits(event.price)} towards the bills"
        case money.IncomeReceived():
            return _labelled(f"Income of {credits(event.price)}", event.label)
        case money.ExpenseIncurred():
            return _labelled(f"Expense of {credits(event.price)}", event.label)
        case money.PartSold():
            buyer = f" to {event.buyer}" if event.buyer else ""
            item = f"{store_item(event.item, numbered)} ({said_order(event.part)})"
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
            company = f" in {event.owner}" if isinstance(event, owners.CompanyStakesChanged) else ""
            held = (f"{holder} now holds {many(n, 'share')}" for holder, n in event.stakes)
            return f"Stakes{company}: {', '.join(held)}"
        case owners.ProfitShared():
            return _labelled(f"Paid out {credits(event.price)} by stakes", event.label)
        case owners.OwnerRenamed():
            return f"Owner {event.old} {'joined to' if event.joined else 'renamed'} {event.new}"
        case money.HandHired(further=True):
            salary = f"{credits(event.price)} a month in all"
            return f"Made {event.name} {words(event.post)} as well, at {salary}"
        case money.HandHired():
            return f"Hired {event.name} as {words(event.post)} at {credits(event.price)} a month"
        case money.HandDismissed():
            return f"Dismissed {event.name}"
    raise TypeError(f"Nothing summarises {event.type}")


def _labelled(deed: str, label: str) -> str:
    return f"{deed}: {label}" if label else deed
