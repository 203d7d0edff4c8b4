"""Read-only SQL."""

import re
from typing import Annotated

from typer import Argument, BadParameter, Option

from keelbook.cli.call import Call, command
from keelbook.cli.views.answer import show_answer
from keelbook.domain import limits
from keelbook.projections.tables.query import SECONDS


@command('query "SELECT ship, paid FROM fleet WHERE owner = :who" --param who=Tern')
def query(
    call: Call,
    sql: Annotated[str, Argument(help="One SELECT, in SQLite's dialect.")],
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A value for :NAME.")
    ] = None,
    max_rows: Annotated[int, Option(min=1, help="Refuse a longer answer.")] = limits.ROWS,
    max_seconds: Annotated[int, Option(min=1, help="Stop a slower query.")] = SECONDS,
) -> None:
    """Ask your own question in SQL. It can only read.

    Views: fleet, history, parts_aboard, part_changes, spending, cash, transfers, store, trace.

    "PRAGMA table_list" lists every table, and "PRAGMA table_info(fleet)" the columns of one.
    """
    values = dict(map(_named_value, param or ()))
    answer = call.book.query(sql, values or (), max_rows=max_rows, max_seconds=max_seconds)
    call.emit(answer, show_answer)


def _named_value(typed: str) -> tuple[str, int | str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise BadParameter("Write --param NAME=VALUE.")
    # To SQLite any text is greater than any number, so `price > :least` needs a real one.
    whole = re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value)
    return name.strip().removeprefix(":"), int(value) if whole else value
