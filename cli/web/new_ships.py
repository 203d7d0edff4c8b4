"""The first steps: the example campaign, a campaign's terms, and what a new ship starts from."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from flask import Blueprint, g, redirect, url_for
from flask.typing import ResponseReturnValue

from keelbook.cli.web.draft import Draft
from keelbook.cli.web.fields import Arguments, Field, FieldChoice, IncompleteForm, Visit, call
from keelbook.cli.web.guards import must_be_writable
from keelbook.cli.web.pickers import Picker, picker
from keelbook.domain.amounts import grouped
from keelbook.domain.packs import Pack
from keelbook.domain.rules.registry import get_system
from keelbook.domain.system import System
from keelbook.domain.values.dates import day_number
from keelbook.domain.values.formatting import capital, spoken
from keelbook.ledger import Book, Refusal
from keelbook.ledger.demo import SHIP, write_demo
from keelbook.ledger.engine.new_ship import pack_for_new_ships

example = Blueprint("example", __name__)


@example.post("/example")
def write() -> ResponseReturnValue:
    must_be_writable()
    # A second click finds the example there already.
    if not (g.book.exists() and SHIP in g.book.ships()):
        write_demo(g.book)
    return redirect(url_for("pages.screen", name="ship", ship=SHIP), 303)


def after_terms(method: str) -> Callable[[Book, Arguments], Any]:
    """A campaign's first ship also settles its terms for refits."""

    def perform(book: Book, given: Arguments) -> Any:
        given = dict(given)
        if terms := given.pop("terms", None):
            setting = f"retrofit.terms={terms}"
            book.use_rules(given["system"], settings=setting, date=given.get("date"))
        return call(book, method, given)

    return perform


def import_after_terms(method: str) -> Callable[[Book, Arguments], Any]:
    """As `after_terms`. Only a trial of the import can tell its games and its first date."""

    def perform(book: Book, given: Arguments) -> Any:
        given = dict(given)

        def trial(inside: Book) -> dict[str, str]:
            call(inside, method, given)
            born = [(each.system, inside.log(each.ship)[0].date) for each in inside.fleet()]
            return dict(sorted(born, key=lambda each: day_number(each[1]), reverse=True))

        if terms := given.pop("terms", None):
            for system, date in book.batch(trial, dry_run=True).items():
                book.use_rules(system, settings=f"retrofit.terms={terms}", date=date)
        return call(book, method, given)

    return perform


def terms_if_first(visit: Visit) -> list[Field]:
    return [TERMS] if is_first(visit) else []


def games(systems: Sequence[str], *, rolling: bool = False) -> dict[str, str]:
    """The title of each system that works, or of each that has tables to roll on."""
    titles = {}
    for name in systems:
        try:
            system = get_system(name)
        except Refusal:
            continue
        if not rolling or type(system).roll is not System.roll:
            titles[name] = system.title
    return titles


def usual_game(book: Book, offered: Sequence[str]) -> str:
    """That of the campaign's newest ship, or else one that it has rules for."""
    played: list[str] = []
    if book.exists():
        with book.reader.history(None) as (history, _, _):
            played = [ship.system for ship in reversed(history.tables.ships())]
            played = played or [name for name in offered if history.rules_in_use(name)]
    return next((name for name in played if name in offered), offered[0])


def is_first(visit: Visit) -> bool:
    return not (visit.book.exists() and visit.book.ships())


def hull_pickers(visit: Visit) -> list[Picker]:
    """What a new ship must be given."""
    bare, sent = Draft(get_system(visit.system), _pack(visit), {}), visit.sent
    return [
        picker(bare, part, "", sent.get(f"part:{part.name}", "").strip() if is_own(visit) else "")
        for part in bare.catalogue
        if part.required
    ]


def is_own(visit: Visit) -> bool:
    """The name and the owner follow a change of game. A template or a hull cannot."""
    return visit.sent.get("game", visit.system) == visit.system


def with_terms(visit: Visit, given: Arguments) -> Arguments:
    if not is_first(visit) or given.get("terms") == _pack(visit).common.retrofit.terms:
        given.pop("terms", None)
    return given


def with_hull(visit: Visit, given: Arguments) -> Arguments:
    given = with_terms(visit, given)
    if "template" in given and is_own(visit):
        return given
    hull = hull_pickers(visit)
    for each in hull:
        if not each.value:
            raise IncompleteForm(
                f"A bare hull needs its “{each.title}”.", field=f"part:{each.part.name}"
            )
    given.pop("template", None)
    return given | {"settings": [f"{each.part.name}={each.value}" for each in hull]}


def with_dice(visit: Visit, given: Arguments) -> Arguments:
    """Seeded by the page, so that the roll that is recorded is the one that was previewed."""
    if not is_own(visit):
        given.pop("size", None)
    seed = (int(visit.sent["key"], 16) + throws(visit)) % 10**6
    return {"seed": seed} | with_terms(visit, given)


def throws(visit: Visit) -> int:
    """How often the user has rolled again."""
    return visit.sent.get("throws", 0, type=int) + ("again" in visit.sent)


def _terms(visit: Visit) -> Iterator[FieldChoice]:
    """Those in force come first."""
    pack = _pack(visit)
    rates = pack.common.retrofit
    graded, trade_in = rates.graded, rates.trade_in
    told = {
        "steep": f"{grouped(rates.credits)} times a part's price",
        "graded": f"{grouped(graded.minor)} to {grouped(graded.major)} times a part's price",
        "trade_in": f"{grouped(trade_in.new)} times a part's price,"
        f" less {grouped(trade_in.old * 100)}% of the old one's",
    }
    for name in sorted(told, key=lambda name: name != rates.terms):
        yield FieldChoice(name, f"{capital(spoken(name))}: {told[name]}")


def _pack(visit: Visit) -> Pack:
    return pack_for_new_ships(visit.book, get_system(visit.system), None)


TERMS = Field("What a refit costs", kind="choice", choices=_terms, name="terms")
START = Field("The campaign starts on", "001-1105, or 2300-01-31", name="date")
