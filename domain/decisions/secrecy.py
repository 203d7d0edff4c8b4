"""What may be done in secret."""

from dataclasses import replace

from keelbook.domain.decisions.refitting import leaving
from keelbook.domain.decisions.supplying import Job
from keelbook.domain.errors import Refusal
from keelbook.domain.parts import Level, part_name
from keelbook.domain.parts.design import minus
from keelbook.domain.parts.kinds import unused_key
from keelbook.domain.state.vessel import Vessel
from keelbook.domain.values.formatting import spoken

FIRST_NUMBER = 901
"""Secret numbered parts start here, so that they leave no gap among the others."""


def in_secret(vessel: Vessel, job: Job) -> Job:
    """The same additions, made so that work in the open can go on as if they were not there."""
    gone = leaving(vessel, job.changes, job.supplied)
    taken = {*vessel.ship.design, *vessel.reserved}
    changes, keys = [], {}
    for change in job.changes:
        key, part = change.part, vessel.catalogue[change.part]
        if key in gone or minus(part.pieces(change.before), part.pieces(change.after)):
            raise Refusal(
                f"A secret retrofit can only add, and this would take out {spoken(key)}.",
                "The players would miss it, so do that part in the open.",
            )
        if "#" in key and change.before is None:
            keys[key] = unused_key(key, {*taken, f"{part_name(key)}#{FIRST_NUMBER - 1}"})
            taken.add(keys[key])
        counted = isinstance(part, Level) and not part.replaced
        changes.append(replace(change, part=keys.get(key, key), relative=counted))
    supplied = (each.replace(key=keys.get(each.key, each.key)) for each in job.supplied)
    return Job(tuple(changes), tuple(supplied))
