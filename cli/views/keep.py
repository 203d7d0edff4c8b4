"""What the commands that check and copy a book print."""

from collections.abc import Callable, Sequence

from keelbook.cli.printing import escape_controls, heading, labelled, say, table
from keelbook.domain.amounts import credits
from keelbook.domain.values.formatting import many
from keelbook.ledger.api.keep import Kept, Upgrade
from keelbook.ledger.audit.report import ChargeDifference, PackDifference, Verification


def show_verification(report: Verification) -> None:
    events = many(report.events, "event")
    if not report.ok:
        say("The book fails verification.", "bold red")
        labelled("Fault", (fault.message for fault in report.faults), "red")
        say(f"The chain holds for {events}.")
    elif report.chain_only:
        say(f"The chain is sound: {events}.", "green")
    else:
        say(f"The book is sound: {events}, {many(report.charges, 'charge')}.", "green")
    _show_head(report.head)
    if report.noted_event:
        say(f"The noted hash is that of event {report.noted_event}.")
    for remark in report.remarks:
        say(remark, "dim")
    _show_charges(report.charge_differences)
    _show_packs(report.pack_differences)


def shown_as(action: str) -> Callable[[Kept], None]:
    def show(kept: Kept) -> None:
        _whole_line(f"{action} {kept.location}: {many(kept.events, 'event')}.")
        _show_head(kept.head)
        if kept.replaced:
            _whole_line(f"What was there before is kept in {kept.replaced}.")

    return show


def show_upgrade(upgrade: Upgrade) -> None:
    if upgrade.backup is None:
        say(f"The book is already in format {upgrade.format}, this release's.")
    else:
        _whole_line(f"Backed up to {upgrade.backup}.")
        say(f"Upgraded from format {upgrade.format_before} to {upgrade.format}.")


def _show_head(digest: str) -> None:
    if digest:
        _whole_line(f"Head hash: {digest}")


def _whole_line(text: str) -> None:
    """A hash or a path is there to be copied, so it is never wrapped."""
    print(escape_controls(text))


def _show_charges(differences: Sequence[ChargeDifference]) -> None:
    if differences:
        heading("Charges that this release would work out differently")
        rows = (
            (
                str(each.event),
                each.ship,
                each.type,
                _charge(each.credits, each.points),
                _charge(each.credits_today, each.points_today),
            )
            for each in differences
        )
        table([">Event", "Ship", "=Type", ">Stored", ">Today"], rows)
        say("What was stored stands.", "dim")


def _show_packs(differences: Sequence[PackDifference]) -> None:
    if differences:
        heading("Ships that this release's built-in packs would price or rate differently")
        rows = (
            (each.ship, each.system, credits(each.price), _charge(each.built_in_price, None))
            for each in differences
        )
        table(["Ship", "=System", ">Its own pack", ">Built-in"], rows)
        say("A ship keeps its pack until `keelbook rules adopt` changes it.", "dim")


def _charge(amount: int | None, points: int | None) -> str:
    if amount is None:
        return "no price"
    return credits(amount) if points is None else f"{credits(amount)}\n{many(points, 'point')}"
