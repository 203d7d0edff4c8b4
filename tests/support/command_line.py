"""Running the command line inside the test's process."""

import json
import shlex

from typer.main import get_command
from typer.testing import CliRunner

from keelbook.cli.main import app


def every_command(group=None, prefix=""):
    """Each command's name as it is typed, such as `rules show`, with the command."""
    group = group or get_command(app)
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "commands"):
            yield from every_command(command, f"{name} ")
        else:
            yield prefix + name, command


class CommandLine:
    def __init__(self, location=None):
        self.prefix = [] if location is None else ["--book", str(location)]

    def __call__(self, line, status=0):
        """Run a command written as in a shell, and check its exit status."""
        arguments = [*self.prefix, *(shlex.split(line) if isinstance(line, str) else line)]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == status, f"{line}\n{result.output}"
        return result

    def json(self, line, status=0):
        return json.loads(self(f"{line} --json", status).stdout)

    def refused(self, line):
        """The message of a command that must be refused."""
        result = self(line, status=1)
        assert result.stdout == ""
        return result.stderr
