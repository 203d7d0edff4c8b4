"""From a question as it is typed to the design that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from keelbook.domain.parts import Catalogue, Design, part_name
from keelbook.domain.solver import conflicts, reading, solver
from keelbook.domain.solver.brief import Brief
from keelbook.domain.solver.search import search_of
from keelbook.domain.solver.trials import Trials
from keelbook.domain.state.vessel import Vessel


@dataclass(frozen=True)
class Question:
    demands: Sequence[str]
    maximise: str | None = None
    budget: int | None = None
    allow_remove: Sequence[str] = ()
    bare: bool = False


@dataclass(frozen=True)
class Solved:
    brief: Brief
    design: Design
    maximised: str | None


def answer(vessel: Vessel, question: Question) -> Solved:
    """Solve for a ship, or for a new design if nothing is aboard. Raises `NoSolution`."""
    trials = Trials(vessel, search_of(vessel.system).under(vessel.pack))
    brief = aimed = Brief(
        trials,
        reading.read_demands(trials, question.demands),
        question.budget,
        reading.read_removable(trials, question.allow_remove),
        question.bare,
    )
    aim = None if question.maximise is None else reading.read_aim(trials, question.maximise)
    if aim and (best := solver.most(brief, aim)) is not None:
        aimed = brief.demanding(aim, best)
    if (design := solver.cheapest(aimed)) is None:
        raise conflicts.explain(brief)
    return Solved(aimed, design, aim)


def orders(catalogue: Catalogue, design: Design) -> list[str]:
    """The settings with which `new` builds a design."""
    typed = []
    runs = groupby(catalogue.ordered(design), key=lambda key: (part_name(key), design[key]))
    for (name, value), run in runs:
        times = len(list(run))
        typed.append(f"{name}={times}x{value}" if times > 1 else f"{name}={value}")
    return typed
