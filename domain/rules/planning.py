"""Turning orders into changes to a design."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from keelbook.domain import limits
from keelbook.domain.errors import BadValue, Refusal
from keelbook.domain.packs import Pack
from keelbook.domain.parts import Change, Craft, CraftRef, Design, Order, Several
from keelbook.domain.parts.design import changed
from keelbook.domain.parts.extras import newly_ordered
from keelbook.domain.parts.kinds import repeats, unused_key
from keelbook.domain.parts.parsing import order_for
from keelbook.domain.system import System
from keelbook.domain.values.formatting import spoken

FindCraft = Callable[[str], CraftRef]


@dataclass(frozen=True)
class Redesign:
    changes: tuple[Change, ...]
    design: Design
    crafts: Mapping[str, CraftRef]
    """The craft that were named, by the value that each has in the design."""


def plan(
    system: System,
    pack: Pack,
    design: Design,
    fits: Iterable[str | Order] = (),
    removals: Iterable[str | Order] = (),
    find_craft: FindCraft = CraftRef.parse,
    reserved: Collection[str] = (),
    destroying: bool = False,
) -> Redesign:
    """Carry out the removals, then the fits. The changes are net: one for each key.

    A new numbered part avoids the `reserved` keys, which later events use.
    """
    parse = partial(order_for, system.catalogue(pack, {}), design)
    steps = [(order, True) for order in _orders(system.expand_removal, pack, parse, removals)]
    catalogue = system.catalogue(pack, design)

    def precedence(order: Order) -> int:
        # The hull decides what the other parts mean, wherever it was typed.
        part = catalogue.get(order.part)
        return 2 if part is None or part.role != "hull" else 0 if part.required else 1

    fitting = _orders(
        system.expand, pack, lambda text: newly_ordered(parse(text, fitting=True)), fits
    )
    steps += [(order, False) for order in sorted(fitting, key=precedence)]
    net: dict[str, Change] = {}
    crafts: dict[str, CraftRef] = {}
    for order, removing in steps:
        part = catalogue[order.part]
        if order.number is not None and not isinstance(part, Several):
            raise BadValue(f"{part.name} is not numbered.", f"Write it without #{order.number}.")
        if removing and part.required:
            raise Refusal(
                f"A ship needs its {spoken(part.name)}.", f"Fit another instead: {part.syntax}."
            )
        if isinstance(part, Craft) and order.value and not removing:
            times, name = repeats(order.value)
            craft = find_craft(name)
            crafts[str(craft)] = craft
            order = replace(order, value=f"{times}x{craft}")
        take_out = part.destroy if destroying else part.remove
        changes = take_out(design, order) if removing else part.fit(design, order)
        changes = _avoiding(reserved, changes, design) if reserved else changes
        design = changed(design, changes)
        for change in changes:
            first = net.get(change.part, change)
            relative = first.relative and change.relative
            net[change.part] = replace(change, before=first.before, relative=relative)
        if part.role == "hull":
            catalogue = system.catalogue(pack, design)
    if missing := [part.syntax for part in catalogue if part.required and part.name not in design]:
        raise BadValue(f"A {system.name} ship needs {' and '.join(missing)}.")
    if stranded := [spoken(key) for key in design if catalogue.get(key) is None]:
        raise Refusal(f"That hull cannot take {', '.join(stranded)}.", "Remove them first.")
    changed_keys = tuple(change for change in net.values() if change.before != change.after)
    return Redesign(changed_keys, design, crafts)


def _avoiding(reserved: Collection[str], changes: list[Change], design: Design) -> list[Change]:
    taken = {*reserved, *design, *(change.part for change in changes)}
    for index, change in enumerate(changes):
        if "#" in change.part and change.before is None and change.part in reserved:
            changes[index] = replace(change, part=unused_key(change.part, taken))
            taken.add(changes[index].part)
    return changes


def _orders(
    expand: Callable[[Pack, Order], Sequence[Order]],
    pack: Pack,
    parse: Callable[[str], Order],
    typed: Iterable[str | Order],
) -> Sequence[Order]:
    given = list(typed)
    if len(given) > limits.ORDERS:
        raise BadValue(f"One command takes {limits.ORDERS:,} parts at most.", "Split it.")
    parsed = (parse(order) if isinstance(order, str) else order for order in given)
    return [plain for order in parsed for plain in expand(pack, order)]
