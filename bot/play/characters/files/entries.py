"""One character's cells, whatever kind of file they came from, and making a sheet of them."""

import collections
import re
from typing import NamedTuple

from bot.play.characters.files.headings import (
    heading_key,
    holds_a_list,
    holds_values,
    is_aside,
    is_skill,
    saved_roll_in,
)
from bot.play.characters.files.limits import MAX_CELL_LENGTH
from bot.play.characters.sheet_text import roll_left_out, with_rolls_given
from rules.base.counters import Counter, parse_counters
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.base.skills import SkillList
from rules.base.symbols import parse_symbols
from rules.errors import Refusal
from rules.games import NO_GAME, Games, game_called
from rules.reading.lines.matching import Known
from rules.reading.notes import Note
from rules.reading.saved_rolls import with_roll_saved
from rules.reading.sheet_values import RESERVED, ValueReader, parse_values, read_values
from rules.reading.shorthands import Reading, combined
from rules.text import MAX_NAME, listed, parse_name, quoted, tidy, within

YES = ("true", "yes", "y", "x", "1")
NO = ("false", "no", "n", "0", "")
SUMMARIES = ("total", "totals", "sum", "average")
DASHES = ("-", "–", "—", "−")

_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0{1,2}$")
_NAME_AND_BONUS = re.compile(r"[^\W\d]\W{0,3}[+−–-]\d")
_LONGEST_VALUE = 200

Cells = list[tuple[str, str]]


class Entry(NamedTuple):
    """One character's filled cells, as (heading, text) pairs, and where they are in the file."""

    where: str
    cells: Cells
    left_out: Note | None = None
    """A note on why the entry is not a character, as with a caption or the name of a party."""


class Imported(NamedTuple):
    """A character as a file gives them."""

    game: str
    name: str
    npc: bool
    sheet: Sheet
    counters: tuple[Counter, ...] | None
    """The counters that the file gives, or `None` to leave the character's counters as they are."""


def tidy_cell(heading: str, text: str) -> str:
    """Tidy a cell into one line, unless it is a stat block, whose lines separate its values."""
    if "\n" in text and holds_a_list(heading):
        return "\n".join(map(tidy, text.splitlines())).strip()
    return tidy(text)


def is_summary(entry: Entry) -> bool:
    """Say whether an entry is a spreadsheet's totals, and not a character.

    An entry that gives a game never is, so an exported character called "Total" is still read.
    """
    fields = {heading_key(heading): cell for heading, cell in entry.cells}
    return heading_key(fields.get("name", "")) in SUMMARIES and "game" not in fields


def read_entry(
    entry: Entry, game: str | None, npc: bool | None, games: Games
) -> tuple[Imported, list[Note]]:
    """Make a character of an entry and the command's options. Return notes on it too."""
    fields, others = _split_off_fields(entry.cells)
    if "name" not in fields:
        raise Refusal("There is no name.")
    name = parse_name(fields["name"])
    rules = _choose_game(fields.get("game"), game, games)
    if npc is None:
        npc = _read_npc(fields.get("npc", ""))

    value_cells = [(heading, cell) for heading, cell in others if not saved_roll_in(heading)]
    given = _read_cells(value_cells, rules.skills)
    notes = given.notes
    sheet = Sheet(values=given.values).with_trained(given.trained)
    for heading, cell in others:
        if roll_name := saved_roll_in(heading):
            try:
                sheet = with_roll_saved(Known(rules, sheet), roll_name, cell)
            except Refusal as refusal:
                notes.append(roll_left_out(roll_name, refusal))
    sheet, roll_notes = with_rolls_given(sheet, rules, given, written_out=sheet.saved_rolls)
    notes += roll_notes
    if "start" in fields:
        sheet = sheet.with_start(parse_symbols(fields["start"]))
    if sheet.start and not rules.has_symbols:
        raise Refusal(f"{rules.title} has no starting symbols.")
    counters = parse_counters(fields["counters"]) if "counters" in fields else None
    return Imported(rules.key, name, npc, sheet, counters), notes


def _split_off_fields(cells: Cells) -> tuple[dict[str, str], Cells]:
    """Separate the name, the game and the like from the cells that may hold values."""
    fields: dict[str, str] = {}
    others = []
    for heading, cell in cells:
        field = heading_key(heading)
        if field in fields:
            raise Refusal(f"There are two cells headed {quoted(heading)}.")
        if field in RESERVED:
            fields[field] = within(cell, MAX_CELL_LENGTH, f"The {field} cell")
        elif cell not in DASHES:
            others.append((heading, cell))
    return fields, others


