"""What a release offers, one promise a line in surface.txt. A line is added, and never changed."""

import inspect
import shutil
from pathlib import Path
from typing import get_args

from typer.main import get_command

from command_line import CommandLine
from keelbook import ledger
from keelbook.cli.main import build_app
from keelbook.domain.rules.registry import SYSTEM_NAMES
from keelbook.ledger import Book

HERE = Path(__file__).parent
CALLS = """
    demo --book demo.keelbook | parts points | templates | schema design bands
    new A --template free_trader | roll --system bands --seed 2 | clone A B | fit B cargo_hold=3
    remove B cargo_hold | commission A | acquire B --price 1 | retrofit B cargo_hold --quote
    damage A cargo_hold | destroy A airlock | repair A | rename B C | retire C | lose C | scrap C
    note A Hello | undo A | redo A | branch A plan | branches Points | merge A@plan | tag A now
    tag Points | finance A | pay A 1 | income A 1 | expense A 1 | costs Cepheus | costs Yacht
    statement Points | store --all | transfer Points --to Auk --tier military
    show Points | show Cepheus | show Modular | show Bands | show Hybrid | show Yacht
    price Points | log Points --all | diff Points --at 001-1106 | blame Points --all | title Points
    trace Points custom=Bell | retrofit Hybrid sand_canister=2 --spare | use Hybrid sand_canister
    inspect Points | fleet | engage Hybrid 'Hybrid Wreck' | query 'SELECT 1 AS one'
    solve --system points scale=4 speed=3 | solve Cepheus low_berth=3
    rules show points | rules export points | rules adopt Points --built-in
    export Points --format json | export Points --output ship.toml | import ship.toml --name D
    price Points speed | branch A other | diff A A@plan A@other | publish site
    deposit Auk 100 | withdraw Auk 1 | balance | value Cepheus | stake Cepheus Auk=1
    hire Cepheus Pilot --post pilot | crew Cepheus | dismiss Cepheus Pilot | rename-owner Auk Skua
    verify | rebuild | backup copy.keelbook | dump --output dump.jsonl | upgrade
    restore dump.jsonl --book restored.keelbook
"""


def library():
    yield from (f"name keelbook.ledger.{name}" for name in ledger.__all__)
    for name, method in inspect.getmembers(Book):
        if name.startswith("_") and name != "__init__":
            continue
        yield f"name Book.{name}"
        given = inspect.signature(method).parameters.values() if callable(method) else ()
        for place, parameter in enumerate(given):
            if parameter.kind is parameter.VAR_KEYWORD:
                keywords = get_args(parameter.annotation)[0].__annotations__
                yield from (f"argument Book.{name} {keyword}" for keyword in keywords)
            else:
                where = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
                yield f"argument Book.{name} {parameter}".partition(":")[0] + where
                if parameter.default is not parameter.empty:
                    yield f"default Book.{name} {parameter.name} {parameter.default!r}"
        needed = [p.name for p in given if p.default is p.empty and "VAR" not in p.kind.name]
        yield f"requires Book.{name} {' '.join(needed)}".strip()


def commands(group, prefix="keelbook"):
    needed = [parameter.name for parameter in group.params if parameter.required]
    yield f"requires {prefix} {' '.join(needed)}".strip()
    for parameter in group.params:
        yield from (f"flag {prefix} {flag}" for flag in parameter.opts)
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, f"{prefix} {name}")


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            # What lies under these is listed with `show`, or is named by the user.
            if key not in ("sheet", "before", "after", "ratings", "properties", "design"):
                yield from keys(item, f"{path}.{key}")


def json_keys():
    keelbook = CommandLine(shutil.copy(HERE / "format_1" / "book.keelbook", "."))
    keelbook("upgrade")
    for call in CALLS.strip().replace("\n", "|").split("|"):
        yield from keys(keelbook.json(call.strip()), f"json {call.split()[0]} ")


def parts():
    for system in SYSTEM_NAMES:
        yield from (f"part {system} {part.name}" for part in Book.parts(system))
        yield from (f"template {system} {template.key}" for template in Book.templates(system))


def asks_for_less(promise, offered):
    """A required argument may become optional."""
    words = promise.split()
    name = 2 if words[1].startswith("Book.") else 4 if words[2:3] == ["rules"] else 3
    now = (line.split() for line in offered if line.split()[:name] == words[:name])
    return words[0] == "requires" and any(set(line) <= set(words) for line in now)


def test_every_promise_is_kept_and_every_offer_is_on_the_record():
    offered = {*library(), *commands(get_command(build_app())), *json_keys(), *parts()}
    promised = set((HERE / "surface.txt").read_text(encoding="utf-8").splitlines())
    broken = [line for line in sorted(promised - offered) if not asks_for_less(line, offered)]
    assert broken == [], "These were released, and must keep working"
    Path("surface.txt").write_text("\n".join(sorted(offered | promised)) + "\n", encoding="utf-8")
    assert offered <= promised, f"Something is new. Record it: copy {Path.cwd() / 'surface.txt'}"
