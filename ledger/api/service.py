"""`Book`: work on a ship in service, and what battle does to it."""

import secrets
from collections.abc import Iterator, Sequence
from typing import Unpack

from keelbook.domain.accounts.stores import Taking
from keelbook.domain.damage import Shot
from keelbook.domain.decisions import alter, battle, repairing
from keelbook.domain.decisions.building import Terms
from keelbook.domain.decisions.secrecy import in_secret
from keelbook.domain.decisions.supplying import plan_job
from keelbook.domain.errors import BadValue, Option
from keelbook.domain.events import ShipEvent, service
from keelbook.domain.values.dice import Dice
from keelbook.domain.values.names import label_key
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.api.stores import StoreCommands
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import act
from keelbook.ledger.engine.writer import MaybeSecret, Stamped, Work, Writer
from keelbook.projections.tables import stores

_MOST_DAMAGE = 1_000


class ServiceCommands(StoreCommands):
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
        spare: bool = False,
        **stamped: Unpack[MaybeSecret],
    ) -> Outcome:
        """Change a ship in service, and pay for it. With `quote`, only say what it would cost.

        `salvaged` parts, and items `from_store`, cost the labour alone. `price` is an agreed one.
        `spare` parts are not fitted: they go to the owner's store, at their yard price.
        """
        terms = inputs.terms(price, days, yard, place, waive)
        removals, wanted = inputs.several(remove), inputs.several(from_store)
        inputs.at_least_one([*parts, *removals, *wanted], "retrofit")

        if spare and (removals or wanted):
            raise BadValue("Spares go straight to a store.", "Fit and remove in another command.")
        if spare:
            return self._store_spares(ship, parts, terms.price, salvaged, quote, stamped)

        def command(writer: Writer) -> Outcome:
            takings = [stores.available(writer.tables, name) for name in wanted]
            work = writer.work(ship, stamped, not_before=[each.item.date for each in takings])
            vessel = work.vessel
            if alter.way(vessel, to="retrofit") == "drawing":
                vessel.must_be("in service", to="retrofit")
            job = plan_job(vessel, parts, removals, takings, salvaged=salvaged)
            final = in_secret(vessel, job) if work.stamp.secret else job
            result = act(work, lambda _: alter.alter(vessel, final, terms, strict=True), quote)
            return result.remarking(*_borrowed(takings, vessel.ship.owner))

        return self._quotable(command, quote)

    def alter(
        self,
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
            return alter.alter(work.vessel, plan_job(work.vessel, parts, removals), terms)

        return self._act(ship, stamped, decide, quote=quote)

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
            alter.way(work.vessel, to="remove parts from")
            job, order = (
                plan_job(work.vessel, (), parts),
                service.RetrofitApplied(sold_for=sold_for),
            )
            return alter.alter(work.vessel, job, terms, order)

        return self._act(ship, stamped, decide)

    def damage(
        self,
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
        shot = _shot(parts, roll, weapon, seed)
        chosen = inputs.count(seed, "The seed", 2**53)
        dice_seed = secrets.randbelow(1_000_000) if chosen is None else chosen

        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            events, told = (
                battle.fire(work.vessel, shot, Dice(dice_seed))
                if shot
                else battle.damage(work.vessel, parts)
            )
            return act(work, lambda _: events).remarking(*told)

        return self._write(command)

    def destroy(self, ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record parts as destroyed. They leave the ship and go to no store."""
        inputs.at_least_one(parts, "destroy")
        return self._act(ship, stamped, lambda work: battle.destroy(work.vessel, parts))

    def use(self, ship: str, *parts: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record supplies as used up: `use("Beagle", "missile=12")`."""
        inputs.at_least_one(parts, "use")
        return self._act(ship, stamped, lambda work: battle.use(work.vessel, parts))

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
            return repairing.repair(work.vessel, parts, terms, salvaged)

        return self._act(ship, stamped, decide, quote=quote)


def _shot(parts: Sequence[str], roll: int | None, weapon: str, seed: int | None) -> Shot | None:
    damage = inputs.count(roll, "The damage roll", _MOST_DAMAGE)
    if damage is not None and parts:
        raise BadValue("A damage roll finds its own locations.", "Give parts or a roll, not both.")
    if damage is not None:
        return Shot(damage, weapon)
    if weapon or seed is not None:
        raise BadValue(
            "A weapon or a seed goes with a damage roll.", "Add ", Option("roll", "N"), "."
        )
    inputs.at_least_one(parts, "damage")
    return None


def _borrowed(takings: Sequence[Taking], owner: str | None) -> Iterator[str]:
    for item in (taking.item for taking in takings):
        if label_key(item.keeper or "") != label_key(owner or ""):
            yield f"Item {item.item} was {item.keeper or 'nobody'}'s, and nothing is paid for it."
