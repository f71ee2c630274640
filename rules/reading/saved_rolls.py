"""Saved rolls: lines of `/r` that a character keeps under names, such as `axe`."""

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Refusal
from rules.text import parse_name, quoted, tidy, within

MAX_SAVED_LINE = 200


def with_roll_saved(sheet: Sheet, game: Game, name: str, line: str) -> Sheet:
    """Return a sheet with a line saved under a name, or refuse either."""
    name, line = parse_name(name), within(tidy(line), MAX_SAVED_LINE, "A saved roll")
    if game.skills.exactly(name) or sheet.value_of(name) is not None:
        raise Refusal(f"{quoted(name)} is a skill, so a saved roll can't be called that.")
    return sheet.with_saved_roll(name, line)
