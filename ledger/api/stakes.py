"""`Book`: who holds shares in a ship, and sharing its profits."""

from collections.abc import Sequence
from typing import Unpack

from keelbook.domain import limits
from keelbook.domain.amounts import apportioned, credits
from keelbook.domain.errors import BadValue, Command, NotFound, Refusal, did_you_mean, quoted
from keelbook.domain.events import ShipEvent
from keelbook.domain.events.owners import ProfitShared, StakesChanged
from keelbook.domain.values.names import clean_name, label_key
from keelbook.ledger.api import inputs
from keelbook.ledger.api.inputs import Credits
from keelbook.ledger.api.money import some_credits
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.unit_of_work import UnitOfWork, act
from keelbook.ledger.engine.writer import Stamped, Work, Writer
from keelbook.projections.tables.owners import spelt


class StakeCommands(UnitOfWork):
    def stake(self, ship: str, *stakes: str, **stamped: Unpack[Stamped]) -> Outcome:
        """Record who holds how many shares, as `HOLDER=SHARES`. Other holders keep theirs."""
        typed = _read(stakes)

        def decide(work: Work) -> Sequence[ShipEvent]:
            work.only_on_main("Stakes change")
            work.vessel.must_be("yard", "in service", "retired", to="take a stake in")
            holders = work.vessel.ship.stakes
            held = {label_key(holder): shares for holder, shares in holders.items()}
            for holder, shares in typed:
                if not shares and label_key(holder) not in held:
                    cause = f"{quoted(holder)} holds no shares in {work.branch.ref}."
                    raise NotFound(cause, did_you_mean(holder, holders) or "Give 1 or more.")
            changed = tuple(
                (spelt(work.writer.tables, holder), shares)
                for holder, shares in typed
                if shares != held.get(label_key(holder))
            )
            return [StakesChanged(stakes=changed)] if changed else []

        return self._act(ship, stamped, decide)

    def payout(
        self, ship: str, amount: Credits, label: str = "", **stamped: Unpack[Stamped]
    ) -> Outcome:
        """Pay a profit from the owner's purse into the holders', by their shares."""
        sum_, words = some_credits(amount, "The payout"), inputs.label(label, "label")

        def command(writer: Writer) -> Outcome:
            work = writer.work(ship, stamped)
            work.only_on_main("Accounts move")
            if not (stakes := work.vessel.ship.stakes):
                cause = f"Nobody holds a stake in {work.branch.ref}."
                raise Refusal(cause, Command("stake"), " records who does.")
            event = ProfitShared(price=sum_, stakes=tuple(stakes.items()), label=words)
            portions = zip(stakes, apportioned(sum_, list(stakes.values())), strict=True)
            told = (f"{holder} receives {credits(portion)}." for holder, portion in portions)
            return act(work, lambda _: [event]).remarking(*told)

        return self._write(command)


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
