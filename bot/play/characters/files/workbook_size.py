"""Measuring a workbook's tabs from their XML, before any grid is built.

A few bytes can place a cell a million rows down, or repeat one a billion times, and the library
that reads workbooks makes room for every cell in between.
"""

import re
from collections import Counter
from collections.abc import Iterable
from xml.parsers import expat

from bot.play.characters.files.limits import MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS
from rules.errors import Refusal

_ADDRESS = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_ODS_CELLS = ("table-cell", "covered-table-cell")
_MAX_DEPTH = 100

Attributes = dict[str, str]


def too_large_unpacked() -> Refusal:
    """Return the refusal for a workbook that is small only while it is packed."""
    return Refusal(
        f"A workbook can be at most {MAX_UNPACKED_BYTES // 1024**2} MiB when unpacked. "
        "Save the characters' tab as CSV."
    )


class WorkbookSize:
    """A count of the cells and text that a workbook would fill.

    It refuses the workbook as soon as either count passes its limit.
    """

    def __init__(self) -> None:
        self.has_unworked_formula = False
        """Whether some formula was saved without its result."""
        self._open: list[str] = []
        self._cells_in_earlier_tabs = 0
        self._height = self._width = 0
        self._row = self._column = 0
        self._row_copies = self._cell_copies = 1
        self._text_length = 0
        self._awaits_result = False
        self._cell_type = ""
        self._value = ""
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[int] = Counter()

    def measure(self, parts: Iterable[bytes]) -> None:
        """Count the cells and text in a workbook's XML parts, and refuse if there is too much.

        Raise `ValueError` or `ExpatError` if a part is broken.
        """
        for part in parts:
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartDoctypeDeclHandler = _reject_doctype
            parser.StartElementHandler = self._start
            parser.EndElementHandler = self._end
            parser.CharacterDataHandler = self._text
            parser.Parse(part, True)
            self._end_tab()
        # An xlsx file stores each text once, however many cells show it.
        for index, length in enumerate(self._shared_lengths):
            self._add_text(length * self._shared_uses[index])

    def _start(self, name: str, attributes: Attributes) -> None:
        tag = name.rpartition(":")[2]
        self._open.append(tag)
        if len(self._open) > _MAX_DEPTH:
            raise ValueError("nested too deeply")
        if name.startswith(("table:", "text:")):
            self._start_in_ods(tag, attributes)
        else:
            self._start_in_xlsx(tag, attributes)

    def _start_in_xlsx(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._column += 1
            self._cell_type = attributes.get("t", "")
            if "r" in attributes:
                self._row, self._column = _parse_address(attributes["r"])
        elif tag in ("v", "is"):
            self._value = ""
            self._fill()
        elif tag == "f":
            self._awaits_result = self._cell_type != "str"
        elif tag == "row":
            self._row = _count(attributes, "r", self._row + 1)
            self._column = 0
        elif tag == "si":
            self._shared_lengths.append(0)
        elif tag == "sst":
            _check_cells(_count(attributes, "uniqueCount", 0))

    def _start_in_ods(self, tag: str, attributes: Attributes) -> None:
        if tag in _ODS_CELLS:
            columns = _count(attributes, "table:number-columns-repeated")
            self._column += columns
            self._cell_copies = columns * self._row_copies
            if any("value" in name or "formula" in name for name in attributes):
                self._fill()
                self._add_text(len(attributes.get("office:string-value", "")) * self._cell_copies)
                self._add_text(len(attributes.get("table:formula", "")) * self._cell_copies)
        elif tag == "table-row":
            self._row_copies = _count(attributes, "table:number-rows-repeated")
            self._row += self._row_copies
            self._column = 0
        elif tag == "s":
            spaces = _count(attributes, "text:c")
            self._add_text(spaces * self._cell_copies)

    def _text(self, text: str) -> None:
        if self._open[-1] == "v":
            self._value += text
            self._awaits_result = False
        elif "si" in self._open:
            self._shared_lengths[-1] += len(text)
        elif "p" in self._open:
            self._add_text(len(text) * self._cell_copies)

    def _end(self, name: str) -> None:
        tag = self._open.pop()
        if tag == "v" and self._cell_type == "s" and self._value:
            self._shared_uses[int(self._value)] += 1
        elif tag == "c" and self._awaits_result:
            self.has_unworked_formula = True
        elif name == "table:table" and "table" not in self._open:
            self._end_tab()

    def _fill(self) -> None:
        """Count the current cell as filled, and grow the tab's measured size to include it."""
        self._height = max(self._height, self._row, 1)
        self._width = max(self._width, self._column, 1)
        _check_cells(self._cells_in_earlier_tabs + self._height * self._width)

    def _add_text(self, length: int) -> None:
        self._text_length += length
        if self._text_length > MAX_UNPACKED_BYTES:
            raise too_large_unpacked()

    def _end_tab(self) -> None:
        self._cells_in_earlier_tabs += self._height * self._width
        self._height = self._width = 0
        self._row = self._column = 0
        self._row_copies = self._cell_copies = 1
        self._awaits_result = False


def _check_cells(count: int) -> None:
    if count > MAX_WORKBOOK_CELLS:
        raise Refusal(
            f"A workbook's tabs can span at most {MAX_WORKBOOK_CELLS:,} cells. "
            "Delete any far-off cell, or save the characters' tab as CSV."
        )


def _parse_address(address: str) -> tuple[int, int]:
    """Return the row and column of an address such as `AB12`."""
    match = _ADDRESS.fullmatch(address)
    if match is None:
        raise ValueError("not a cell's address")
    column = 0
    for letter in match[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column


def _count(attributes: Attributes, name: str, default: int = 1) -> int:
    count = int(attributes.get(name, default))
    if count < 0:
        raise ValueError("a negative count")
    return count


def _reject_doctype(*_: object) -> None:
    """Raise `ValueError` for an XML document type declaration.

    No spreadsheet writes one, and its entities could multiply the text.
    """
    raise ValueError("a document type")
