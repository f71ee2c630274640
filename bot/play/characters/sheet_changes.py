"""Saying how a sheet differs from what it was."""

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.base.symbols import in_words
from rules.reading.notes import Note, in_full
from rules.text import quoted, signed

NEW = "This is a new character."
_ADDED = "Added {}."
_CHANGED = "Changed {}."
_REMOVED = "Removed {}."


def written(game: Game, name: str, value: int) -> str:
    """Write a value's number, with a sign only if it is added to a roll."""
    if game.skills.is_a_score(name):
        return f"{value} ({signed(game.skills.number_to_roll(name, value))})"
    return signed(value) if game.is_skill(name) and game.skills.are_signed else str(value)


def changes(game: Game, before: Sheet, after: Sheet) -> list[str]:
    """Describe what was added, changed or removed between two sheets, with the old values."""
    notes = [
        *_in_values(game, before, after),
        *_in_training(game, before, after),
        *_in_saved_rolls(before, after),
    ]
    for skill, attribute in before.stats.items():
        if skill not in after.stats:
            notes.append(Note(_REMOVED, f"{skill} ({attribute})"))
    if before.start != after.start:
        old, new = (in_words(one.start) if one.start else "none" for one in (before, after))
        notes.append(Note(_CHANGED, f"the starting symbols from {old} to {new}"))
    return in_full(notes)


def _in_values(game: Game, before: Sheet, after: Sheet) -> list[Note]:
    notes = []
    for name, value in after.values.items():
        old, new = before.value_of(name), written(game, name, value)
        if old is None:
            notes.append(Note(_ADDED, f"{name} {new}"))
        elif old != value:
            notes.append(Note(_CHANGED, f"{name} from {written(game, name, old)} to {new}"))
    for name, value in before.values.items():
        if after.value_of(name) is None:
            notes.append(Note(_REMOVED, f"{name} {written(game, name, value)}"))
    return notes


def _in_training(game: Game, before: Sheet, after: Sheet) -> list[Note]:
    """Name the training that came or went, and each trained skill whose worth has changed."""
    notes = []
    old_numbers = before.numbers(game.skills)
    worths = after.worked_out(game.skills)
    for skill in after.trained:
        if skill not in before.trained:
            notes.append(Note(_ADDED, f"training in {skill}"))
        elif skill in worths and skill in old_numbers:
            old, new = signed(old_numbers[skill]), signed(worths[skill].value)
            if old != new:
                notes.append(Note(_CHANGED, f"{skill} from {old} to {new}"))
    for skill in before.trained:
        if skill not in after.trained:
            notes.append(Note(_REMOVED, f"training in {skill}"))
    return notes


def _in_saved_rolls(before: Sheet, after: Sheet) -> list[Note]:
    notes = []
    for name, line in after.saved_rolls.items():
        old_name = before.saved_roll_called(name)
        if old_name is None:
            notes.append(Note(_ADDED, f"the saved roll {name}"))
        elif (old := before.saved_rolls[old_name]) != line:
            notes.append(Note(_CHANGED, f"{name} from {quoted(old)} to {quoted(line)}"))
    for name, line in before.saved_rolls.items():
        if after.saved_roll_called(name) is None:
            notes.append(Note(_REMOVED, f"the saved roll {name} ({quoted(line)})"))
    return notes
