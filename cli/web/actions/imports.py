"""The forms that import."""

from keelbook.cli.web.action import FormAction
from keelbook.cli.web.columns import with_columns
from keelbook.cli.web.fields import Arguments, Field, FieldChoice, Visit
from keelbook.cli.web.new_ships import import_after_terms, terms_if_first, with_terms

_IMPORTING: dict[str, Field | None] = {
    "name": Field("Ship's name", "As written"),
    "rules": Field("Rules file", kind="file", rare=True),
    "column": None,
    "opening": Field(
        "Opening balance",
        "Ask if in doubt",
        "choice",
        lambda _: [FieldChoice("add", "Add it to the purse"), FieldChoice("skip", "Leave it out")],
        rare=True,
    ),
}


def _shape(visit: Visit, given: Arguments) -> Arguments:
    return with_columns(visit, with_terms(visit, given))


FORMS = (
    FormAction(
        "import_text",
        "Paste to import",
        "Import",
        "fleet",
        "A ship's description, a design, a Foundry actor, or rows from a spreadsheet.",
        _IMPORTING | {"text": Field("Pasted text", kind="area")},
        shape=_shape,
        asks=terms_if_first,
        perform=import_after_terms("import_text"),
        template="import.html",
    ),
    FormAction(
        "import_file",
        "Upload to import",
        "Import",
        "fleet",
        "A spreadsheet, a design file, a Foundry actor, or a text that describes ships.",
        _IMPORTING
        | {
            "file": Field("File", kind="file"),
            "encoding": Field("Encoding", "Guessed", rare=True),
            "sheet": Field("Sheet of the workbook", "Guessed", rare=True),
        },
        shape=_shape,
        asks=terms_if_first,
        perform=import_after_terms("import_file"),
        template="import.html",
    ),
)
