"""For the searches that decide a design's parts one at a time."""

from keelbook.domain.parts import Design
from keelbook.domain.shipwright.brief import Brief


def may_afford(brief: Brief, unfinished: Design) -> bool:
    """Whether any design that completes this one could be within the brief's cap."""
    trials = brief.trials
    if trials.in_service and trials.pack.common.retrofit.terms == "graded":
        # These terms charge for taking a part out, so an undecided one is cheapest left aboard.
        return brief.affords({**trials.aboard, **unfinished})
    return brief.affords(unfinished)
