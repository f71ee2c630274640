"""A sheet as the text in the box of `/sheet edit`: writing it, and reading it back."""

import re
from collections.abc import Collection
from contextlib import suppress

from bot.play.characters.sheet_changes import written
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.base.unrolled import is_unrolled
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.lines.matching import Known
from rules.reading.notes import Note
from rules.reading.pasted_sheets import Paste, read_paste
from rules.reading.saved_rolls import with_roll_saved
from rules.reading.sheet_values import no_values
from rules.reading.shorthands import Reading
from rules.reading.stat_blocks import TRAINED
from rules.text import key, quoted, tidy

_STAYS = "Kept the old {}."
_ONLY_PRINTED_NUMBERS = re.compile(r"attack (?:mod \S+ )?damage \S+(?: vs \w+)?")
_NAME_AND_LINE = re.compile(r"(?P<name>[^=]+?) ?= ?(?P<line>.+)")
# What follows the sign in `Climb = 4` is a number, and in a saved roll holds a word or some dice.
_START_OF_A_ROLL = re.compile(r"[^\W\d]|\d+[dD][\d%fF]|[+-]?\d+ [^\W\d][^=]*$")


def as_text(sheet: Sheet, game: Game) -> str:
    """Write a line for each value, one for the trained skills, and one for each saved roll."""
    return "\n".join([*_value_lines(sheet, game), *_trained_lines(sheet), *_roll_lines(sheet)])


def _trained_lines(sheet: Sheet) -> list[str]:
    return [f"{TRAINED}: {', '.join(sheet.trained)}"] if sheet.trained else []


def _value_lines(sheet: Sheet, game: Game) -> dict[str, str]:
    """Map the line of text that shows each of a sheet's values to that value's name.

    Only a modifier has a sign: `Defense +5` would be read back as 15, and a score as a modifier.
    """
    lines = {}
    for name, value in sheet.values.items():
        is_signed = game.skills.are_signed and not (
            is_unrolled(name) or game.skills.is_a_score(name)
        )
        lines[f"{name} {value:+}" if is_signed else f"{name} {value}"] = name
    return lines


def _roll_lines(sheet: Sheet) -> dict[str, tuple[str, str]]:
    return {f"{name} = {line}": (name, line) for name, line in sheet.saved_rolls.items()}


def edited(before: Sheet, game: Game, typed: str) -> tuple[Sheet, list[Note]]:
    """Return the sheet that the text describes, and notes on how it was read."""
    if not tidy(typed):
        raise Refusal("The box is empty. To remove a whole character, use /sheet delete.")
    shown_values, shown_rolls = _value_lines(before, game), _roll_lines(before)
    kept: dict[str, int] = {}
    trained: tuple[str, ...] = ()
    rolls = []
    others = []
    for line in map(str.strip, typed.splitlines()):
        # A line that was left alone is not read again, so that no stored name changes by itself.
        if line in shown_values:
            kept[shown_values[line]] = before.values[shown_values[line]]
        elif line in _trained_lines(before):
            trained = before.trained
        elif roll := shown_rolls.get(line) or _roll_on(line, before):
            rolls.append(roll)
        else:
            others.append(line)

    pasted = "\n".join(others)
    paste = read_paste(pasted, game.skills, [*before.values, *game.other_numbers])
    given = paste.reading
    sheet = replace(before, values=kept, trained=trained, saved_rolls={})
    sheet = sheet.with_values(given.values).with_trained(given.trained)
    is_empty = given.is_empty and not (kept or trained)
    if is_empty and (tidy(pasted) or before.values or before.trained):
        raise next(iter(paste.faults), no_values(pasted or typed, given.notes))
    notes = given.notes
    for skill in _unread_training(before, sheet, paste, game):
        sheet = sheet.with_trained([skill])
        notes.append(Note(_STAYS, f"training in {skill}"))
    for name, value in before.values.items():
        is_given = sheet.value_of(name) is not None or game.skills.exactly(name) in given.values
        if not is_given and paste.mentions(name, game.skills):
            sheet = sheet.with_values({name: value})
            notes.append(Note(_STAYS, f"{name} {written(game, name, value)}"))

    for name, line in rolls:
        try:
            if before.saved_rolls.get(name) == line:
                sheet = sheet.with_saved_roll(name, line)
            else:
                sheet = with_roll_saved(Known(game, sheet), name, line)
        except Refusal as refusal:
            notes.append(roll_left_out(name, refusal))
            if old_name := before.saved_roll_called(name):
                with suppress(Refusal):
                    sheet = sheet.with_saved_roll(old_name, before.saved_rolls[old_name])
    rewritten = [name for name, line in rolls if before.saved_rolls.get(name) != line]
    sheet, roll_notes = with_rolls_given(sheet, game, given, written_out=rewritten)
    return sheet, notes + roll_notes


def _unread_training(before: Sheet, after: Sheet, paste: Paste, game: Game) -> list[str]:
    """Return the previously trained skills that a paste names only in text that can't be read."""
    given = (*after.trained, *paste.reading.values)
    return [one for one in before.trained if one not in given and paste.mentions(one, game.skills)]


def with_rolls_given(
    sheet: Sheet, game: Game, given: Reading, written_out: Collection[str] = ()
) -> tuple[Sheet, list[Note]]:
    """Return a sheet with the saved rolls in `given` added, and a note on what became of each.

    A roll is skipped if `written_out` names it, which means that it was also given in full. It is
    skipped too if the sheet has a roll of that name that says more than a printed stat block could.
    """
    notes = []
    for name, line in given.saved_rolls.items():
        if key(name) in map(key, written_out):
            notes.append(
                Note("Did not save {}.", f"{quoted(line)} (because {name} is already listed)")
            )
            continue
        old = sheet.saved_rolls.get(sheet.saved_roll_called(name) or "")
        if old and not _ONLY_PRINTED_NUMBERS.fullmatch(old):
            notes.append(Note("Did not save {}.", f"{quoted(line)} ({name} is {quoted(old)})"))
            continue
        try:
            sheet = with_roll_saved(Known(game, sheet), name, line)
        except Refusal as refusal:
            notes.append(roll_left_out(name, refusal))
        else:
            notes.append(Note("Saved as a roll: {}.", f"{name} = {line}"))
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
