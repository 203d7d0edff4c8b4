"""The forms for house rules."""

from keelbook.cli.web import choices
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions.common import joined, tick
from keelbook.cli.web.fields import (
    Arguments,
    Field,
    IncompleteForm,
    Visit,
)


def _ruling(visit: Visit, given: Arguments) -> Arguments:
    """Given nothing, `adopt` would drop every house rule."""
    if not given.keys() & {"figure", "rules", "built_in"}:
        raise IncompleteForm("Name a figure, or choose a file.", field="figure")
    if ("figure" in given) != ("value" in given):
        raise IncompleteForm("Give both the figure and its new value.", field="value")
    return joined("settings", "figure", "=", "value")(visit, given)


_RULES_FILE = Field("Rules file", kind="file")

FORMS = (
    FormAction(
        "adopt",
        "Change a house rule",
        "Adopt",
        "rules",
        "Change one figure, or send a file of them. What was paid stays as it is.",
        {
            "rules": _RULES_FILE,
            "settings": None,
            "built_in": tick("Start again from the built-in rules"),
        },
        (
            Field("Figure", "Type to search", choices=choices.figures, name="figure"),
            Field("New value", name="value"),
        ),
        _ruling,
    ),
    FormAction(
        "use_rules",
        "Set the rules for new ships",
        "Use these rules",
        "rules",
        "With no file and no figures, the built-in rules come back.",
        {
            "rules": _RULES_FILE,
            "settings": Field("Figures", "One a line, such as retrofit.terms=graded", "lines"),
            "built_in": tick("Start again from the built-in rules"),
            "all": tick("The ships already in the book adopt them too"),
        },
    ),
)
