"""Reading the characters from one tab of an xlsx or ods workbook."""

import io
import zipfile
import zlib
from collections.abc import Sequence
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from bot.play.characters.files import grids, limits
from bot.play.characters.files.entries import Entry
from bot.play.characters.files.headings import holds_values, is_skill
from bot.play.characters.files.workbook_size import WorkbookSize, too_large_unpacked
from rules.errors import Refusal
from rules.text import quoted, some_listed

ZIP_MARK = b"PK\x03\x04"
OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
TABS_NAMED = 10

_ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet"
# The library gives an error such as #REF! as an empty cell. As text, it is refused or reported.
_ERRORS_AS_TEXT = {
    b' t="e"': b' t="str"',
    b'string-value="" calcext:value-type="error"': b'string-value="#ERROR"',
}
_DAMAGE = (
    CalamineError,
    EOFError,
    ExpatError,
    LookupError,
    RuntimeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


def is_workbook(data: bytes) -> bool:
    """Say whether a file is a workbook, going by its first bytes and not its name."""
    return data.startswith((ZIP_MARK, OLD_EXCEL_MARK))


def read_workbook(data: bytes) -> tuple[list[Entry], list[str]]:
    """Return an entry for each character in a workbook, and notes on which tab was read."""
    if data.startswith(OLD_EXCEL_MARK):
        raise Refusal(
            "That is an old xls workbook, or it has a password. Save it as xlsx, ods or CSV."
        )
    size = WorkbookSize()
    try:
        parts = _unpack(data)
        size.measure(parts.values())
        with CalamineWorkbook.from_filelike(_repack(parts)) as workbook:
            names = workbook.sheet_names
            tab, grid, corner = _choose_tab(workbook)
    except Refusal:
        raise
    except _DAMAGE:
        raise Refusal(
            "That file is damaged, or is not an xlsx or ods workbook. "
            "In your spreadsheet, save it as CSV."
        ) from None
    notes = [_describe_tabs(tab, names)]
    if size.has_unworked_formula:
        notes.append(
            "Some formulas were saved without their results, so their cells count as empty. "
            "Open the workbook in a spreadsheet and save it again."
        )
    return grids.read_grid(grid, corner), notes


def _unpack(data: bytes) -> dict[str, bytes]:
    """Return a workbook's XML parts by name, if their declared sizes are within the limit."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > limits.MAX_WORKBOOK_PARTS:
            raise Refusal("That workbook has too many parts. Save the characters' tab as CSV.")
        if sum(member.file_size for member in members) > limits.MAX_UNPACKED_BYTES:
            raise too_large_unpacked()
        for member in members:
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("the file is compressed in a way I can't read")
            if member.file_size and member.filename.endswith((".xml", ".rels")):
                with archive.open(member) as packed:
                    parts[member.filename] = packed.read(member.file_size)
    return parts


def _repack(parts: dict[str, bytes]) -> io.BytesIO:
    """Make a workbook of only the measured parts, since a zip file can understate its sizes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        if "content.xml" in parts:
            archive.writestr("mimetype", _ODS_TYPE)
        for name, part in parts.items():
            for error, as_text in _ERRORS_AS_TEXT.items():
                part = part.replace(error, as_text)
            archive.writestr(name, part)
    file.seek(0)
    return file


def _choose_tab(workbook: CalamineWorkbook) -> tuple[str, grids.Grid, grids.Corner]:
    """Take the first visible tab with a header and skills, or else the first with a header."""
    with_a_header = []
    cells = 0
    for tab in workbook.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet or tab.visible != SheetVisibleEnum.Visible:
            continue
        rows = _read_tab(workbook, tab.name)
        cells += sum(map(len, rows))
        if cells > limits.MAX_WORKBOOK_CELLS:
            raise ValueError("the workbook looks damaged")
        limits.check_grid(len(rows), max(map(len, rows), default=0))
        grid = [[_as_text(value) for value in row] for row in rows]
        corner = grids.find_corner(grid)
        if corner is None:
            continue
        headings = [*grid[corner.row], *(row[corner.column] for row in grid)]
        if any(is_skill(cell) or holds_values(cell) for cell in headings if cell):
            return tab.name, grid, corner
        with_a_header.append((tab.name, grid, corner))
    if not with_a_header:
        raise grids.no_header()
    return with_a_header[0]


def _read_tab(workbook: CalamineWorkbook, name: str) -> Sequence[Sequence[object]]:
    """Return a tab's values, or refuse it for a date, time or duration that is out of range."""
    tab = workbook.get_sheet_by_name(name)
    try:
        return tab.to_python(skip_empty_area=False)
    except BaseException as error:
        # Far below zero, the library panics. That is no `Exception`, and can't be imported.
        if isinstance(error, OverflowError) or type(error).__name__ == "PanicException":
            raise Refusal(
                f"A cell in the tab {quoted(name)} is formatted as a date, time or duration, "
                "but its number is too large for one. Format it as a number, or delete it."
            ) from None
        raise


def _as_text(value: object) -> str:
    """Write a cell as CSV would hold it. A workbook stores 4 as 4.0."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).strip()


def _describe_tabs(read: str, names: list[str]) -> str:
    others = [quoted(name) for name in names if name != read]
    if not others:
        return f"I imported the tab {quoted(read)}."
    return f"I imported the tab {quoted(read)} and skipped {some_listed(others, TABS_NAMED, 'or')}."
