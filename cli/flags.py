"""A refusal's remedy, as it would be typed at the command line."""

import shlex

from keelbook.domain.errors import Command, Option

_COMMANDS = {"adopt": "rules adopt", "use_rules": "rules use", "reopen_branch": "branches --reopen"}
_FLAGS = {"location": "book", "settings": "set", "until": "to", "params": "param NAME=VALUE"}


def as_typed(step: Option | Command) -> str:
    if isinstance(step, Option):
        return _flag(step)
    arguments = (each if isinstance(each, str) else _flag(each) for each in step.arguments)
    return f"`{' '.join(['keelbook', _COMMANDS.get(step.name, step.name), *arguments])}`"


def _flag(option: Option) -> str:
    if option.name == "prefer":
        return f"--{option.value}"
    flag = f"--{_FLAGS.get(option.name, option.name).replace('_', '-')}"
    return f"{flag} {shlex.quote(option.value)}" if isinstance(option.value, str) else flag
