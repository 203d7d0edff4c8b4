"""What comes and goes between two cutaways of a ship."""

from collections import Counter
from dataclasses import replace

from keelbook.projections.cutaway.contents import Compartment, Cutaway

_Identity = tuple[str, str]


def changes(before: Cutaway, after: Cutaway) -> tuple[dict[Compartment, str], list[Compartment]]:
    """The compartments that are new or altered, with what each was, and those that are gone.

    A numbered part is known by what it is, since its number may differ between plans.
    """
    had, has = _counts(before), _counts(after)
    was = {name: said for name, said in had if "#" not in name}
    still = {name for name, _ in has if "#" not in name}
    came, went = has - had, had - has
    altered, gone = {}, []
    for each in after.compartments:
        name, said = _identity(each)
        if count := min(came[name, said], len(each.parts)):
            came[name, said] -= count
            new = "new" if count == len(each.parts) else f"{count:,} new"
            altered[each] = f"was {was[name]}" if name in was else new
    for each in before.compartments:
        name, said = _identity(each)
        if name not in still and (count := min(went[name, said], len(each.parts))):
            went[name, said] -= count
            size = each.size if count == len(each.parts) else 0
            gone.append(replace(each, parts=each.parts[-count:], size=size, damage="", damaged=0))
    return altered, gone


def _identity(compartment: Compartment) -> _Identity:
    name, numbered, _ = "".join(compartment.parts[:1]).partition("#")
    return name + numbered, compartment.said


def _counts(ship: Cutaway) -> Counter[_Identity]:
    fitted = (each for each in ship.compartments if each.fitted)
    return Counter(_identity(each) for each in fitted for _ in each.parts)
