"""`Book`: the life of a ship in service."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Unpack, cast

from keelbook.domain.errors import BadValue, Option, Refusal
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.fold import statuses_before
from keelbook.domain.names import clean_name, clean_text, pick
from keelbook.domain.verbs import battle, ownership, refitting
from keelbook.domain.verbs.building import Terms
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.api.new_ship import unused_name
from keelbook.ledger.api.yard import freely
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.tables import stores


class ServiceCommands(UnitOfWork):
    def retrofit(
        self,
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
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Change a ship in service, and pay for it. With `quote`, only say what it would cost.

        `salvaged` parts, and items `from_store`, cost the labour alone. `price` is an agreed one.
        """
        terms = inputs.terms(price, days, yard, place, waive)
        removals, wanted = inputs.several(remove), inputs.several(from_store)
        inputs.at_least_one([*parts, *removals, *wanted], "retrofit")

        def command(writer: Writer) -> Outcome:
            items = [stores.available(writer.tables, name) for name in wanted]
            work = writer.work(ship, stamped, not_before=[item.date for item in items])
            work.vessel.must_be("in service", "retired", to="retrofit")
            changes, supplied = refitting.plan_with_items(
                work.vessel, parts, removals, _loose(work, items), salvaged=salvaged
            )
            kind = service.RetrofitApplied
            events = refitting.refit(work.vessel, kind, changes, terms, supplied) if changes else []
            return act(work, lambda _: events)

        return self._quotable(command, quote)

    def remove(
        self,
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
            vessel = work.vessel
            if vessel.ship.status == "yard":
                if sold_for is not None:
                    raise Refusal(
                        "At the yard nothing is bought yet, or sold.",
                        "Leave out ",
                        Option("price"),
                        ".",
                    )
                return freely(work, (), parts)
            vessel.must_be("in service", "retired", to="remove parts from")
            changes = vessel.plan(removals=parts).changes
            free = replace(terms, lenient=not work.branch.is_main and not terms.waive)
            kind = service.RetrofitApplied
            return (
                refitting.refit(vessel, kind, changes, free, sold_for=sold_for) if changes else []
            )

        return self._act(ship, stamped, decide)

    def damage(self, ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record parts as damaged. They stay aboard until `repair` mends them."""
        inputs.at_least_one(parts, "damage")
        return self._act(ship, stamped, lambda work: battle.damage(work.vessel, parts))

    def destroy(self, ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record parts as destroyed. They leave the ship and go to no store."""
        inputs.at_least_one(parts, "destroy")
        return self._act(ship, stamped, lambda work: battle.destroy(work.vessel, parts))

    def repair(
        self,
        ship: str,
        *parts: str,
        salvaged: bool = False,
        price: Credits | None = None,
        days: int | None = None,
        yard: str = "",
        place: str = "",
        quote: bool = False,
        **stamped: Unpack[Stamped],
    ) -> Outcome:
        """Mend damaged parts and replace destroyed ones, for no points: those named, or all."""
        terms: Terms = inputs.terms(price, days, yard, place)

        def decide(work: Work) -> Sequence[ShipEvent]:
            return battle.repair(work.vessel, parts, terms, salvaged)

        return self._act(ship, stamped, decide, quote=quote)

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
        return self._act(ship, stamped, lambda w: ownership.transfer(w.vessel, deal), quote=quote)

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

    def note(self, ship: str, text: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record a story entry. `undo` passes over it; `revert` takes it back."""
        if not clean_text(text, "note"):
            raise BadValue("The note is empty.", "Say what happened.")
        stamped["note"] = "\n".join(filter(None, [text, stamped.get("note")]))
        return self._act(ship, stamped, lambda _: [service.NoteRecorded()])

    def _pass(self, ship: str, event: ShipEvent, verb: str, stamped: Stamped) -> Outcome:
        def decide(work: Work) -> Sequence[ShipEvent]:
            work.vessel.must_be(*statuses_before(type(event)), to=verb)
            return [event]

        return self._act(ship, stamped, decide)


def _loose(work: Work, items: Sequence[stores.Item]) -> list[tuple[str, service.LoosePart]]:
    ship, names = work.vessel.ship, [item.item for item in items]
    for item in items:
        if item.system != ship.system:
            raise Refusal(
                f"Item {item.item} is a {item.system} part and fits no {ship.system} ship."
            )
        if names.count(item.item) > 1:
            raise Refusal(f"Item {item.item} is named twice. It can be fitted only once.")
    return [
        (item.item, service.LoosePart(part=item.part, value=item.value, damaged=item.damaged))
        for item in items
    ]
