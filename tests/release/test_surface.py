"""What the manual of 1.1.0 shows keeps working. A line of surface.txt is `KIND SUBJECT: NAMES`."""

import inspect
import shutil
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

from command_line import CommandLine
from keelbook.cli.main import app
from keelbook.ledger import Book

HERE = Path(__file__).parent
PROMISES = dict(line.split(":") for line in (HERE / "surface.txt").read_text("utf-8").splitlines())


def flags(typed):
    command = get_command(app)
    for word in typed.split()[1:]:
        command = command.get_command(None, word)
    return [flag for parameter in command.params for flag in parameter.opts]


def parameters(name):
    method = getattr(Book, name)
    for parameter in inspect.signature(method).parameters.values() if callable(method) else ():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from get_args(parameter.annotation)[0].__annotations__
        else:
            yield parameter.name


def json_keys(typed):
    keelbook = CommandLine(shutil.copy(HERE / "format_1" / "book.keelbook", "."))
    keelbook("upgrade")
    return paths(keelbook.json(typed))


def paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from paths(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            yield from paths(item, f"{prefix}{key}.")


def importable(name):
    module = import_module(name)
    return [*dir(module), *getattr(module, "__all__", ())]


OFFERED = {
    "command": flags,
    "method": parameters,
    "json": json_keys,
    "import": importable,
    "parts": lambda system: [part.name for part in Book.parts(system)],
    "templates": lambda system: [template.key for template in Book.templates(system)],
}


@pytest.mark.parametrize("promise", PROMISES)
def test_what_the_manual_showed_is_still_offered(promise):
    kind, subject = promise.split(maxsplit=1)
    assert set(PROMISES[promise].split()) <= set(OFFERED[kind](subject))
