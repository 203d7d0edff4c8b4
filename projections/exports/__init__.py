"""A ship as the text of a file, in each format that `export` offers."""

from collections.abc import Callable
from importlib import import_module

from keelbook.domain.errors import Option, Refusal
from keelbook.domain.rules.registry import SYSTEM_NAMES, get_system
from keelbook.domain.state.timeline import BOOK, Branch, Moment
from keelbook.domain.values.names import pick, snake
from keelbook.projections.tables.history import History

Exporter = Callable[[History, Branch, Moment], str]

_EXPORTERS = {
    "toml": "exports.files:design_file",
    "markdown": "exports.markdown:markdown",
    "csv": "exports.files:spreadsheet",
    "json": "exports.files:json_record",
    "html": "dossier:dossier_page",
    "svg": "exports.picture:picture",
    "beancount": "exports.beancount:beancount",
}
"""Named, not imported, so that one format does not pay for the libraries of the others."""

_SPELLINGS = {"md": "markdown", "htm": "html", "bean": "beancount", "foundry": "twodsix"}


def formats() -> list[str]:
    """Every format, those that only one system has included."""
    own = (name for system in map(get_system, SYSTEM_NAMES) for name in system.formats)
    return [*_EXPORTERS, *dict.fromkeys(own)]


def format_called(typed: str) -> str:
    name = _SPELLINGS.get(snake(typed), snake(typed))
    return name if name in _EXPORTERS else pick(name, formats(), "format")


def format_for(suffix: str) -> str:
    """The format that a file's suffix stands for, and otherwise a design file."""
    try:
        return format_called(suffix.lstrip("."))
    except Refusal:
        return "toml"


def exported(format: str, history: History, branch: Branch, moment: Moment) -> str:
    name = format_called(format)
    if branch == BOOK and name != "beancount":
        raise Refusal(
            f"The whole book cannot be exported as {name}.",
            "Name a ship, or give ",
            Option("format", "beancount"),
            ".",
        )
    if name in _EXPORTERS:
        module, _, function = _EXPORTERS[name].partition(":")
        exporter: Exporter = getattr(import_module(f"keelbook.projections.{module}"), function)
        text = exporter(history, branch, moment)
    else:
        vessel = history.vessel(branch, moment)
        date = history.tables.date_at(moment)
        text = vessel.system.export(name, vessel.ship, vessel.pack, date)
    return text.removesuffix("\n") + "\n"
