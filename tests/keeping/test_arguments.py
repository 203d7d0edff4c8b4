"""Bytes that are no text, in each argument of each command."""

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from keelbook.cli.main import build_app
from keelbook.ledger import BadValue

NOT_TEXT = "a\udcff"
"""What Python makes of the bytes 61 FF in an argument."""


def every_command(group, path=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from every_command(command, (*path, name))
        else:
            yield pytest.param([*path, name], command, id=" ".join([*path, name]))


def words(parameter, value):
    return [parameter.opts[0], value] if parameter.opts[0].startswith("-") else [value]


@pytest.mark.parametrize(("path", "command"), list(every_command(get_command(build_app()))))
def test_each_is_refused(keelbook, book, path, command):
    for spoilt in command.params:
        if getattr(spoilt, "is_flag", False):
            continue
        line = list(path)
        for each in command.params:
            if each is spoilt:
                line += words(each, NOT_TEXT)
            elif each.required or not each.opts[0].startswith("-"):
                line += words(each, "1")
        result = CliRunner().invoke(
            build_app(path[:1]), [*keelbook.prefix, *line], catch_exceptions=False
        )
        # A number or a choice is refused sooner, as a mistake of usage.
        assert result.exit_code == 2 or "bytes that are not text" in result.stderr, line
    assert not book.exists()


def test_the_library_refuses_them_too(book, campaign):
    with pytest.raises(BadValue, match="not valid Unicode"):
        book.sell(NOT_TEXT, price=1)
