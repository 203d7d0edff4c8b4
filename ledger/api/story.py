"""`Book`: a ship's owners, names and status, and notes on its story."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Unpack, cast

from keelbook.domain.decisions import ownership
from keelbook.domain.errors import BadValue, Command, Refusal
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.parts.lots import craft_ship
from keelbook.domain.state.fold import statuses_before
from keelbook.domain.values.names import clean_name, clean_text, label_key, pick
from keelbook.ledger.api import debts, inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.api.new_ship import unused_name
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import MaybeSecret, Stamped, Work, Writer
from keelbook.projections.tables import stores


class StoryCommands(UnitOfWork):
    def transfer(
        self,
        ship: str,
        *,
        to: str,
        tier: str | None = None,
        price: Credits | None = None,
        kind: str = "sale",
        unstripped: bool = False,
        kept_by: str | None = None,
        with_loan: bool = False,
        quote: bool = False,
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Pass a ship on by `sale`, `gift`, `capture` or `salvage`.

        A sale or gift to a lower `tier` strips it, and the seller or `kept_by` keeps the parts.
        """
        deal = ownership.Deal(
            owner=clean_name(to, "new owner"),
            kind=cast(service.TransferKind, pick(kind, service.TRANSFER_KINDS, "kind of transfer")),
            tier=tier,
            price=inputs.money(price) or 0,
            unstripped=unstripped,
            keeper=inputs.label(kept_by, "keeper") or None,
            with_loan=with_loan,
        )

        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            *stripping, sale = ownership.transfer(work.vessel, deal)
            with_loan = cast(service.OwnershipTransferred, sale).with_loan
            result = _parting(work, [*stripping, sale], deal.price, with_loan)
            return result.remarking(*_on_changing_hands(work, deal))

        return self._quotable(command, quote)

    def rename(self, ship: str, name: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Give a ship a new name. Its history and branches follow it."""

        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main("A ship is renamed")
            new = unused_name(work.writer, name, own=work.branch.ship)
            return [] if new == work.vessel.ship.name else [service.ShipRenamed(name=new)]

        return self._act(ship, stamped, decide)

    def retire(self, ship: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Lay a ship up for good, which stops its running costs. `commission` brings it back."""
        return self._pass(ship, service.ShipRetired(), "retire", stamped)

    def lose(self, ship: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record a ship as lost. A transfer by salvage recovers it."""
        return self._pass(ship, service.ShipLost(), "lose", stamped)

    def scrap(
        self, ship: str, *, price: Credits | None = None, **stamped: Unpack[Stamped]
    ) -> Outcome:
        """Break a ship up, for what the breakers pay."""
        return self._pass(
            ship, service.ShipScrapped(price=inputs.money(price) or 0), "scrap", stamped
        )

    def note(self, ship: str, text: str, **stamped: Unpack[MaybeSecret]) -> Outcome:
        """Record a story entry. `undo` passes over it; `revert` takes it back."""
        if not clean_text(text, "note"):
            raise BadValue("The note is empty.", "Say what happened.")
        stamped["note"] = "\n".join(filter(None, [text, stamped.get("note")]))
        return self._act(ship, stamped, lambda _: [service.NoteRecorded()])

    def _pass(self, ship: str, event: ShipEvent, verb: str, stamped: Stamped) -> Outcome:
        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            work.vessel.must_be(*statuses_before(type(event)), to=verb)
            if isinstance(event, service.ShipRetired):
                return act(work, lambda _: [event])
            if isinstance(event, service.ShipScrapped):
                _must_stand_alone(work)
                ownership.must_not_be_leased(work.vessel.ship, verb)
                return _parting(work, [event], event.price)
            return _parting(work, [event], 0).remarking(*map(_left_aboard, _carried(work)))

        return self._write(command)


def _parting(
    work: Work, events: Sequence[ShipEvent], price: int, with_loan: bool = False
) -> Outcome:
    sums = debts.proceeds(work, price, with_loan=with_loan)
    result = replace(act(work, lambda _: events), proceeds=sums)
    return result.remarking(*debts.on_parting(work, sums, with_loan=with_loan))


def _carried(work: Work) -> list[str]:
    ships = (craft_ship(things[0]) for things in work.vessel.ship.things.values())
    return [work.writer.tables.branch_by_id(ship).ship_name for ship in ships if ship]


def _left_aboard(craft: str) -> str:
    return (
        f"{craft} is a ship of its own. It is not lost, but stays aboard the wreck."
        " If it got away, undo the loss and remove it first."
    )


def _must_stand_alone(work: Work) -> None:
    name = work.branch.ship_name
    carrier = stores.carrier(work.writer.tables, work.branch.ship) if work.branch.is_main else None
    for craft, aboard in [*((each, name) for each in _carried(work)), (name, carrier)]:
        if aboard:
            raise Refusal(f"{craft} is aboard {aboard}.", Command("remove"), " takes it out first.")


def _on_changing_hands(work: Work, deal: ownership.Deal) -> Iterator[str]:
    history, tables = work.writer.history, work.writer.tables
    vessel = history.vessel(work.branch)
    if deal.tier is None:
        tier = ownership.tier_of(vessel)
        yield f"No tier was given, so the ship's stays {tier}, and nothing is stripped."
        fleet = tables.rows(
            "SELECT id, owner FROM ships WHERE id != ? AND price NOT NULL", vessel.ship.id
        )
        own = (
            ship for ship, owner in list(fleet) if label_key(owner or "") == label_key(deal.owner)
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
    if vessel.ship.crew:
        yield f"The crew stays, and is now on {deal.owner}'s payroll."
    for craft in _carried(work):
        yield f"{craft} is aboard, but is a ship of its own and has not changed hands."
    if carrier := stores.carrier(tables, work.branch.ship):
        yield f"{work.branch.ship_name} is still aboard {carrier}."
