"""`Book`: the shipwright."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Unpack

from keelbook.domain.decisions import building
from keelbook.domain.decisions.altering import alter
from keelbook.domain.decisions.supplying import Job
from keelbook.domain.errors import BadValue, Option
from keelbook.domain.events import ShipEvent
from keelbook.domain.parts import Change
from keelbook.domain.rules.registry import get_system
from keelbook.domain.rules.templates import built_in_craft
from keelbook.domain.state.ship import Ship
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.names import label_key
from keelbook.ledger.engine import inputs
from keelbook.ledger.engine.inputs import Credits, File
from keelbook.ledger.engine.new_ship import NewShip, pack_for_new_ships
from keelbook.ledger.engine.outcome import Outcome
from keelbook.ledger.engine.stamps import Signed, Stamped
from keelbook.ledger.engine.work import Work
from keelbook.ledger.engine.writer import Writer
from keelbook.projections.reports.solution import Solution, solution

if TYPE_CHECKING:
    from keelbook.domain.solver.solver import Question, Solved
    from keelbook.ledger.book import Book

_BRANCH = "shipwright"


def solve(
    book: "Book",
    *demands: str,
    system: str,
    maximise: str | None = None,
    budget: Credits | None = None,
    bare: bool = False,
    rules: File | None = None,
    save: str | None = None,
    owner: str | None = None,
    **signed: Unpack[Signed],
) -> Solution:
    """Find the cheapest legal design: `solve("jump=2", "cargo_tons=80", system="cepheus")`.

    With `maximise`, find the one with most of that stat within `budget`. It needs no book
    unless `save` names a ship to lay down. If the demands conflict, it raises `NoSolution`.
    """
    question = _question(demands, maximise, budget, (), bare)
    if owner is not None and save is None:
        raise BadValue(
            "Only a ship that is laid down has an owner.", "Add ", Option("save", "NAME"), "."
        )
    rule_system = get_system(system)
    pack = pack_for_new_ships(book, rule_system, rules)
    found = _answer(Vessel(Ship(system=rule_system.name), pack), question)
    result = solution(found)
    if save is None:
        return result

    def command(writer: Writer) -> Outcome:
        new_ship = NewShip(writer, rule_system, pack, save, owner, "the shipwright")
        return new_ship.lay(new_ship.drawn(result.orders), signed)

    laid = book.unit_of_work.write(command, creating=True)
    return replace(result, ship=laid.ship, branch=laid.branch, recorded=True)


def solve_retrofit(
    book: "Book",
    ship: str,
    *demands: str,
    maximise: str | None = None,
    budget: Credits | None = None,
    allow_remove: str | Sequence[str] = (),
    bare: bool = False,
    branch: str | None = None,
    quote: bool = False,
    **signed: Unpack[Signed],
) -> Solution:
    """Find the cheapest change that makes a ship meet the demands, and leave it as a branch.

    The ship keeps its stats and its parts, but for those in `allow_remove`. Nothing is
    written for a `quote`, or if it meets the demands already.
    """
    question = _question(demands, maximise, budget, inputs.several(allow_remove), bare)
    # The search runs before the write begins, so that it keeps no other writer waiting.
    seen, ref = _to_be_altered(book, ship)
    found = _answer(seen, question)

    def commands(_: "Book") -> Solution:
        vessel = _to_be_altered(book, ship)[0]
        fresh = found if vessel.ship == seen.ship else _answer(vessel, question)
        if not (changes := fresh.brief.trials.changes(fresh.design)):
            return replace(solution(fresh), ship=ref[0], branch=ref[1])
        name = _unused_branch(book, ship) if branch is None else branch
        fork = book.branch(ship, name, **signed)
        stamped = Stamped(**signed, backdate=False)
        book.unit_of_work.act(f"{fork.ship}@{fork.branch}", stamped, partial(_work, changes))
        return replace(solution(fresh), ship=fork.ship, branch=fork.branch, recorded=True)

    if quote or found.design == seen.ship.design:
        return replace(solution(found), ship=ref[0], branch=ref[1])
    return book.batch(commands)


def _to_be_altered(book: "Book", ship: str) -> tuple[Vessel, tuple[str, str]]:
    with book.reader.history(ship) as (history, branch, _):
        vessel = history.vessel(branch)
    vessel.must_be("yard", "in service", "retired", to="solve for")
    return vessel, (branch.ship_name, branch.name)


def _unused_branch(book: "Book", ship: str) -> str:
    taken = {label_key(entry.name) for entry in book.branches(ship, priced=False)}
    names = (f"{_BRANCH}-{number}" if number > 1 else _BRANCH for number in count(1))
    return next(name for name in names if name not in taken)


def _question(
    demands: Sequence[str],
    maximise: str | None,
    budget: Credits | None,
    allow_remove: Sequence[str],
    bare: bool,
) -> "Question":
    from keelbook.domain.solver.solver import Question  # noqa: PLC0415

    return Question(demands, maximise, inputs.money(budget, "The budget"), allow_remove, bare)


def _answer(vessel: Vessel, question: "Question") -> "Solved":
    from keelbook.domain.solver.solver import answer  # noqa: PLC0415

    craft = partial(built_in_craft, vessel.system, vessel.pack)
    return answer(replace(vessel, find_craft=craft), question)


def _work(changes: Sequence[Change], work: Work) -> list[ShipEvent]:
    return alter(work.vessel, Job(tuple(changes)), building.Terms(), strict=True)
