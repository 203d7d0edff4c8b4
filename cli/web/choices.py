"""What a field may offer, read from the book."""

from collections.abc import Callable, Iterator

from keelbook.cli.web.fields import FieldChoice, Visit
from keelbook.domain.amounts import credits
from keelbook.domain.parts import part_name
from keelbook.domain.values import formatting
from keelbook.ledger import PartEntry
from keelbook.projections.dossier.typesetting import caption, spoken

Choices = Callable[[Visit], Iterator[FieldChoice]]

_LATEST_ENTRIES = 50


def fixed(**labels: str) -> Choices:
    return lambda _: (FieldChoice(value, label) for value, label in labels.items())


def owners(visit: Visit) -> Iterator[FieldChoice]:
    if visit.book.exists():
        yield from (
            FieldChoice(each.owner, each.owner) for each in visit.book.balance() if each.owner
        )


def ships(visit: Visit) -> Iterator[FieldChoice]:
    return (FieldChoice(name, name) for name in visit.book.ships())


def crafts(visit: Visit) -> Iterator[FieldChoice]:
    carried = (each.ship for each in visit.book.fleet() if each.aboard == visit.sheet.ship)
    return (FieldChoice(name, name) for name in carried)


def designs(visit: Visit) -> Iterator[FieldChoice]:
    return (FieldChoice(name, name) for name in visit.book.ships(branches=True))


def templates(visit: Visit) -> Iterator[FieldChoice]:
    for each in visit.book.offered_templates(visit.system):
        yield FieldChoice(each.key, f"{each.name}, {credits(each.price)}")


def sizes(visit: Visit) -> Iterator[FieldChoice]:
    for part in visit.book.offer(visit.system).parts:
        if part.required:
            yield from (FieldChoice(size, size.replace("_", " ")) for size in part.options)


def aboard(
    visit: Visit, wanted: Callable[[PartEntry], bool] = lambda _: True
) -> Iterator[FieldChoice]:
    catalogue = {part.name: part for part in visit.book.catalogue(visit.sheet.ship) if wanted(part)}
    for each in visit.sheet.parts:
        part = catalogue.get(part_name(each.part))
        if part and part.role != "record" and not (part.fixed and not part.required):
            number = each.part.partition("#")[2]
            label = formatting.capital(each.said) + (f" (#{number})" if number else "")
            yield FieldChoice(
                each.part, label, part.kind in ("count", "level") and not part.required
            )


def removable(visit: Visit) -> Iterator[FieldChoice]:
    return aboard(visit, lambda part: not (part.required or part.fixed))


def targets(visit: Visit) -> Iterator[FieldChoice]:
    for each in visit.sheet.targets:
        number = each.part.partition("#")[2]
        label = formatting.capital(each.said) + (f" (#{number})" if number else "")
        yield FieldChoice(each.part, label, each.count is not None)


def supplies(visit: Visit) -> Iterator[FieldChoice]:
    return (each for each in aboard(visit, lambda part: part.supplies) if each.counted)


def broken(visit: Visit) -> Iterator[FieldChoice]:
    for name in dict.fromkeys(each.part for each in visit.sheet.damage):
        yield FieldChoice(name, f"{caption(name)}, damaged")
    for order, wreck in zip(visit.sheet.destroyed, visit.sheet.wrecks, strict=True):
        yield FieldChoice(order.partition("=")[0], f"{formatting.capital(wreck)}, destroyed")


def stats(visit: Visit) -> Iterator[FieldChoice]:
    for name, value in visit.sheet.stats.items():
        if not isinstance(value, str | bool):
            yield FieldChoice(name, f"{caption(name)}, now {spoken(value)}", counted=True)


def said(part: str, value: object) -> str:
    return formatting.capital(formatting.said(part, str(value)))


def items(visit: Visit) -> Iterator[FieldChoice]:
    for item in visit.book.store():
        ours = visit.ship and (item.keeper, item.system) == (visit.sheet.owner, visit.sheet.system)
        if item.item and (ours or not visit.ship):
            whose = f"from {item.from_ship}, kept by {item.keeper or 'nobody named'}"
            yield FieldChoice(item.item, f"{said(item.part, item.value)}, {whose}")


def tiers(visit: Visit) -> Iterator[FieldChoice]:
    for figure in visit.book.figures(ship=visit.ship, matching="ownership.tiers").figures:
        if isinstance(figure.value, tuple):
            yield from (FieldChoice(str(tier), caption(str(tier))) for tier in figure.value)


def funding(visit: Visit) -> Iterator[FieldChoice]:
    """With their sums, unless a loan is running: those are then for the preview to give."""
    offers = visit.book.costs(visit.sheet.ship).offers
    keys = (each.key for each in visit.book.figures(ship=visit.ship, matching="funding").figures)
    for name in dict.fromkeys(key.split(".")[1] for key in keys if key.startswith("funding.")):
        offer = offers.get(name)
        terms = f": {credits(offer.down)} down, {credits(offer.monthly)} a month" if offer else ""
        yield FieldChoice(name, caption(name) + terms)


def labels(visit: Visit) -> Iterator[FieldChoice]:
    if visit.book.exists():
        yield from (FieldChoice(*each) for each in visit.book.labels().items())


def categories(visit: Visit) -> Iterator[FieldChoice]:
    return (FieldChoice(name, "") for name in sorted({each.label for each in labels(visit)}))


def creditors(visit: Visit) -> Iterator[FieldChoice]:
    for kind, label in (("wages", "Wages"), ("upkeep", "Upkeep"), ("loan", "Loans")):
        yield FieldChoice(kind, f"{label} only")
    for name in dict.fromkeys(each.name for each in visit.sheet.creditors if each.name):
        yield FieldChoice(name, f"{name} only")


def lots(visit: Visit) -> Iterator[FieldChoice]:
    for lot in visit.sheet.manifest:
        yield FieldChoice(lot.name, f"{lot.name}, {spoken(lot.tons)} tons")


def other_ships(visit: Visit) -> Iterator[FieldChoice]:
    return (each for each in ships(visit) if each.value != visit.sheet.ship)


def loans(visit: Visit) -> Iterator[FieldChoice]:
    for loan in visit.book.costs(visit.sheet.ship).loans:
        yield FieldChoice(str(loan.number), f"{caption(loan.model)} of {loan.signed}")


def hands(visit: Visit) -> Iterator[FieldChoice]:
    return (FieldChoice(each.name, f"{each.name}, {each.duties}") for each in visit.sheet.crew)


def posts(visit: Visit) -> Iterator[FieldChoice]:
    return (FieldChoice(spoken(each.post), f"{each.count} wanted") for each in visit.sheet.vacant)


def figures(visit: Visit) -> Iterator[FieldChoice]:
    for each in visit.book.figures(ship=visit.ship).figures:
        yield FieldChoice(each.key, f"now {spoken(each.value)}")


def entries(visit: Visit) -> Iterator[FieldChoice]:
    """The latest, and any older one that the link named."""
    for age, entry in enumerate(reversed(visit.book.log(visit.ship))):
        if age < _LATEST_ENTRIES or str(entry.number) == visit.sent.get("event"):
            yield FieldChoice(str(entry.number), f"{entry.true_date}: {entry.summary}")
