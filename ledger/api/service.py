"""`Book`: work on a ship in service, what battle does to it, and its changes of hands."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack, cast

from keelbook.domain.accounts.stores import Taking
from keelbook.domain.amounts import credits
from keelbook.domain.damage import Shot
from keelbook.domain.decisions import altering, battle, ownership, repairing
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.supplying import in_secret, plan_job, spares
from keelbook.domain.errors import BadValue, NotFound, Option
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.pricing.charge import with_agreed_price
from keelbook.domain.state.cargo import cost_of, tons_of
from keelbook.domain.state.fold import statuses_before
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.formatting import listed, tons
from keelbook.domain.values.names import clean_name, clean_text, label_key, pick
from keelbook.ledger.api.owners import take_on
from keelbook.ledger.engine import debts, inputs
from keelbook.ledger.engine.inputs import Credits
from keelbook.ledger.engine.new_ship import unused_name
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.stamps import MaybeSecret, Stamped
from keelbook.ledger.engine.work import Work, act, begin_work
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.tables import stores

if TYPE_CHECKING:
    from keelbook.ledger.book import Book

_MOST_DAMAGE = 1_000


def retrofit(
    book: "Book",
    ship: str,
    *parts: str,
    remove: str | Sequence[str] = (),
    from_store: str | Sequence[str] = (),
    salvaged: bool = False,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    quote: bool = False,
    spare: bool = False,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Change a ship in service, and pay for it. With `quote`, only say what it would cost.

    `salvaged` parts, and items `from_store`, cost the labour alone. `price` is an agreed one.
    `spare` parts are not fitted: they go to the owner's store, at their yard price.
    With `days` and no part it is an overhaul: time in the yard, at any `price` that is agreed.
    """
    terms = inputs.terms(price, days, yard, place, waive)
    removals, wanted = inputs.several(remove), inputs.several(from_store)
    if terms.days and not (parts or removals or wanted or salvaged or spare):
        return book.unit_of_work.act(
            ship, stamped, lambda work: repairing.overhaul(work.vessel, terms), quote=quote
        )
    inputs.at_least_one([*parts, *removals, *wanted], "retrofit")

    if spare and (removals or wanted):
        raise BadValue("Spares go straight to a store.", "Fit and remove in another command.")
    if spare:
        return _store_spares(book, ship, parts, terms.price, salvaged, quote, stamped)

    def command(writer: Writer) -> Outcome:
        takings = [stores.named(writer.tables, name) for name in wanted]
        work = begin_work(writer, ship, stamped)
        vessel = work.vessel
        if altering.way(vessel, to="retrofit") == "drawing":
            vessel.must_be("in service", to="retrofit")
        job = plan_job(vessel, parts, removals, takings, salvaged=salvaged)
        final = in_secret(vessel, job) if work.stamp.secret else job
        result = act(work, lambda _: altering.alter(vessel, final, terms, strict=True), quote)
        return result.remarking(*_borrowed(takings, vessel.ship.owner))

    return book.unit_of_work.write_or_quote(command, quote)


