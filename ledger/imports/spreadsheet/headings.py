"""What each column of a sheet is, by its heading or by the user's word."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from keelbook.domain.errors import BadValue, Option, did_you_mean, quoted
from keelbook.domain.values.names import label_key, pick, snake
from keelbook.ledger.imports.spreadsheet.actions import CALLED
from keelbook.ledger.imports.spreadsheet.columns import is_dash, looks_dated, looks_like_a_sum
from keelbook.ledger.imports.spreadsheet.units import split_heading

_OF_ANY_SHEET = {
    "date": "when day",
    "ship": "ship_name vessel",
    "money_in": "in credit income received receipts receipt paid_in deposit deposits inflow"
    " revenue earned credit_amount cash_in",
    "money_out": "out debit debits dr expense expenses spent paid_out payments payment withdrawal"
    " withdrawals outflow outgoings expenditure debit_amount cash_out",
    "balance": "running_balance running_total bal cash cash_balance",
    "category": "categories",
    "quantity": "qty how_many count tons units",
    "author": "by entered_by",
    "secret": "hidden",
}
ACCOUNT = _OF_ANY_SHEET | {
    "money_out": _OF_ANY_SHEET["money_out"] + " cost costs paid",
    "description": "details detail particulars item what label narrative transaction entry"
    " payee reason",
    "amount": "sum credits cr value net change",
    "direction": "type kind drcr inout debitcredit",
    "note": "notes comment comments remarks memo",
    "owner": "",
}
"""The columns of an account sheet, each with its other names."""

LOG = _OF_ANY_SHEET | {
    "action": "event operation",
    "part": "parts component item",
    "value": "new_value",
    "note": "notes comment comments remarks description",
    "price": "cost credits amount",
    "owner": "buyer to new_owner",
    "waive": "waiver",
    "yard": "shipyard",
    "place": "location",
    "down": "down_payment",
    **dict.fromkeys(("tier", "system", "template", "days", "condition", "age", "seller"), ""),
    **dict.fromkeys(("salvaged", "unstripped", "kept_by", "with_loan", "shares", "lender"), ""),
    **dict.fromkeys(("months", "rate", "loan", "payer", "payee", "post", "salary"), ""),
    **dict.fromkeys(("seed", "weapon"), ""),
}
"""The columns of a log, which is a sheet that has an action column."""

UNREAD = "ignore"
ROLES = {
    name: name.replace("_", " ").capitalize()
    for name in ("date", "description", "money_in", "money_out", "amount", *ACCOUNT, *LOG)
} | {"amount": "Signed sum", "direction": "In or out", UNREAD: "Leave out"}
"""All that a column may be mapped to, with captions."""

SUMS = ("amount", "money_in", "money_out")
DIRECTIONS = {
    **dict.fromkeys(("in", "+", "income", "credit", "cr", "deposit", "receipt"), 1),
    **dict.fromkeys(("out", "-", "expense", "debit", "dr", "withdrawal", "payment"), -1),
}
_IN_AN_ACCOUNT = {"price": "amount", "value": "amount", "part": "description"}
_IN_A_LOG = {"amount": "price", "description": "note"}
_BANKERS_WORDS = {"debit": "money_out", "credit": "money_in"}
_CORE = ("part", "value", "note", "price", "description", "balance", "category")
_NO_MONEY = re.compile(
    r"(?:.*_)?(?:|n|no|nr|num|number|id|index|ref|reference|row|line|page|folio|cheque|check"
    r"|session|turn|week|month|year|hex|jump|parsecs)"
)

ColumnNames = str | Sequence[str] | Mapping[str, str]
"""`When=date`, several such, or `{"When": "date"}`."""

Below = Sequence[Sequence[str]]
"""The filled cells of each column."""


def _by_name(layout: Mapping[str, str]) -> dict[str, tuple[int, str]]:
    """Each known heading, with how closely it matches its column."""
    others = {other: (2, name) for name, others in layout.items() for other in others.split()}
    return others | {name: (1, name) for name in layout}


_ACCOUNT_NAMES, _LOG_NAMES = _by_name(ACCOUNT), _by_name(LOG)


class Headings:
    """Keelbook's column names, and the headings that the user has mapped to them."""

    def __init__(self, mapped: ColumnNames = ()) -> None:
        self.mapped = {
            theirs.strip(): _BANKERS_WORDS.get(snake(ours)) or pick(ours, ROLES, "column")
            for theirs, ours in _pairs(mapped)
        }

    def lacks(self, header: Sequence[str]) -> list[str]:
        """The columns that a row needs, to be a header."""
        roles = {role for _, role in self._meanings(header)}
        has_sums = not roles.isdisjoint(SUMS)
        missing = ["date"] if "date" not in roles else []
        return missing if "action" in roles or has_sums else [*missing, "action"]

    def known(self, header: Sequence[str]) -> int:
        return sum(bool(role) for _, role in self._meanings(header))

    def roles(self, header: Sequence[str], below: Below) -> list[str]:
        """The role of each column, or nothing. If two headings match one, the closer wins."""
        meanings = self._meanings(header)
        for place, (rank, role) in enumerate(meanings):
            # A column headed Type holds either In and Out, or the categories.
            if (rank, role) == (2, "direction") and not _all_directions(below[place]):
                meanings[place] = (3, "category")
        closest = {role: rank for rank, role in sorted(meanings, reverse=True)}
        return [role if role == UNREAD or closest[role] == rank else "" for rank, role in meanings]

    def check(self, header: Sequence[str], roles: Sequence[str]) -> None:
        for theirs in self.mapped:
            if not any(_same(theirs, title) for title in header):
                raise BadValue(
                    f"the header has no column {quoted(theirs)}.",
                    did_you_mean(theirs, header) or f"It has {_listed(header)}.",
                )
        for place, role in enumerate(roles):
            if role not in ("", UNREAD) and role in roles[:place]:
                raise BadValue(
                    f"the header has two {role} columns.",
                    "Rename one, or leave one out with ",
                    Option("column", f"{header[place]}={UNREAD}"),
                    ".",
                )

    def _meanings(self, header: Sequence[str]) -> list[tuple[int, str]]:
        """How closely each heading matches (0 is closest), and which column it matches."""
        in_a_log = [self._meaning(title, _LOG_NAMES, _IN_A_LOG) for title in header]
        if any(role == "action" or (rank, role) == (1, "part") for rank, role in in_a_log):
            return in_a_log
        meanings = [self._meaning(title, _ACCOUNT_NAMES, _IN_AN_ACCOUNT) for title in header]
        if any(role == "money_out" for _, role in meanings):
            # Beside Debits, a column of Credits is the other side, and no currency.
            for place, title in enumerate(header):
                if _key(title) in ("credits", "cr") and meanings[place][0]:
                    meanings[place] = (2, "money_in")
        return meanings

    def _meaning(
        self, title: str, names: Mapping[str, tuple[int, str]], renamed: Mapping[str, str]
    ) -> tuple[int, str]:
        own = names.get(_key(title), (2, "")) if title else (2, "")
        for theirs, ours in self.mapped.items():
            if _same(theirs, title):
                counted = ours == "value" and own[1] == "quantity"
                return 0, "quantity" if counted else renamed.get(ours, ours)
        return own


