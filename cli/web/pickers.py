"""The designer's rows: what is aboard, then the rest of the catalogue, each with its effect."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from keelbook.cli.web.builders import Builder, aboard_row, new_rows
from keelbook.cli.web.draft import Draft, Offer
from keelbook.cli.web.fields import Visit
from keelbook.cli.web.orders import alterations, sent_rows, vessel_of
from keelbook.domain.amounts import credits, plain
from keelbook.domain.parts import (
    Choice,
    Count,
    Craft,
    Design,
    Flag,
    Level,
    Part,
    Several,
    instances,
)
from keelbook.domain.values.formatting import capital, in_words, spoken
from keelbook.projections.reports.catalogue import template_entries
from keelbook.projections.sheet import Sheet

_MOST_ARMOUR = 30
_SHORT_LIST = 12
_ADVICE = re.compile(r"\bfit ([a-z]\w*)=(\+?[\w.]*\w)(?![\w:])")
_ABOUT_SYNTAX = re.compile(r"^Options: |\w=|\+[A-Za-z]|\b[A-Z_]{4,}\b")


@dataclass(frozen=True)
class Picker:
    """A part with one value: a list if it has `offers`, and else a box to tick or a stepper."""

    part: Part
    was: str
    value: str
    gives: str = ""
    offers: Sequence[Offer] = ()
    locked: bool = False
    kinds: Sequence["Picker"] = ()
    """What it is made of, as a type of armour."""

    @property
    def name(self) -> str:
        return f"part:{self.part.name}"

    @property
    def title(self) -> str:
        return capital(spoken(self.part.name))

    @property
    def is_flag(self) -> bool:
        return isinstance(self.part, Flag)

    @property
    def is_count(self) -> bool:
        return isinstance(self.part, Count)

    @property
    def changed(self) -> bool:
        return self.value != self.was or any(kind.changed for kind in self.kinds)


Groups = dict[str, list[Picker | Builder]]


@dataclass
class Rows:
    """A row stays where the recorded design puts it, so nothing moves under the pointer."""

    aboard: Groups = field(default_factory=lambda: defaultdict(list))
    others: Groups = field(default_factory=lambda: defaultdict(list))


def rows(visit: Visit) -> Rows:
    vessel, form, found = vessel_of(visit), visit.sent, Rows()
    draft, design, altered = Draft.of(vessel, form), vessel.ship.design, alterations(form)
    catalogue, serving = draft.catalogue, visit.sheet.status != "yard"
    sent = list(sent_rows(form, catalogue))
    # An edit stays in view even if the new hull has no such part, so that it can be taken back.
    stranded = [
        p for p in vessel.catalogue if not catalogue.get(p.name) and p.name in {*altered, *design}
    ]
    parts = [*catalogue, *stranded]
    kinds = {p.name: p.renews[0] for p in parts if p.renews and not isinstance(p, Several)}
    kinds = {
        kind: of for kind, of in kinds.items() if isinstance(catalogue.get(of), Level | Choice)
    }

    def single(part: Part) -> Picker:
        was = design.get(part.name, part.base_value or "")
        own = [single(catalogue[kind]) for kind, of in kinds.items() if of == part.name]
        value = altered.get(part.name, was)
        if part.fixed and serving:
            return Picker(part, was, was, locked=True, kinds=own)
        return picker(draft, part, was, value, own)

    for part in parts:
        if isinstance(part, Several):
            for value, keys in _alike(design, part).items():
                found.aboard[part.group].append(aboard_row(draft, form, part, keys, value))
            crafts = list(_crafts(visit, draft)) if isinstance(part, Craft) else []
            found.others[part.group].extend(new_rows(draft, sent, part, crafts))
        elif part.name not in kinds:
            row = single(part)
            has = part.name in design or part.role == "hull" or part in catalogue.standard
            if has or not row.locked:
                (found.aboard if has else found.others)[part.group].append(row)
    return found


def picker(draft: Draft, part: Part, was: str, value: str, kinds: Sequence[Picker] = ()) -> Picker:
    # A hull is told by what it has when bare.
    base = draft.without(*(draft.design if part.required else [part.name]))
    gives, offers = "", []
    if isinstance(part, Flag):
        lacking = base.fitted(part.name, "no") or base
        gives = str(lacking.effect(part.name, "yes") or "")
    elif isinstance(part, Choice):
        offers = _options(base, part, was, value)
    elif isinstance(part, Level) and kinds:
        offers = _layers(base, part, was, value)
    elif isinstance(part, Level) and part.required:
        gives = str(base.effect(part.name, value) or "") if value else ""
    elif isinstance(part, Level):
        more = str(draft.effect(part.name, f"+{plain(part.step)}") or "")
        lead = "One" if part.step == 1 else plain(part.step)
        gives = more and f"{lead}{' more' * (value != '0')}: {more}"
    return Picker(part, was, value, gives, offers, kinds=kinds)


def about(part: Part) -> str:
    """Its description, without the sentences that say how to type it."""
    sentences = re.split(r"(?<=\.) ", part.about)
    return in_words(" ".join(each for each in sentences if not _ABOUT_SYNTAX.search(each)))


def mends(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """For each part that a violation or a warning says to set, its title and its new value."""
    told = [*(each.message for each in sheet.violations if not each.waived), *sheet.warnings]
    found = reversed(_ADVICE.findall(" ".join(told)))
    return dict(reversed({key: (capital(spoken(key)), value) for key, value in found}.items()))


def _options(base: Draft, part: Choice, was: str, value: str) -> list[Offer]:
    offers = [
        Offer(option, _name(option), base.effect(part.name, option))
        for option in dict.fromkeys([*part.options, was, value])
        if option
    ]
    if len(offers) > _SHORT_LIST:
        offers.sort(key=_unsuited)
    if part.default is None and not (part.required and was):
        offers.insert(0, Offer("", "Choose" if part.required else "Not fitted"))
    return offers


def _unsuited(offer: Offer) -> tuple[bool, bool]:
    """Those that break a rule come later, and last if they give nothing, as a drive too small."""
    breaks = bool(offer.effect and offer.effect.breaks)
    return breaks, breaks and not (offer.effect and offer.effect.gives)


def _layers(base: Draft, part: Level, was: str, value: str) -> list[Offer]:
    """Armour is bought in layers, so of the amounts that cost the same only the best is offered."""
    amounts = map(str, range(int(part.lowest), min(int(part.maximum), _MOST_ARMOUR) + 1))
    offers = [Offer(amount, amount, base.effect(part.name, amount)) for amount in amounts]
    best = {(each.effect.price, each.effect.takes): each.value for each in offers if each.effect}
    wanted = {*list(best.values())[:-1], was, value} if best else {was, value}
    typed = [Offer(each, each) for each in sorted(wanted - {each.value for each in offers})]
    return [each for each in offers if each.value in wanted] + typed


def _name(option: str) -> str:
    name = spoken(option)
    return capital(name) if name.islower() else name


def _alike(design: Design, part: Several) -> dict[str, list[str]]:
    keys = defaultdict(list)
    for key, value in instances(design, part.name).items():
        keys[value].append(key)
    return keys


def _crafts(visit: Visit, draft: Draft) -> Iterator[Offer]:
    for each in visit.book.fleet():
        if each.system == draft.system.name and each.ship != visit.sheet.ship:
            yield Offer(each.ship, f"{each.ship}, of this campaign: {credits(each.price)}")
    offered = template_entries(draft.system, draft.pack)
    for template in sorted(offered, key=lambda each: each.price):
        yield Offer(template.key, f"{template.name}: {credits(template.price)}")
