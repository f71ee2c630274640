"""A sheet as the text in the box of `/sheet edit`: writing it, and reading it back."""

import re
from contextlib import suppress

from bot.play.characters.sheet_changes import written
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.notes import Note
from rules.reading.pasted_sheets import read_paste
from rules.reading.saved_rolls import with_roll_saved
from rules.reading.sheet_values import no_values
from rules.text import quoted, tidy

_STAYS = "Kept the old {}."
_NAME_AND_LINE = re.compile(r"(?P<name>[^=]+?) ?= ?(?P<line>.+)")
# What follows the sign in `Climb = 4` is a number, and in a saved roll a word or some dice.
_START_OF_A_ROLL = re.compile(r"[^\W\d]|\d+[dD][\d%fF]")


def as_text(sheet: Sheet) -> str:
    """Write a line for each value, and then for each saved roll."""
    return "\n".join([*_value_lines(sheet), *_roll_lines(sheet)])


def _value_lines(sheet: Sheet) -> dict[str, str]:
    """Return the line that shows each value, with that value's name."""
    return {f"{name} {value:+}": name for name, value in sheet.values.items()}


def _roll_lines(sheet: Sheet) -> dict[str, tuple[str, str]]:
    return {f"{name} = {line}": (name, line) for name, line in sheet.saved_rolls.items()}


def edited(before: Sheet, game: Game, typed: str) -> tuple[Sheet, list[Note]]:
    """Return the sheet that the text describes, and notes on how it was read."""
    if not tidy(typed):
        raise Refusal("The box is empty. To remove a whole character, use /sheet delete.")
    shown_values, shown_rolls = _value_lines(before), _roll_lines(before)
    kept: dict[str, int] = {}
    rolls = []
    others = []
    for line in map(str.strip, typed.splitlines()):
        # A line that was left alone is not read again, so that no stored name changes by itself.
        if line in shown_values:
            kept[shown_values[line]] = before.values[shown_values[line]]
        elif roll := shown_rolls.get(line) or _roll_on(line, before):
            rolls.append(roll)
        else:
            others.append(line)

    pasted = "\n".join(others)
    paste = read_paste(pasted, game.skills)
    sheet = replace(before, values=kept, saved_rolls={}).with_values(paste.values)
    if not sheet.values and (tidy(pasted) or before.values):
        raise next(iter(paste.faults), no_values(pasted or typed))
    notes = paste.notes
    for name, value in before.values.items():
        is_given = sheet.value_of(name) is not None or game.skills.exactly(name) in paste.values
        if not is_given and paste.mentions(name, game.skills):
            sheet = sheet.with_values({name: value})
            notes.append(Note(_STAYS, f"{name} {written(game, name, value)}"))

    for name, line in rolls:
        try:
            sheet = with_roll_saved(sheet, game, name, line)
        except Refusal as refusal:
            notes.append(roll_left_out(name, refusal))
            if old_name := before.saved_roll_called(name):
                with suppress(Refusal):
                    sheet = with_roll_saved(sheet, game, old_name, before.saved_rolls[old_name])
    return sheet, notes


def _roll_on(text: str, sheet: Sheet) -> tuple[str, str] | None:
    """Return the name and the line in `axe = attack +1`, or `None` for any other text."""
    match = _NAME_AND_LINE.fullmatch(tidy(text))
    if match and (_START_OF_A_ROLL.match(match["line"]) or sheet.saved_roll_called(match["name"])):
        return match["name"], match["line"]
    return None


def roll_left_out(name: str, refusal: Refusal) -> Note:
    """Return the note for a saved roll that was refused."""
    return Note("Did not save {}.", f"{quoted(name)} ({refusal.reason.removesuffix('.')})")
