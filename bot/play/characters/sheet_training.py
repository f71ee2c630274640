"""A sheet's trained skills: showing what they are worth, and taking them off."""

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.notes import Note, summed_up
from rules.text import listed, signed

_ASSUMED = "The sheet is missing a number that trained skills need, so I used {}."
_TYPED_WINS = (
    "For {}, I use the number you typed instead of working it out from training. Remove the "
    "number with /sheet unset to use training."
)


def described(game: Game, sheet: Sheet) -> list[str]:
    """Write each trained skill with its present worth, which may be a typed number."""
    worths = sheet.worked_out(game.skills)
    texts = []
    for skill in sorted(sheet.trained):
        if skill in worths:
            texts.append(f"{skill} {signed(worths[skill].value)}")
        elif typed := sheet.typed_number(skill, game.skills):
            texts.append(f"{skill} {signed(typed.value)} (typed)")
    return texts


def notes_on(game: Game, sheet: Sheet) -> list[str]:
    """Say what the trained skills assume, and which of them give way to a typed number."""
    worths = sheet.worked_out(game.skills)
    notes = [Note(_ASSUMED, number) for worth in worths.values() for number in worth.assumed]
    notes += [Note(_TYPED_WINS, skill) for skill in sheet.trained if skill not in worths]
    return summed_up(notes)


def without(game: Game, sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    """Return a sheet without its training in the typed skill, and a phrase for what was removed.

    If `typed` is empty, remove all of its training.
    """
    if not sheet.trained:
        raise Refusal("That sheet has no trained skills, so nothing was removed.")
    if not typed:
        return replace(sheet, trained=()), f"training in {listed(sheet.trained)}"
    skill = game.skills.find(typed, sheet.trained).name
    if skill not in sheet.trained:
        raise Refusal(f"That sheet is not trained in {skill}, so nothing was removed.")
    others = tuple(one for one in sheet.trained if one != skill)
    return replace(sheet, trained=others), f"training in {skill}"