def _choose_game(cell: str | None, option: str | None, games: Games) -> Game:
    if cell is None:
        first, *others = games.values()
        if option is None and others:
            raise Refusal(
                "The file does not say which game. Add the game option.", f"game: {first.title}"
            )
        return games.get(option or "", first)
    named = heading_key(cell)
    by_its_start = (one for one in games.values() if named.startswith(heading_key(one.title)))
    game = game_called(named, {**games, NO_GAME.key: NO_GAME}) or next(by_its_start, None)
    if game is None:
        raise Refusal(f"The game must be {listed(games, 'or')}, not {quoted(cell)}.")
    if option not in (None, game.key):
        raise Refusal(f"The file says {game.title}, but the game option says otherwise.")
    return game


def _read_npc(cell: str) -> bool:
    answer = heading_key(cell[:MAX_NAME])
    if answer not in (*YES, *NO):
        raise Refusal(f"The npc cell must be yes or no, not {quoted(cell)}.")
    return answer in YES


def _read_cells(cells: Cells, skills: SkillList) -> Reading:
    """Read cells that each hold one value, a shorthand, a stat block's line, or something else."""
    parts, cells = _split_off_shorthands(cells, skills)
    pairs: list[tuple[str, str | int]] = [pair for part in parts for pair in part.values.items()]
    notes = []
    first_given: dict[str, tuple[str, int]] = {}
    uses = collections.Counter(heading_key(heading) for heading, _ in cells)
    for heading, cell in cells:
        if not heading:
            notes.append(Note("Not saved: the cells that have no heading."))
            continue
        if len(heading) > MAX_NAME:
            notes.append(Note("I skipped {}: too long for a skill name.", quoted(heading)))
            continue
        block = _read_stat_block(heading, cell, skills)
        if block is not None:
            _check_agreement(first_given, heading, block.values)
            parts.append(block)
            pairs += block.values.items()
            if not holds_values(heading):
                notes.append(Note("I treated the entries under {} as skills.", quoted(heading)))
        elif uses[heading_key(heading)] > 1 and not is_skill(heading):
            notes.append(
                Note("I skipped {}: that heading appears more than once.", quoted(heading))
            )
        else:
            pairs.append((heading, _as_value(cell)))
    besides_values = [part._replace(values={}) for part in parts]
    return combined([*besides_values, Reading({}, notes), read_values(pairs, skills)])


def _split_off_shorthands(cells: Cells, skills: SkillList) -> tuple[list[Reading], Cells]:
    """Return readings of the shorthand cells, such as `Trained` and `Minion`, and the others."""
    parts = []
    others = []
    for heading, cell in cells:
        is_short = len(heading) <= MAX_NAME and len(cell) <= MAX_CELL_LENGTH
        part = ValueReader(skills).written_out(heading, cell) if is_short else None
        if part is None:
            others.append((heading, cell))
        else:
            parts.append(part)
    return parts, others


def _check_agreement(
    first_given: dict[str, tuple[str, int]], heading: str, values: dict[str, int]
) -> None:
    """Note which cell gives each value, and refuse one that an earlier cell gave otherwise."""
    for name, value in values.items():
        first_heading, first_value = first_given.setdefault(name, (heading, value))
        if value != first_value:
            raise Refusal(
                f"{name} appears under both {quoted(first_heading)} and {quoted(heading)}. Keep "
                "only the total. Any breakdown can go in parentheses after it.",
                "Stealth +6 (4 ranks, +2 Dex)",
            )


def _as_value(cell: str) -> str:
    """Return a cell's text without a final `.0`, or cut short if it is too long to be a value."""
    if len(cell) > _LONGEST_VALUE:
        return f"{cell[:_LONGEST_VALUE]}…"
    return _ZERO_DECIMALS.sub("", cell)


def _read_stat_block(heading: str, cell: str, skills: SkillList) -> Reading | None:
    """Read a cell such as `Climb +4, Swim +2`. Return `None` if it is something else."""
    has_words_and_numbers = re.search(r"\d", cell) and re.search(r"[^\W\d]{3}", cell)
    if is_skill(heading) or is_aside(heading):
        return None
    if not has_words_and_numbers:
        # It may still be `Trained: Climb` or `minion`.
        if not holds_values(heading) or len(cell) > MAX_CELL_LENGTH:
            return None
    elif holds_values(heading):
        within(cell, MAX_CELL_LENGTH, f"The cell under {quoted(heading)}")
        if skills.named_within(cell):
            try:
                return parse_values(cell, skills)
            except Refusal as refusal:
                reason = f"Under {quoted(heading)}: {refusal.reason}"
                raise Refusal(reason, refusal.example) from None
    elif not _looks_like_a_stat_block(cell, skills):
        return None
    try:
        block = parse_values(cell, skills)
    except Refusal:
        return None
    return None if block.is_empty else block


def _looks_like_a_stat_block(cell: str, skills: SkillList) -> bool:
    """Say whether a cell names a skill and has several signed bonuses, as a stat block does.

    The signs are needed because a speed such as `climb 30, swim 20` holds no skills.
    """
    if len(cell) > MAX_CELL_LENGTH:
        return False
    return len(_NAME_AND_BONUS.findall(cell)) > 1 and bool(skills.named_within(cell))
