"""Which row of a sheet is its header, and which of our columns each heading is."""

import re
from collections.abc import Iterable, Mapping, Sequence

from keelbook.domain.errors import BadValue, Option, did_you_mean, quoted
from keelbook.domain.values.names import label_key, pick, snake
from keelbook.ledger.imports.spreadsheet.actions import CALLED
from keelbook.ledger.imports.spreadsheet.dates import looks_dated

COLUMNS = {
    "date": "when day",
    "ship": "ship_name vessel",
    "secret": "hidden",
    "action": "event operation",
    "part": "parts component item",
    "value": "new_value quantity qty",
    "note": "notes comment comments remarks description",
    "price": "cost credits amount",
    "author": "by entered_by",
    "owner": "buyer to new_owner",
    "tier": "",
    "system": "",
    "template": "",
    "waive": "waiver",
    "days": "",
    "yard": "shipyard",
    "place": "location",
    "condition": "",
    "age": "",
    "seller": "",
    "salvaged": "",
    "unstripped": "",
    "kept_by": "",
    "with_loan": "",
    "down": "down_payment",
    "shares": "",
    "lender": "",
    "loan": "",
    "payer": "",
    "payee": "",
    "post": "",
    "salary": "",
    "seed": "",
    "weapon": "",
}
"""Each column, and its other names."""

NEEDED = ("date", "ship", "action")
_UNREAD = "ignore"
_OTHER_NAMES = {other: name for name, others in COLUMNS.items() for other in others.split()}
_CORE = ("part", "value", "note", "price")

ColumnNames = str | Sequence[str] | Mapping[str, str]
"""`When=date`, several such, or `{"When": "date"}`."""


class Headings:
    """Ours, and those that the user has mapped to them."""

    def __init__(self, mapped: ColumnNames = ()) -> None:
        self.mapped = {
            theirs.strip(): pick(ours, [*COLUMNS, _UNREAD], "column")
            for theirs, ours in _pairs(mapped)
        }

    def needed_in(self, cells: Iterable[str]) -> set[str]:
        return {self._meaning(cell)[1] for cell in cells if cell}.intersection(NEEDED)

    def columns(self, header: Sequence[str]) -> dict[int, str]:
        """Our name for each place that is read. Of two for one column, the plainer claim wins."""
        for theirs in self.mapped:
            if not any(_same(theirs, title) for title in header):
                raise BadValue(
                    f"the header has no column {quoted(theirs)}.",
                    did_you_mean(theirs, header) or f"It has {_listed(header)}.",
                )
        claims = sorted((self._meaning(title), place) for place, title in enumerate(header))
        taken: dict[str, tuple[int, int]] = {}
        for (rank, name), place in claims:
            if name in taken and taken[name][0] == rank:
                raise BadValue(
                    f"the header has two {name} columns.",
                    "Rename one, or leave one out with ",
                    Option("column", f"{header[place]}={_UNREAD}"),
                    ".",
                )
            if name in COLUMNS:
                taken.setdefault(name, (rank, place))
        return {place: name for name, (_, place) in taken.items()}

    def unread(self, header: Sequence[str], columns: Mapping[int, str]) -> Iterable[str]:
        """A remark for each column left out, unless it looks like a slip for one that matters."""
        unused = [name for name in COLUMNS if name not in columns.values()]
        for place, title in enumerate(header):
            if title and place not in columns and self._meaning(title)[1] != _UNREAD:
                hint = did_you_mean(title, unused)
                if meant := next((name for name in _CORE if name in hint), None):
                    raise BadValue(
                        f"{quoted(title)} is not a known column.",
                        f"{hint} Give ",
                        Option("column", f"{title}={meant}"),
                        " or ",
                        Option("column", f"{title}={_UNREAD}"),
                        ".",
                    )
                yield f"The column {quoted(title)} was not read.{hint}"

    def lacking(self, number: int, header: Sequence[str], below: Sequence[list[str]]) -> BadValue:
        """The refusal for a missing column. The cells below suggest which one it is."""
        missing = [name for name in NEEDED if name not in self.needed_in(header)]
        free = {
            title: [row[place] for row in below if any(row[place : place + 1])]
            for place, title in enumerate(header)
            if title and not self._meaning(title)[1]
        }
        guesses = {}
        for name in sorted(missing, key=lambda name: name == "ship"):
            title = next((title for title, cells in free.items() if _holds(name, cells)), "HEADING")
            free.pop(title, None)
            guesses[name] = Option("column", f"{title}={name}")
        steps = [step for name in missing for step in (" ", guesses[name])]
        return BadValue(
            f"the header in row {number} has no {' or '.join(missing)} column. It has"
            f" {_listed(header)}, and needs date, ship and action.",
            "Say which is which, perhaps with",
            *steps,
            f". Map any others to {', '.join(_CORE)} in the same way." if free else ".",
            missing=missing,
        )

    def _meaning(self, title: str) -> tuple[int, str]:
        """How plain the claim is (0 is plainest), and to which column."""
        for theirs, ours in self.mapped.items():
            if _same(theirs, title):
                return 0, ours
        key = _key(title)
        return (1, key) if key in COLUMNS else (2, _OTHER_NAMES.get(key, ""))


def _pairs(mapped: ColumnNames) -> Iterable[tuple[str, str]]:
    if isinstance(mapped, Mapping):
        yield from mapped.items()
        return
    for text in [mapped] if isinstance(mapped, str) else mapped:
        theirs, _, ours = text.rpartition("=")
        if not theirs.strip():
            raise BadValue(
                f"Cannot read {quoted(text)} as THEIRS=OURS.",
                "Write it like ",
                Option("column", "When=date"),
                ".",
            )
        yield theirs, ours


def _key(title: str) -> str:
    """`price` from `Price (MCr)`."""
    return snake(re.sub(r"\(.*\)|\[.*\]|[^\w\s-]", "", title[:200]))


def _same(theirs: str, title: str) -> bool:
    return label_key(theirs) == label_key(title) or snake(theirs) == _key(title)


def _listed(header: Sequence[str]) -> str:
    return ", ".join(quoted(title) for title in header[:30] if title)


def _holds(column: str, cells: Sequence[str]) -> bool:
    if column == "date":
        return any(map(looks_dated, cells))
    if column == "action":
        return 2 * sum(snake(cell) in CALLED for cell in cells) >= len(cells) > 0
    return any(cell[0].isalpha() for cell in cells)
