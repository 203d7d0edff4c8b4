"""The forms that work on the book's file."""

from keelbook.cli.web.action import FormAction
from keelbook.cli.web.actions.common import tick
from keelbook.cli.web.fields import (
    Field,
)

FORMS = (
    FormAction(
        "rebuild",
        "Rebuild the tables",
        "Rebuild",
        "book",
        "They are made again from the entries, which do not change.",
        maintenance=True,
    ),
    FormAction(
        "upgrade",
        "Upgrade an old book",
        "Upgrade",
        "book",
        "A copy of it as it was is kept beside it.",
        {"backup": None},
        maintenance=True,
    ),
    FormAction(
        "pull",
        "Pull from another copy",
        "Pull",
        "book",
        "It brings in what is new in another copy of this book, or in its backup.",
        {"other": Field("The other copy", kind="file")},
        maintenance=True,
    ),
    FormAction(
        "restore",
        "Restore a backup",
        "Restore",
        "book",
        "A book that is replaced is first saved beside itself.",
        {"file": Field("Backup", kind="file"), "replace": tick("Replace what the book now holds")},
        maintenance=True,
    ),
)
