"""`--help` names what an option or argument takes, where typer would print its Python type."""

from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption


class PlainCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self.get_params(ctx))
        super().format_help(ctx, formatter)


class PlainGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self.get_params(ctx))
        super().format_help(ctx, formatter)


def _name_values(parameters: list[Any]) -> None:
    """A switch takes nothing, and `--date` takes a DATE unless it has a `metavar` of its own."""
    for option in parameters:
        if isinstance(option, TyperOption) and option.metavar is None:
            option.metavar = "" if option.is_flag else option.name.upper()
        elif isinstance(option, TyperArgument):
            option.metavar = option.metavar or option.name.upper()
            # typer has no setting that leaves out an argument's type.
            option.display_type_rich = lambda ctx: None  # type: ignore[method-assign]
