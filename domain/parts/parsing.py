"""Parsing a part as people say it and as a sheet prints it. The inverse of `formatting`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from keelbook.domain import limits
from keelbook.domain.amounts import parse_credits
from keelbook.domain.errors import BadValue
from keelbook.domain.parts.catalogue import Catalogue
from keelbook.domain.parts.design import HELD, Design, Order, instances, part_name
from keelbook.domain.parts.extras import Craft
from keelbook.domain.parts.kinds import Choice, Count, Level, Part, Several
from keelbook.domain.parts.mounted import Mounted
from keelbook.domain.values.formatting import EMPTY, NUMBERS, phrases, plural, said, spoken, unit
from keelbook.domain.values.names import clean_text, label_key, snake

_FRAME = re.compile(r"(?:([1-9][0-9]{0,3}) x )?(.+?)(?: \(?#([0-9]{1,6})([-,0-9 ]*)\)?)?")
_PLACES = {"single": 1, "double": 2, "triple": 3}
_ARMED = re.compile(
    r"(?:(?P<part>[a-z_ ]+)(?:#(?P<number>[0-9]{1,6}))?= ?)?(?:(?P<times>[1-9][0-9]{0,3}) ?x? )?"
    r"(?P<size>single|double|triple) (?P<weapon>[a-z -]+?)(?: turrets?)?"
)
_AMOUNT = re.compile(r"-?[0-9]{1,12}(?:,[0-9]{3}){0,4}(?:\.[0-9]{1,9})?")
_FIELD = re.compile(r"\\\{\d(?::(\w+))?\\\}")


def order_for(catalogue: Catalogue, design: Design, text: str, *, fitting: bool = False) -> Order:
    """`speed=3` or `speed 3`; `turret=triple:sandcaster` or `triple turret, sandcaster`."""
    text = " ".join(clean_text(text, "part", limits.VALUE_LENGTH).split())
    if armed := _armed_mount(catalogue, text):
        return armed
    if not fitting and (weapon := _mounted_namesake(catalogue, design, text)):
        return weapon
    frame = _FRAME.fullmatch(text)
    if frame is None or catalogue.get(text.partition("=")[0]):
        return Order.parse(text)
    times, phrase, first, others = frame.groups()
    number = int(first) if first and not others else None
    order = _aboard(catalogue, design, phrase) or _held(catalogue, design, phrase, number)
    if order is None and "=" not in phrase:
        order = next((each for part in catalogue for each in _of(part, phrase)), None)
    if order is None:
        return Order.parse(text)
    if times and isinstance(catalogue[order.part], Several):
        if others and not fitting and list(design.values()).count(order.value or "") > int(times):
            raise BadValue(f"More than {times} of those are aboard.", "Name each by its number.")
        return replace(order, value=f"{times}x{order.value}")
    if times and isinstance(catalogue[order.part], Count) and order.value is None:
        return replace(order, value=f"+{times}")
    if times or others:
        return Order.parse(text)
    # Copied from another ship's sheet, a part brings a number that means nothing here.
    return (
        order
        if fitting and f"{order.part}#{number}" not in design
        else replace(order, number=number)
    )


def _armed_mount(catalogue: Catalogue, text: str) -> Order | None:
    """`double beam laser`: a turret of that size, full of that weapon."""
    if not (match := _ARMED.fullmatch(text.casefold())):
        return None
    size, weapon = match["size"], snake(match["weapon"])
    places, number = _PLACES[size], int(match["number"]) if match["number"] else None
    named = catalogue.get(match["part"]) if match["part"] else None
    sized = catalogue.get(f"{size}_turret")
    if match["part"] and not isinstance(named, Mounted):
        return None
    # A game has a part for each size of turret, or names the size first, or counts the weapons.
    values = [weapon] if sized else [f"{size}:{places}x{weapon}", f"{weapon}:{places}:{size}"]
    for part in [sized] if sized else catalogue:
        for value in values:
            if isinstance(part, Mounted) and _is_readable(part, value):
                if number is not None and part is not named:
                    return None
                times = f"{match['times']}x" if match["times"] else ""
                return Order(part.name, times + part.read(value), number)
    return None


def _mounted_namesake(catalogue: Catalogue, design: Design, text: str) -> Order | None:
    """`particle_beam` is a bay, but on a ship that has none it means the one in a turret."""
    part = catalogue.get(text)
    if not isinstance(part, Count) or part.name in design:
        return None
    return _held(catalogue, design, f"1 {part.name}", None)


def _alike(first: str, second: str) -> bool:
    return snake(label_key(first)) == snake(label_key(second))


def _aboard(catalogue: Catalogue, design: Design, phrase: str) -> Order | None:
    """Match a numbered part aboard, though the words leave some of its value out."""
    for key, value in design.items():
        if "#" in key and catalogue.get(key) and _alike(said(key, value), phrase):
            return Order(part_name(key), value)
    return None


def _held(catalogue: Catalogue, design: Design, phrase: str, number: int | None) -> Order | None:
    """`two pulse lasers` or `pulse laser in turret`: of a kind that a mount aboard holds."""
    weapons, _, place = phrase.partition(" in ")
    count, noun = _counted(weapons)
    if not (count or place):
        return None
    for part in catalogue:
        if isinstance(part, Mounted) and (not place or _alike(place, spoken(part.name))):
            for value in instances(design, part.name).values():
                for kind in part.pieces(value):
                    if kind.startswith(HELD) and _is_called(noun, kind[1:]):
                        return Order(part.name, f"{HELD}{count or 1}x{kind[1:]}", number)
    return None


def _of(part: Part, phrase: str) -> Iterator[Order]:
    if isinstance(part, Count):
        count, noun = _counted(phrase)
        # To name some is to add or take away that many, never to cut a ship down to them.
        if _is_called(noun, part.name):
            yield Order(part.name, f"+{count}" if count else None)
    if _alike(phrase, spoken(part.name)):
        yield Order(part.name)
    elif isinstance(part, Several):
        yield from (Order(part.name, value) for value in _values(part, phrase))
    elif isinstance(part, Choice):
        options = (each for each in part.options if _alike(said(part.name, each), phrase))
        yield from (Order(part.name, option) for option in options)
    elif isinstance(part, Level):
        for amount in (each.replace(",", "") for each in _AMOUNT.findall(phrase)):
            # Compared with its sign, which `_alike` would take for a hyphen.
            forms = (said(part.name, amount, rating=rating) for rating in (True, False))
            if label_key(phrase) in map(label_key, forms):
                yield Order(part.name, amount)


def _values(part: Several, phrase: str) -> Iterator[str]:
    """What the phrase may stand for, if it has the shape of this part's."""
    for form in phrases()["forms"].get(part.name, {}).values():
        if fields := re.fullmatch(_FIELD.sub("(.+?)", re.escape(form)), phrase, re.IGNORECASE):
            kinds = _FIELD.findall(re.escape(form))
            try:
                value = ":".join(map(_field, fields.groups(), kinds))
                # A craft is looked up by its name later.
                yield value if isinstance(part, Craft) else part.read(value)
            except BadValue:
                continue
    head, *rest = phrase.split(", ")
    first, name, last = snake(head).rpartition(snake(spoken(part.name)))
    if not name or last:
        return
    counts = [_counted(each) for each in rest]
    held = [_key(noun) for count, noun in counts for _ in range(min(count or 1, limits.INSTANCES))]
    if part.name in phrases()["mounts"]:
        part_full = len(held) == 1 and counts[0][0] and phrases()["mounts"][part.name] == "all"
        if held and not first:
            yield "+".join([*held, EMPTY] if part_full else held)
    elif first.endswith("_"):
        body = head[: len(first) - 1]
        values = [":".join([*map(_key, words), *held]) for words in (body.split(), [body])]
        yield from filter(partial(_is_readable, part), values)
        # It can be no other part, so let this one say what is wrong with it.
        yield from values[: len(rest)]


def _is_readable(part: Several, value: str) -> bool:
    try:
        part.read(value)
    except BadValue:
        return False
    return True


def _field(text: str, kind: str) -> str:
    match kind:
        case "n":
            return text.replace(",", "")
        case "cr":
            return str(parse_credits(text, signed=True))
        case "text":
            return text
    return _key(text)


def _key(noun: str) -> str:
    known = (key for key in phrases()["names"] if _is_called(noun, key))
    return next(known, noun.replace(" ", "_"))


def _is_called(noun: str, key: str) -> bool:
    return any(
        _alike(noun, form) for one in (spoken(key), unit(key)) for form in (one, plural(one))
    )


def _counted(phrase: str) -> tuple[int | None, str]:
    first, _, noun = phrase.partition(" ")
    if noun and first.casefold() in NUMBERS[1:]:
        return NUMBERS.index(first.casefold()), noun
    if noun and re.fullmatch(r"[1-9][0-9,]{0,12}", first):
        return int(first.replace(",", "")), noun
    return None, phrase
