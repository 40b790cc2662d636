"""What calamine does not tell of a sheet, from a pass over the file before it is loaded."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

Position = tuple[int, int]
"""Row and column, from 1."""
Attributes = dict[str, str]

# calamine holds a sheet as a full rectangle, at 32 bytes a cell.
_SMALL_AREA = 4_000_000
_MOST_AREA_PER_CELL = 25

# A format of nothing but zeros and fixed text, as ids and postal codes have: 0000, "A-"000.
_FORMAT_PART = re.compile(r'"([^"]*)"|\\(.)|([-() ])|(0)')
_SHOWN_ID = re.compile(r"[A-Za-z]*-?\d[\d-]*")

_CELL_NAME = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"')
# A formula, or a cell that is not written in the usual way.
_UNUSUAL = re.compile(rb'<(?:f[\s>/]|c(?! r="[A-Z]{1,3}\d{1,9}")[\s>]|\w++:c[\s>])')
_CHUNK_BYTES = 1 << 20


class SheetFacts:
    def __init__(self) -> None:
        self.formats: dict[Position, str] = {}
        """Of the numbers that are shown with zeros in front."""
        self.formulas: set[Position] = set()
        """Those that cannot have empty text as their result."""
        self.zero_is_no_result = False
        """XlsxWriter gives each formula the result 0, and asks that all be calculated."""
        self.errors: dict[Position, str] = {}
        self.n_cells = 0
        self.lowest = self.rightmost = (0, 0)

    @property
    def stray_cells(self) -> list[str]:
        """The outermost cells, if they span an area out of all proportion to the content."""
        area = self.lowest[0] * self.rightmost[1]
        if area <= max(_SMALL_AREA, _MOST_AREA_PER_CELL * self.n_cells):
            return []
        return [_name_of(*cell) for cell in sorted({self.lowest, self.rightmost})]

    def add(self, row: int, column: int) -> None:
        self.n_cells += 1
        if row >= self.lowest[0]:
            self.lowest = row, column
        if column > self.rightmost[1]:
            self.rightmost = row, column


def xlsx_facts(archive: ZipFile, title: str) -> SheetFacts:
    parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def elements(part: str) -> list[tuple[str, Attributes]]:
        found = []
        if part in parts:
            _parse(archive, parts[part], lambda *element: found.append(element))
        return [(_local(tag), {_local(k): v for k, v in pairs.items()}) for tag, pairs in found]

    book = elements("xl/workbook.xml")
    ids = [a.get("id") for _, a in book if a.get("name") == title]
    for _, link in elements("xl/_rels/workbook.xml.rels"):
        if link.get("Id", "") in ids:
            part = "xl/" + link["Target"].lower().removeprefix("/").removeprefix("xl/")
            sheet = _XlsxScanner(styles := _padded_styles(elements("xl/styles.xml")))
            sheet.zero_is_no_result = any(a.get("fullCalcOnLoad") in ("1", "true") for _, a in book)
            if styles or not _is_plain(archive, parts[part]):
                _parse(archive, parts[part], sheet.start)
            return sheet
    return SheetFacts()


def xls_facts(data: bytes) -> dict[str, SheetFacts]:
    """Of each sheet of an .xls file, all of which calamine loads at once."""
    import xlrd

    sheets: dict[str, SheetFacts] = {}
    # xlrd fails in many ways on what it does not know; calamine is to judge the file.
    with suppress(Exception):
        options = {"formatting_info": True, "ragged_rows": True}
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
        codes = [_padding(book.format_map[style.format_key].format_str) for style in book.xf_list]
        for sheet in book.sheets():
            facts = sheets[sheet.name] = SheetFacts()
            for row in range(sheet.nrows):
                for column, kind in enumerate(sheet.row_types(row)):
                    if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                        facts.add(row + 1, column + 1)
                        if code := codes[sheet.cell_xf_index(row, column)]:
                            facts.formats[row + 1, column + 1] = code
    return sheets


def ods_facts(archive: ZipFile) -> dict[str, SheetFacts]:
    """Of each sheet of an .ods file, all of which calamine loads at once."""
    book = _OdsScanner()
    if "content.xml" in archive.namelist():
        _parse(archive, "content.xml", book.start, book.text)
    return book.sheets


def padded(number: int, format: str) -> str:
    """`number` as one of the formats in a SheetFacts shows it."""
    parts = _FORMAT_PART.findall(format)
    n_zeros = sum(part[-1] == "0" for part in parts)
    digits = f"{number:0{n_zeros}}"
    n_first = len(digits) - n_zeros + 1  # the first zero stands for all that have none
    places = iter([digits[:n_first], *digits[n_first:]])
    return "".join(next(places) if zero else "".join(text) for *text, zero in parts)


class _XlsxScanner(SheetFacts):
    def __init__(self, padded_styles: dict[str, str]) -> None:
        super().__init__()
        self._padded_styles = padded_styles
        self._row = self._column = 0
        self._cell: Attributes = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        tag = _local(tag)
        if tag == "c":
            self._cell = attributes
            if name := attributes.get("r"):
                letters = name.rstrip("0123456789")
                self._row, self._column = int(name[len(letters) :]), _column_of(letters)
            else:
                self._column += 1
        elif tag in ("v", "is"):
            self.add(self._row, self._column)
            if format := self._padded_styles.get(self._cell.get("s", "0")):
                self.formats[self._row, self._column] = format
            if self.formulas and self._cell.get("t") in ("str", "s", "inlineStr"):
                self.formulas.discard((self._row, self._column))
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "f":
            self.formulas.add((self._row, self._column))
            self.add(self._row, self._column)
        elif tag == "extLst":  # rules for validation have formulas too
            self._row = self._column = 0


class _OdsScanner:
    def __init__(self) -> None:
        self.sheets: dict[str, SheetFacts] = {}
        self._sheet = SheetFacts()
        self._row = self._column = 0
        self._cell: Attributes = {}

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table:table":
            self._sheet = self.sheets[attributes.get("table:name", "")] = SheetFacts()
            self._row = 0
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cell = attributes
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in attributes):
                self._sheet.add(self._row, self._column)

    def text(self, text: str) -> None:
        if self._cell.get("calcext:value-type") == "error" and text.strip():
            self._sheet.errors[self._row, self._column] = text
        elif _SHOWN_ID.fullmatch(text := text.strip()) and text != self._cell.get(
            "office:value", text
        ):
            code = ("0" if shown.isdigit() else f"\\{shown}" for shown in text)
            self._sheet.formats[self._row, self._column] = "".join(code)


def _is_plain(archive: ZipFile, part: str) -> bool:
    """Whether a search of its bytes, far quicker than parsing, rules out formulas and strays."""
    columns: set[bytes] = set()
    n_rows = n_values = 0
    with archive.open(part) as file:
        rest = b""
        while chunk := file.read(_CHUNK_BYTES):
            xml, bracket, rest = (rest + chunk).rpartition(b">")
            if not bracket or _UNUSUAL.search(xml):
                return False
            cells = _CELL_NAME.findall(xml)
            columns.update(map(itemgetter(0), cells))
            n_rows = max([n_rows, *map(int, set(map(itemgetter(1), cells)))])
            n_values += xml.count(b"</c")
    n_columns = max((_column_of(letters.decode()) for letters in columns), default=0)
    return n_values > 0 and n_rows * n_columns <= max(_SMALL_AREA, _MOST_AREA_PER_CELL * n_values)


def _parse(
    archive: ZipFile, part: str, start: Callable[..., Any], text: Callable[[str], Any] | None = None
) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler, parser.buffer_text = start, text, True
    with archive.open(part) as file:
        while chunk := file.read(_CHUNK_BYTES):
            parser.Parse(chunk)


def _padded_styles(elements: list[tuple[str, Attributes]]) -> dict[str, str]:
    formats: dict[str | None, str] = {}
    styles, section = [], ""
    for tag, attributes in elements:
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            if code := _padding(attributes.get("formatCode", "")):
                formats[attributes.get("numFmtId")] = code
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(attributes.get("numFmtId"))
    return {str(index): formats[id] for index, id in enumerate(styles) if id in formats}


def _padding(code: str) -> str | None:
    """A number format, if it is only zeros and fixed text."""
    code = code.partition(";")[0].removesuffix("_ ")
    n_zeros = sum(part[-1] == "0" for part in _FORMAT_PART.findall(code))
    return code if n_zeros > 1 and not _FORMAT_PART.sub("", code) else None


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=1024)
def _column_of(letters: str) -> int:
    return _column_of(letters[:-1][:8]) * 26 + int(letters[-1], 36) - 9 if letters else 0


def _name_of(row: int, column: int) -> str:
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"
