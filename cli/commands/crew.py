"""The payroll."""

from typing import Annotated

from typer import Argument, Option

from keelbook.cli import arguments as a
from keelbook.cli.call import Call, command
from keelbook.cli.views.outcome import show_brief
from keelbook.cli.views.owners import show_roster

Name = Annotated[str, Argument(help="The hand's name.")]


@command("hire Beagle Ana --post pilot --salary Cr7,000", "stamped")
def hire(
    call: Call,
    ship: a.Ship,
    name: Name,
    post: Annotated[str, Option(help="`show` lists the vacant ones.")],
    salary: Annotated[
        str | None, Option(metavar="CREDITS", help="A month's. By default, the rule's wage.")
    ] = None,
) -> None:
    """Take a hand on, in place of the rule's notional wage for that post."""
    call.emit(call.book.hire(ship, name, post=post, salary=salary, **call.stamped), show_brief)


@command("dismiss Beagle Ana", "stamped")
def dismiss(call: Call, ship: a.Ship, name: Name) -> None:
    """Take a hand off the payroll."""
    call.emit(call.book.dismiss(ship, name, **call.stamped), show_brief)


@command("crew Beagle --all", players=True)
def crew(
    call: Call,
    ship: a.Ship,
    at: a.At = None,
    gone: Annotated[bool, Option("--all", help="Add those who have left.")] = False,
) -> None:
    """The roster: posts, salaries and dates."""
    call.emit(call.book.crew(ship, at=at, gone=gone), show_roster)
