"""A book as JSON Lines: a header, then one line an event. See docs/format.md."""

import io
import json
import re
from collections.abc import Iterable, Iterator

from keelbook.domain.errors import BadValue, Command, Option, Remedy
from keelbook.domain.values.documents import Document, canonical, parse_json
from keelbook.ledger import release
from keelbook.ledger.storage.chain import RECORD_BYTES, Record

UNEDITED = "Use a whole dump that has not been edited."
_SLACK = 10_000
"""The byte limit on the header, on a run of blank lines, and on a line's overhead."""
_FIELDS = {"number": int, "type": str, "hash": str, "content": dict}
# JSON allows these bare, but editors break lines at some and terminals obey others.
_AWKWARD = re.compile("[\x7f-\x9f\u2028\u2029]")


def dump_lines(records: Iterable[Record], book_format: int) -> Iterator[str]:
    yield f'{{"keelbook":"dump","format":{book_format}}}\n'
    for number, topic, state in records:
        line = f'{{"number":{number},"type":{json.dumps(topic)},{state[1:].decode()}\n'
        yield _AWKWARD.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


class DumpFile:
    """The records in a file, read as they are wanted. Their hashes are not checked here."""

    def __init__(self, file: io.BufferedReader, name: str) -> None:
        encoding = json.detect_encoding(file.peek(4)[:4])
        self._file = io.TextIOWrapper(file, encoding, _errors(encoding), newline="\n")
        self._name, self._line_number = name, 0
        self.remedy: Remedy = [UNEDITED]
        if not encoding.startswith("utf-8"):
            self.remedy = [
                f"It is in {encoding[:6].upper()}, as from PowerShell's >, which can change"
                " accented letters. Make it again with ",
                Command("dump", Option("output", "FILE")),
                ".",
            ]
        self._check_header(self._next_line(_SLACK))

    @property
    def place(self) -> str:
        return f"{self._name}, line {self._line_number},"

    def __iter__(self) -> Iterator[Record]:
        limit = RECORD_BYTES + _SLACK
        while line := self._next_line(limit):
            if len(line) > limit:
                size = f"{limit // 2**20} MB"
                raise BadValue(f"{self.place} is over {size}, which no event is.", *self.remedy)
            yield self._record(line)

    def _next_line(self, limit: int) -> bytes:
        blank = 0
        while line := self._file.readline(limit + 1):
            self._line_number += 1
            if line.strip():
                break
            if (blank := blank + len(line)) > _SLACK:
                raise BadValue(f"{self._name} is mostly blank lines.", "Take them out.")
        return line.encode(errors="surrogateescape")

    def _check_header(self, line: bytes) -> None:
        try:
            header = self._parsed(line)
        except BadValue:
            header = {}
        found = header.get("format")
        if header.get("keelbook") != "dump" or type(found) is not int or found < 1:
            raise BadValue(
                f"{self._name} is not a Keelbook dump or backup.", Command("dump"), " writes one."
            )
        if found > release.DUMP_FORMAT:
            raise BadValue(
                f"{self._name} is in format {found}, from a newer release.", "Upgrade Keelbook."
            )

    def _record(self, line: bytes) -> Record:
        fields = self._parsed(line)
        try:
            if {name: type(value) for name, value in fields.items()} == _FIELDS:
                topic, content = fields["type"].encode().decode(), canonical(fields["content"])
                return Record.claiming(fields["hash"], fields["number"], topic, content)
        except (TypeError, UnicodeError):
            pass  # The line holds a float or a lone surrogate, which no event does.
        raise BadValue(
            f"{self.place} is not an event with a number, type, hash and content.", *self.remedy
        )

    def _parsed(self, line: bytes) -> Document:
        try:
            return parse_json(line.decode().rstrip(), self.place)
        except UnicodeDecodeError:
            raise BadValue(
                f"{self.place} is not UTF-8.", "Save it again in that encoding."
            ) from None
        except BadValue as error:
            raise BadValue(error.cause, *self.remedy) from None


def _errors(encoding: str) -> str:
    """The decoder's error handler. Bad bytes pass, so that the error can name their line."""
    return "surrogateescape" if encoding.startswith("utf-8") else "replace"
