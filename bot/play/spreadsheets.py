"""Keeping users' text as text in a spreadsheet's cells."""

# A spreadsheet runs a cell that starts with one of these. The apostrophe is here so that
# text which really starts with one comes back whole.
_RISKY = ("=", "+", "-", "@", "'", "＝", "＋", "－", "＠")


def as_cell(text: str) -> str:
    return f"'{text}" if text.startswith(_RISKY) else text


def from_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RISKY) else cell
