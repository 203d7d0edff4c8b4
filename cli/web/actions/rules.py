"""The forms for house rules."""

from keelbook.cli.web import house_rules
from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions.common import tick
from keelbook.cli.web.fields import Field

_RULES: dict[str, Field | None] = {
    "rules": Field("Rules file", kind="file"),
    "settings": None,
    "built_in": tick("Start again from the built-in rules"),
}
_FIGURE = (Field("Figure", name="figure"), Field("New value", name="value"))

FORMS = (
    FormAction(
        "adopt",
        "Change this ship's rules",
        "Adopt",
        "rules",
        "What was paid stays as it is.",
        _RULES,
        _FIGURE,
        house_rules.with_any_rule,
        template="ruling.html",
    ),
    FormAction(
        "use_rules",
        "Set the campaign's rules",
        "Use these rules",
        "rules",
        "New ships of this game start with them. What was paid stays as it is.",
        _RULES | {"all": tick("The ships already in the book follow them too")},
        _FIGURE,
        house_rules.with_figure,
        template="ruling.html",
    ),
)
