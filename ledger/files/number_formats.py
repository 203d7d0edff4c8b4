"""The unit that a cell's number format shows, as when a cell holds 24 and shows MCr24.

The library that reads workbooks gives values only, so the formats are read here.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

_PIECE = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|General|(.)', re.S)


class NumberFormat(NamedTuple):
    unit: str = ""
    divisor: float = 1
    """A format may show a number in thousands or millions, or as a percentage."""


PLAIN = NumberFormat()


def _of(literal: str, divisor: float) -> NumberFormat:
    if "%" in literal:
        return NumberFormat("%", divisor)
    return NumberFormat(" ".join(re.findall(r"[^\W\d_]+", literal)), divisor)


def from_code(code: str) -> NumberFormat:
    """From Excel's notation, such as `"MCr"0.0` or `0.0,,"M"`. The first section decides."""
    literal = digits = ""
    for quoted, escaped, currency, plain in _PIECE.findall(code):
        if plain == ";":
            break
        literal += quoted + escaped + currency + ("" if plain in "Ee" else plain)
        digits += plain
    commas = re.search(r"[0#?](,+)(?![,0#?])", digits)
    divisor = 1000 ** len(commas[1][:6]) if commas else 1
    return _of(literal, divisor / 100 if "%" in digits else divisor)


class Styles:
    """The styles of a workbook, gathered from its XML, tag by tag."""

    def __init__(self) -> None:
        self._formats = {"9": from_code("0%"), "10": from_code("0.00%")}
        self._uses: dict[str, str] = {}
        """The number format, or else the parent, of each cell style."""
        self._open: list[str] = []
        self._name, self._literal, self._divisor = "", "", 1.0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        match self._open[-2:]:
            case ["numFmts", "numFmt"]:
                self._formats[attributes["numFmtId"]] = from_code(attributes["formatCode"])
            case ["cellXfs", "xf"]:
                self._uses[f"s{len(self._uses)}"] = attributes.get("numFmtId", "")
            case [_, "style"]:
                parent = attributes.get("style:parent-style-name", "")
                used = attributes.get("style:data-style-name", parent)
                self._uses[attributes.get("style:name", "")] = used
            case [_, "number-style" | "currency-style" | "percentage-style"]:
                self._name, self._literal = attributes["style:name"], ""
                self._divisor = 0.01 if tag == "percentage-style" else 1
            case [_, "number"]:
                self._divisor *= float(attributes.get("number:display-factor", 1)) or 1
            case [_, "map"] if self._name:
                self._uses.setdefault(self._name, attributes["style:apply-style-name"])

    def text(self, text: str) -> None:
        if self._name:
            self._literal += text

    def end(self) -> None:
        if self._open.pop().endswith("-style") and self._name:
            self._formats[self._name] = _of(self._literal, self._divisor)
            self._name = ""

    def format_of(self, style: str) -> NumberFormat:
        seen = set()
        while style in self._uses and style not in seen:
            seen.add(style)
            style = self._uses[style]
        return self._formats.get(style, PLAIN)