def unread(header: Sequence[str], roles: Sequence[str], below: Below) -> Iterator[str]:
    """A remark for each column left out, unless it holds sums or looks like a slip."""
    layout = LOG if "action" in roles else ACCOUNT
    unused = [name for name in layout if name not in roles]
    for title, role, cells in zip(header, roles, below, strict=True):
        if role:
            continue
        hint = did_you_mean(title, unused)
        if meant := next((name for name in _CORE if name in hint), None):
            raise _say_which(f"{quoted(title)} is not a known column.{hint}", title, [meant])
        if _holds_sums(title, cells):
            sums = [name for name in ("price", *SUMS, "balance", "quantity") if name in unused]
            cause = f"the column {quoted(title)} holds sums, which would go unread."
            raise _say_which(cause, title, sums)
        if cells:
            yield f"The column {quoted(title)} was not read.{hint}"


def lacking(
    number: int, header: Sequence[str], roles: Sequence[str], below: Below, missing: list[str]
) -> BadValue:
    """The refusal for a missing column. The cells below suggest which one it is."""
    unsure = ("", "description", "category", "direction")
    free = {title: below[place] for place, title in enumerate(header) if roles[place] in unsure}

    def likely(name: str) -> str | None:
        title = next((title for title, cells in free.items() if _holds(name, cells)), None)
        free.pop(title or "", None)
        return title

    guesses = {name: likely(name) for name in missing}
    if guesses.get("action") and "ship" not in roles:
        guesses |= {"ship": likely("ship"), "action": guesses.pop("action")}
    elif "action" in missing and not guesses["action"] and (sums := likely("amount")):
        del guesses["action"]
        guesses["amount"] = sums
    options = (Option("column", f"{title or 'HEADING'}={name}") for name, title in guesses.items())
    return BadValue(
        f"the header in row {number} has no {' or '.join(missing)} column. It has"
        f" {_listed(header)}. A log needs a date and an action, and an account sheet needs a date"
        " and its sums, as amount or as money in and money out.",
        "Say which is which, perhaps with",
        *(step for option in options for step in (" ", option)),
        ". Map any others in the same way." if free else ".",
        missing=missing,
    )


def _say_which(cause: str, title: str, roles: Sequence[str]) -> BadValue:
    first, *others = [*roles, UNREAD]
    return BadValue(
        cause,
        "Say what it is, with ",
        Option("column", f"{title}={first}"),
        *(step for role in others for step in (" or ", Option("column", f"{title}={role}"))),
        ".",
    )


def _all_directions(cells: Iterable[str]) -> bool:
    return all(label_key(cell) in DIRECTIONS for cell in cells)


def _holds_sums(title: str, cells: Sequence[str]) -> bool:
    """Any column of numbers might, unless it counts the rows or its heading says otherwise."""
    filled = [cell for cell in cells if not is_dash(cell)]
    if _NO_MONEY.fullmatch(_key(title)) or 2 * sum(map(looks_like_a_sum, filled)) <= len(filled):
        return False
    return not any(filled == [str(n + start) for n in range(len(filled))] for start in (0, 1))


def _holds(column: str, cells: Sequence[str]) -> bool:
    if column == "date":
        return any(looks_dated(cell) and not looks_like_a_sum(cell) for cell in cells)
    if column == "action":
        return 2 * sum(snake(cell) in CALLED for cell in cells) >= len(cells) > 0
    if column == "amount":
        return _holds_sums("sums", cells)
    return any(cell[0].isalpha() for cell in cells)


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
    return snake(re.sub(r"[^\w\s-]", "", split_heading(title)[0]))


def _same(theirs: str, title: str) -> bool:
    return label_key(theirs) == label_key(title) or snake(theirs) == _key(title)


def _listed(header: Sequence[str]) -> str:
    return ", ".join(quoted(title) for title in header[:30] if title)
