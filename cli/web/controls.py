"""A refusal in the page's own words, and the field that it belongs beside."""

import re
from collections.abc import Iterator, Sequence

from keelbook.cli.web.actions import ACTIONS
from keelbook.cli.web.fields import Field, Form, prefixed
from keelbook.cli.web.screens import SCREENS
from keelbook.domain.errors import Command, Option, Refusal, quoted
from keelbook.domain.parts import part_name
from keelbook.domain.values.formatting import capital, spoken
from keelbook.domain.values.names import words

_NO_CONTROL = "\0"
_LISTED = "\1"
"""It follows a step that the command line would set beside the next with no comma."""
_DESIGNER = "the Design tab"
PLACES = {
    **{
        method: f"the {s.title} page" for s in SCREENS.values() if not s.under for method in s.reads
    },
    **{action.method: f"“{action.title}”" for action in reversed(ACTIONS)},
    **dict.fromkeys(("alter", "fit", "parts", "remove", "retrofit", "show"), _DESIGNER),
    "demo": "“Open the example campaign”",
    "dump": "“Download a backup” on the Book page",
    "log": "the Log page",
    "templates": "“Lay down a ship”",
}
"""Where each command is done."""


def in_controls(refusal: Refusal | str, fields: Sequence[Field] = ()) -> str:
    if isinstance(refusal, str):
        return refusal
    by_name = {each.name: each for each in fields}

    def control(step: Option | Command) -> str:
        if isinstance(step, Command):
            return PLACES.get(step.name, _NO_CONTROL)
        if step.name == "column":
            heading, _, role = str(step.value).rpartition("=")
            return f"“{heading}” as {words(role)}{_LISTED}" if heading else _NO_CONTROL
        if step.name not in by_name:
            return _NO_CONTROL
        field = by_name[step.name]
        if step.name == "waive":
            return "a tick at “Waive”"
        if field.kind == "tick":
            return f"a tick at “{field.label}”"
        if step.name == "prefer":
            side = "the ship's" if step.value == "ours" else "the plan's"
            return f"“{field.label}” ({side})"
        return f"“{field.label}”" + (f" ({step.value})" if "=" in str(step.value) else "")

    # Advice that this page has no control for is left unsaid.
    text = re.sub(rf", or [^.,]*{_NO_CONTROL}[^.\n]*", "", refusal.worded(control))
    text = re.sub(rf"[^.?\n]*{_NO_CONTROL}[^.\n]*\.?", "", text)
    text = text.replace(f"{_LISTED} “", ", “").replace(_LISTED, "")
    # A control may open a sentence.
    return re.sub(r"(?<=[.?]\s)the ", "The ", advice(text)).replace("Add “", "Use “").strip()


def advice(text: str) -> str:
    """An order that a rule's message suggests, such as `fit speed=8`, as the designer has it."""

    def worded(order: re.Match[str]) -> str:
        verb, part, value = order[1], capital(spoken(order[2])), words(order[3])
        return f"set “{part}” to {value}" if verb == "fit" else f"remove {value} of “{part}”"

    # Markup stays markup: the pattern matches no character that HTML escapes.
    return type(text)(re.sub(r"\b(fit|remove) ([a-z][\w#]*)=([\w.:,+-]*\w)", worded, text))


def field_at_fault(refusal: Refusal | None, fields: Sequence[Field], sent: Form) -> str | None:
    return next(_likely_fields(refusal, fields, sent), None) if refusal else None


def _likely_fields(refusal: Refusal, fields: Sequence[Field], sent: Form) -> Iterator[str]:
    """The likeliest first."""
    if "field" in refusal.figures:
        yield str(refusal.figures["field"])
    names = [each.name for each in fields if each.name != "waive"]
    yield from (s.name for s in refusal.remedy if isinstance(s, Option) and s.name in names)
    typed = {name: sent[name].strip() for name in names if sent.get(name, "").strip()}
    for key, was in prefixed(sent, "was:"):
        if (value := sent.get(f"part:{key}", was).strip()) != was:
            typed[f"part:{key}"] = value
    yield from (name for name, value in typed.items() if quoted(value) in refusal.cause)
    said = words(refusal.cause).casefold()
    labels = {each.name: each.label for each in fields}
    for name, value in typed.items():
        signs = (words(part_name(name.rpartition(":")[2])), labels.get(name, ""), words(value))
        if any(len(s) > 2 and re.search(rf"\b{re.escape(s.casefold())}\b", said) for s in signs):
            yield name
    yield from (each.name for each in fields if each.kind in ("file", "area") and each.required)
