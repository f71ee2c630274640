"""Keeping users' text as text in a spreadsheet's cells."""

import re

# A spreadsheet runs a cell that starts with one of these.
_SIGNS = "=+-@＝＋－＠"
# The apostrophe is here so that text which really starts with one comes back whole.
_RISKY = (*_SIGNS, "'")
# A reader that splits on semicolons or tabs does not heed quotes that open after a comma. It may
# start a cell at any of these places, and drop the spaces and quotation marks that it finds there.
_START_OF_A_FORMULA = re.compile(rf'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[{re.escape(_SIGNS)}])')
_ZERO_WIDTH_SPACE = "\u200b"


def as_cell(text: str) -> str:
    """Escape text so that a spreadsheet runs no part of it as a formula, whatever the delimiter.

    A formula at the start gets an apostrophe before it. A formula further in gets a zero-width
    space. `tidy` removes such spaces from all that is typed or imported, so they can't be mistaken
    for the user's own text, as an apostrophe there could.
    """
    if text.startswith(_RISKY):
        text = f"'{text}"
    return _START_OF_A_FORMULA.sub(_ZERO_WIDTH_SPACE, text)


def from_cell(cell: str) -> str:
    """Remove the apostrophe that `as_cell` added. The cell must have been through `tidy`."""
    if cell.startswith("'") and cell[1:].startswith(_RISKY):
        return cell[1:]
    return cell