def alter(
    book: "Book",
    ship: str,
    *parts: str,
    remove: str | Sequence[str] = (),
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Remove and fit as one command, by `fit` or by `retrofit` as the ship's stage requires."""
    terms, removals = inputs.terms(price, days, yard, place, waive), inputs.several(remove)
    inputs.at_least_one([*parts, *removals], "alter")

    def decide(work: Work) -> Sequence[ShipEvent]:
        return altering.alter(work.vessel, plan_job(work.vessel, parts, removals), terms)

    return book.unit_of_work.act(ship, stamped, decide, quote=quote)


def remove(
    book: "Book",
    ship: str,
    *parts: str,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    waive: str | Sequence[str] = (),
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Take parts out. In service they go to the owner's store, or are sold for `price`."""
    inputs.at_least_one(parts, "remove")
    terms, sold_for = inputs.terms(None, days, yard, place, waive), inputs.money(price)

    def decide(work: Work) -> Sequence[ShipEvent]:
        altering.way(work.vessel, to="remove parts from")
        job, order = (
            plan_job(work.vessel, (), parts),
            service.RetrofitApplied(sold_for=sold_for),
        )
        return altering.alter(work.vessel, job, terms, order)

    return book.unit_of_work.act(ship, stamped, decide)


def damage(
    book: "Book",
    ship: str,
    *parts: str,
    roll: int | None = None,
    weapon: str = "",
    seed: int | None = None,
    **stamped: Unpack[MaybeSecret],
) -> Outcome:
    """Record a hit on each part, or take a damage `roll` and roll where it lands.

    The roll is before armour. `weapon` is its kind, such as `meson`, where that matters.
    """
    shot = _shot(parts, roll, weapon)
    chosen = inputs.count(seed, "The seed", 2**53)
    dice_seed = secrets.randbelow(1_000_000) if chosen is None else chosen

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        events, told = (
            battle.fire(work.vessel, shot, Dice(dice_seed))
            if shot
            else battle.damage(work.vessel, parts, Dice(dice_seed))
        )
        return act(work, lambda _: events).remarking(*told)

    return book.unit_of_work.write(command)


def destroy(book: "Book", ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Record parts as destroyed. They leave the ship and go to no store."""
    inputs.at_least_one(parts, "destroy")
    return book.unit_of_work.act(ship, stamped, lambda work: battle.destroy(work.vessel, parts))


def use(book: "Book", ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Record supplies as used up: `use("Beagle", "missile=12")`."""
    inputs.at_least_one(parts, "use")
    return book.unit_of_work.act(ship, stamped, lambda work: battle.use(work.vessel, parts))


def repair(
    book: "Book",
    ship: str,
    *parts: str,
    hits: int | None = None,
    salvaged: bool = False,
    price: Credits | None = None,
    days: int | None = None,
    yard: str = "",
    place: str = "",
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Mend damaged parts and replace destroyed ones, for no points: those named, or all.

    `hits` mends only so many on each named part. On a sound ship, `days` records an overhaul.
    """
    terms: Terms = inputs.terms(price, days, yard, place)
    count = inputs.count(hits, "The number of hits")

    def decide(work: Work) -> Sequence[ShipEvent]:
        return repairing.repair(work.vessel, parts, terms, salvaged, count)

    return book.unit_of_work.act(ship, stamped, decide, quote=quote)


def _shot(parts: Sequence[str], roll: int | None, weapon: str) -> Shot | None:
    damage = inputs.count(roll, "The damage roll", _MOST_DAMAGE)
    if damage is not None and parts:
        raise BadValue("A damage roll finds its own locations.", "Give parts or a roll, not both.")
    if damage is not None:
        return Shot(damage, weapon)
    if weapon:
        raise BadValue("A weapon goes with a damage roll.", "Add ", Option("roll", "N"), ".")
    inputs.at_least_one(parts, "damage")
    return None


def _borrowed(takings: Sequence[Taking], owner: str | None) -> Iterator[str]:
    for item in (taking.item for taking in takings):
        if label_key(item.keeper or "") != label_key(owner or ""):
            yield f"Item {item.item} was {item.keeper or 'nobody'}'s, and nothing is paid for it."


def transfer(
    book: "Book",
    ship: str,
    *,
    to: str,
    tier: str | None = None,
    price: Credits | None = None,
    kind: str = "sale",
    unstripped: bool = False,
    kept_by: str | None = None,
    with_loan: bool = False,
    with_crew: bool = False,
    crew_to: str | None = None,
    settle: bool = False,
    quote: bool = False,
    **stamped: Unpack[Stamped],
) -> Outcome:
    """Pass a ship on by `sale`, `gift`, `capture` or `salvage`.

    A sale or gift to a lower `tier` strips it, and the seller or `kept_by` keeps the parts.
    The crew leaves, unless it goes `with_crew` or moves to the ship `crew_to`. With `settle`, the
    seller pays at once what they owe for the ship.
    """
    if with_crew and crew_to:
        raise BadValue("The crew cannot both stay and move.", "Give one of the two.")
    deal = ownership.Deal(
        owner=clean_name(to, "new owner"),
        kind=cast(service.TransferKind, pick(kind, service.TRANSFER_KINDS, "kind of transfer")),
        tier=tier,
        price=inputs.money(price) or 0,
        unstripped=unstripped,
        keeper=inputs.label(kept_by, "keeper") or None,
        with_loan=with_loan,
        with_crew=with_crew,
    )

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        unpaid = debts.owed_on_parting(work)
        *stripping, sale = ownership.transfer(work.vessel, replace(deal, unpaid=unpaid))
        with_loan = cast(service.OwnershipTransferred, sale).with_loan
        result = _parting(work, [*stripping, sale], deal.price, with_loan, settle)
        result = result.remarking(*_on_changing_hands(work, replace(deal, unpaid=unpaid)))
        before = work.vessel.ship
        if settle and before.owner and debts.dues(work).on(work.stamp.date).owed(before.owner) > 0:
            result = result.followed_by(book.pay(ship, by=before.owner, **stamped))
        if crew_to and before.crew and not result.sheet.crew:
            result = result.followed_by(take_on(writer, crew_to, before.crew, stamped))
        return result

    return book.unit_of_work.write_or_quote(command, quote)


def rename(book: "Book", ship: str, name: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Give a ship a new name. Its history and branches follow it."""

    def decide(work: Work) -> Sequence[ShipEvent]:
        work.only_on_main("A ship is renamed")
        new = unused_name(work.writer, name, own=work.branch.ship)
        return [] if new == work.vessel.ship.name else [service.ShipRenamed(name=new)]

    return book.unit_of_work.act(ship, stamped, decide)


def retire(book: "Book", ship: str, **stamped: Unpack[Stamped]) -> Outcome:
    """Lay a ship up for good, which stops its running costs. `commission` brings it back."""

    def decide(work: Work) -> Sequence[ShipEvent]:
        work.vessel.must_be(*statuses_before(service.ShipRetired), to="retire")
        return [service.ShipRetired()]

    return book.unit_of_work.act(ship, stamped, decide)


def lose(
    book: "Book", ship: str, *, escaped: str | Sequence[str] = (), **stamped: Unpack[Stamped]
) -> Outcome:
    """Record a ship as lost, with any craft aboard but those that `escaped`."""

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        crafts = {writer.tables.branch(name).ship: name for name in inputs.several(escaped)}
        for craft in crafts.keys() - work.vessel.ship.crafts.keys():
            raise NotFound(f"{crafts[craft]} is not aboard {work.branch.ref}.", "Leave it out.")
        return _parting(work, ownership.lose(work.vessel, list(crafts)), 0)

    return book.unit_of_work.write(command)


def scrap(
    book: "Book", ship: str, *, price: Credits | None = None, **stamped: Unpack[Stamped]
) -> Outcome:
    """Break a ship up, for what the breakers pay."""
    paid = inputs.money(price) or 0

    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        return _parting(work, [ownership.scrap(work.vessel, paid)], paid)

    return book.unit_of_work.write(command)


def note(book: "Book", ship: str, text: str, **stamped: Unpack[MaybeSecret]) -> Outcome:
    """Record a story entry."""
    if not clean_text(text, "note"):
        raise BadValue("The note is empty.", "Say what happened.")
    stamped["note"] = "\n".join(filter(None, [text, stamped.get("note")]))
    return book.unit_of_work.act(ship, stamped, lambda _: [service.NoteRecorded()])


def _parting(
    work: Work,
    events: Sequence[ShipEvent],
    price: int,
    with_loan: bool = False,
    settled: bool = False,
) -> Outcome:
    sums = debts.proceeds(work, price, with_loan=with_loan)
    result = replace(act(work, lambda _: events), proceeds=sums)
    told = [*debts.on_parting(work, sums, with_loan=with_loan, settled=settled)]
    if (cargo := work.vessel.ship.cargo) and not result.sheet.manifest:
        cost = f", which cost {credits(cost_of(cargo))}" if cost_of(cargo) else ""
        told.append(f"The cargo is lost: {tons(tons_of(cargo))}{cost}.")
    return result.remarking(*told)


def _on_changing_hands(work: Work, deal: ownership.Deal) -> Iterator[str]:
    history, tables = work.writer.history, work.writer.tables
    vessel = history.vessel(work.branch)
    if deal.tier is None:
        tier = ownership.tier_of(vessel)
        if lower := ownership.restricted_for(vessel):
            yield (
                f"Nothing is stripped, as no tier was given for {deal.owner}."
                f" The ship has parts that a {lower} owner may not hold."
            )
        own = (
            ship.id
            for ship in tables.ships()
            if ship.id != vessel.ship.id
            and ship.price is not None
            and label_key(ship.owner or "") == label_key(deal.owner)
        )
        for other in (history.vessel(tables.branch_by_id(ship)) for ship in own):
            # Where a system has no tier for a hull, every ship is built to the highest.
            held = ownership.tier_of(other)
            if held != tier and (other.ship.tier or held != other.pack.common.ownership.tiers[-1]):
                yield f"{deal.owner} holds {other.ship.name} as a {held} owner."
                break
    yield from ownership.paperwork(vessel)
    if work.vessel.ship.stakes and not vessel.ship.stakes:
        yield f"The stakes of {', '.join(work.vessel.ship.stakes)} end here."
        yield "A payout on this ship still shares the proceeds by those stakes."
    if vessel.ship.crew:
        yield f"The crew stays, and is now on {deal.owner}'s payroll."
    elif crew := [hand.name for hand in work.vessel.ship.crew]:
        yield f"The crew leaves the ship: {listed(crew)}."
    if cargo := tons_of(vessel.ship.cargo):
        yield f"The cargo goes with the ship: {tons(cargo)}."
    if ended := [bill.label for bill in work.vessel.ship.bills if bill not in vessel.ship.bills]:
        yield f"These regular bills end: {listed(ended)}."
    if not work.vessel.ship.owner and deal.unpaid > 0:
        yield f"It had no owner, so {deal.owner} takes on its bills of {credits(deal.unpaid)}."
    if work.backdated:
        yield "Later entries stay in the accounts of the owner who made them."


def _store_spares(
    book: "Book",
    ship: str,
    parts: Sequence[str],
    price: int | None,
    salvaged: bool,
    quote: bool,
    stamped: Stamped,
) -> Outcome:
    def command(writer: Writer) -> Outcome:
        work = begin_work(writer, ship, stamped)
        work.only_on_main("Stores move")
        event = spares(work.vessel, parts, price, salvaged)
        lines = with_agreed_price(() if salvaged else event.lines, event.price)
        return replace(act(work, lambda _: [event]), credits=event.price, lines=lines)

    return book.unit_of_work.write_or_quote(command, quote)
