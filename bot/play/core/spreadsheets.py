"""Keeping users' text as text in a spreadsheet's cells."""

# A spreadsheet runs a cell that starts with one of these. The apostrophe is here so that
# text which really starts with one comes back whole.
_RISKY = ("=", "+", "-", "@", "'", "＝", "＋", "－", "＠")


def as_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if text.startswith(_RISKY) else text


def from_cell(cell: str) -> str:
    """Take off the apostrophe that `as_cell` added."""
    if cell.startswith("'") and cell[1:].startswith(_RISKY):
        return cell[1:]
    return cell
