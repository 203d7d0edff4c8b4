"""Demands as people type them."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from keelbook.domain import limits
from keelbook.domain.amounts import Exact, parse_number
from keelbook.domain.errors import BadValue, Command, NotFound, did_you_mean, quoted
from keelbook.domain.parts import Choice, Craft, Flag, Level, Order, Part, part_name
from keelbook.domain.parts.kinds import repeats
from keelbook.domain.solver.demands import Amount, Demand, PartDemand, Pick, Span
from keelbook.domain.solver.trials import Trials
from keelbook.domain.values.names import clean_text, snake

MOST_DEMANDS = 100
_DEMAND = re.compile(r"([^<>=#]+?)\s*(?:([<>=]+)\s*(.+))?")
_SIGNS = {"=": "=", "==": "==", ">=": ">=", "=>": ">=", "<=": "<=", "=<": "<="}
_NUMBER = re.compile(r"[+\-\u2212]?\s*[\d.][\d.,_' ]*(?:e[+-]?\d+)?")


def read_demands(trials: Trials, typed: Iterable[str]) -> tuple[Demand, ...]:
    given = list(typed)
    if len(given) > MOST_DEMANDS:
        raise BadValue(f"The shipwright takes {MOST_DEMANDS} demands at most.", "Leave some out.")
    return tuple(demand for text in given for demand in _read(trials, text))


def read_aim(trials: Trials, typed: str) -> str:
    """The stat or counted part to have the most of."""
    name = snake(clean_text(typed, "stat", limits.NAME_LENGTH))
    if stat := _stat(trials, name):
        return stat
    part = _part(trials, name)
    if not _is_measured(part) or part.role == "record":
        raise BadValue(
            f"There is no most of {part.name}.",
            f"Name a counted part, or one of these stats: {', '.join(trials.aims.stats)}.",
        )
    return part.name


def read_removable(trials: Trials, typed: Iterable[str]) -> frozenset[str]:
    """The design keys that `stateroom`, `turret#2` or `all` name."""
    catalogue, keys = trials.vessel.catalogue, set[str]()
    loose = [
        key
        for key in trials.aboard
        for part in [catalogue[key]]
        if not (part.fixed or part.renews or part.role == "record")
    ]
    for text in typed:
        order = Order.parse(text)
        if order.part == "all":
            keys.update(loose)
            continue
        name = catalogue[order.part].name
        if order.value is not None:
            raise BadValue(f"Allow {name} to go by its name alone, and demand what must be left.")
        wanted = name if order.number is None else f"{name}#{order.number}"
        if not (named := [key for key in loose if wanted in (key, part_name(key))]):
            raise NotFound(f"There is no {wanted} aboard that can be taken out.", "Leave it out.")
        keys.update(named)
    return frozenset(keys)


def _read(trials: Trials, typed: str) -> Iterator[Demand]:
    text = clean_text(typed, "demand", limits.VALUE_LENGTH)
    match = _DEMAND.fullmatch(text.replace("\u2265", ">=").replace("\u2264", "<="))
    if not match or (match[2] or "=") not in _SIGNS:
        raise BadValue(f"Cannot read {quoted(typed)}.", "Write NAME=VALUE, or use >=, <= or ==.")
    name, sign, value = snake(match[1]), _SIGNS[match[2] or "="], match[3]
    stat, part = _stat(trials, name), trials.vessel.catalogue.get(name)
    is_hull = part is not None and part.role == "hull" and sign == "="
    if stat and not is_hull and (value is None or _NUMBER.fullmatch(value) or part is None):
        yield _of_stat(trials, text, stat, sign, value)
        return
    orders = trials.vessel.system.expand(trials.pack, Order(name, value))
    for order in orders:
        part = _part(trials, order.part)
        told = text if len(orders) == 1 else f"{part.name}{sign}{order.value or 'yes'}"
        if part.name in trials.aims.stats and isinstance(part, Level):
            yield _of_stat(trials, told, part.name, sign, order.value)
        else:
            yield _of_part(trials, told, part, sign, order.value)


def _stat(trials: Trials, name: str) -> str | None:
    aims = trials.aims
    if name in trials.pack.common.parts:
        return None
    forms = (aims.aliases.get(name), name, f"{name}s", name.removesuffix("s"))
    return next((form for form in forms if form in aims.stats), None)


def _part(trials: Trials, name: str) -> Part:
    catalogue, stats = trials.vessel.catalogue, trials.aims.stats
    if part := catalogue.get(name):
        return part
    hint = did_you_mean(name, [*stats, *(part.name for part in catalogue)])
    raise NotFound(
        f"{quoted(name)} cannot be demanded of a {catalogue.system} ship.",
        f"{hint} Name a part from ",
        Command("parts", catalogue.system),
        f", or one of these stats: {', '.join(stats)}.",
    )


def _is_measured(part: Part) -> bool:
    if isinstance(part, Choice):
        return part.role != "record" and all(option.isdigit() for option in part.options)
    return isinstance(part, Level)


def _of_stat(trials: Trials, text: str, name: str, sign: str, value: str | None) -> Amount:
    if name in trials.aims.yes_or_no:
        has = int(Flag(name=name).option(value or "yes") == "yes")
        return Amount(text, name, Span(has, has))
    if value is None:
        raise BadValue(
            f"{name} needs a figure, such as {name}=2.",
            "In a shell, a demand with >= or <= needs quotes round it.",
        )
    amount = parse_number(value, name) + _added_to(trials, name, value)
    return Amount(text, name, _span(sign, amount))


def _of_part(trials: Trials, text: str, part: Part, sign: str, value: str | None) -> Demand:
    name = part.name
    if sign in (">=", "<="):
        if not _is_measured(part):
            raise BadValue(
                f"{name} is not a figure, so it takes no {sign}.", f"Write {part.syntax}."
            )
        if isinstance(part, Choice) or part.role == "hull":
            return _of_stat(trials, text, name, sign, value)
    if isinstance(part, Level):
        level = _stored(part, value) or part.base
        amount = Fraction(level) + _added_to(trials, name, value)
        settled = sign == "=" and part.role in ("hull", "record")
        return Amount(text, name, _span("==" if settled else sign, amount))
    if isinstance(part, Choice):
        return Pick(text, name, _stored(part, value) or part.base_value)
    if isinstance(part, Craft) and value:
        times, craft = repeats(value)
        value = f"{times}x{trials.vessel.find_craft(craft)}"
    changes = part.fit({}, Order(name, value))
    if not changes:
        raise BadValue(f"{quoted(text)} asks for nothing.", "Leave it out.")
    return PartDemand(text, name, changes[0].after or "", len(changes))


def _stored(part: Part, value: str | None) -> str | None:
    """The value as the part itself reads it, or `None` for its default."""
    return next((change.after for change in part.fit({}, Order(part.name, value))), None)


def _added_to(trials: Trials, name: str, value: str | None) -> Exact:
    """The value to which the `+1` of `speed=+1` is added."""
    if not (value or "").startswith("+"):
        return 0
    if trials.is_new:
        raise BadValue(f"A new design has no {name} to add to.", "Write the figure without the +.")
    return trials.measure(trials.vessel, name)


def _span(sign: str, amount: Exact) -> Span:
    return Span(None if sign == "<=" else amount, amount if sign in ("<=", "==") else None)
