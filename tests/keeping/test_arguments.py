"""Bytes that are no text, in each argument of each command."""

import pytest
from typer.testing import CliRunner

from command_line import every_command
from keelbook.cli.main import app
from keelbook.ledger import BadValue

NOT_TEXT = "a\udcff"
"""What Python makes of the bytes 61 FF in an argument."""


COMMANDS = dict(every_command())


def words(parameter, value):
    return [parameter.opts[0], value] if parameter.opts[0].startswith("-") else [value]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_is_refused(keelbook, book, name):
    command = COMMANDS[name]
    for spoilt in command.params:
        if getattr(spoilt, "is_flag", False):
            continue
        line = name.split()
        for each in command.params:
            if each is spoilt:
                line += words(each, NOT_TEXT)
            elif each.required or not each.opts[0].startswith("-"):
                line += words(each, "1")
        result = CliRunner().invoke(app, [*keelbook.prefix, *line], catch_exceptions=False)
        # A number or a choice is refused sooner, as a mistake of usage.
        assert result.exit_code == 2 or "bytes that are not text" in result.stderr, line
    assert not book.exists()


def test_the_library_refuses_them_too(book, campaign):
    with pytest.raises(BadValue, match="not valid Unicode"):
        book.sell(NOT_TEXT, price=1)
