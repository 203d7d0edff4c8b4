"""Full-text search, by sqlite-utils.

The index is made in memory, from just what the reader may see. So no write has to keep it up, a
read-only book can be searched, and no secret has any bearing on what the players find.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import closing

_MARKS_IN_SUMS = re.compile(r"\bcr(?=[0-9])|(?<=[0-9]),(?=[0-9]{3})")


def matching(texts: Iterable[str], words: str) -> set[int]:
    """The places of the texts that have every one of the words, in any of its English forms."""
    from sqlite_utils import Database  # noqa: PLC0415

    # Each word is quoted, so that none is taken for the syntax of a query.
    query = _plain(words).replace('"', " ").strip()
    if not query:
        return set()
    with closing(Database(memory=True, execute_plugins=False)) as database:
        table = database.table("texts").create({"place": int, "text": str}, pk="place")
        table.insert_all([("place", "text"), *enumerate(map(_plain, texts))])
        table.enable_fts(["text"], tokenize="porter")
        return {row["place"] for row in table.search(query, columns=["place"], quote=True)}


def _plain(text: str) -> str:
    """Without case or accents, and with `Cr90,000` as `90000`."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    if not letters.isascii():
        letters = "".join(each for each in letters if not unicodedata.combining(each))
    return _MARKS_IN_SUMS.sub("", letters)
