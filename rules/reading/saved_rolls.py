"""Saved rolls: lines of `/r` that a character keeps under names, such as `axe`."""

from functools import partial

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.errors import Refusal, accepts
from rules.frozen import replace
from rules.games import IN_PYTHON
from rules.reading.lines import dice
from rules.reading.lines.clauses import ATTACK, FILLER
from rules.reading.lines.matching import Known, keywords_of
from rules.reading.lines.reader import read, rolls_in
from rules.reading.words import Kind, Line
from rules.text import key, listed, parse_name, quoted, tidy, within

MAX_SAVED_LINE = 200


def with_roll_saved(known: Known, name: str, line: str) -> Sheet:
    """Return the known sheet with a line saved under a name, or refuse the name or the line."""
    game, sheet = known.game, known.sheet
    assert game
    name, line = parse_name(name), within(tidy(line), MAX_SAVED_LINE, "A saved roll")
    if game.skills.exactly(name) or sheet.value_of(name) is not None:
        raise Refusal(f"{quoted(name)} is a skill, so a saved roll can't be called that.")
    if not _is_free(name, game):
        raise Refusal(
            f"{quoted(name)} is a keyword in /r commands. Pick another name for the saved roll, "
            "such as axe."
        )
    others = {one: text for one, text in sheet.saved_rolls.items() if key(one) != key(name)}
    for roll in rolls_in(line):
        reading = read(roll, replace(known, sheet=replace(sheet, saved_rolls=others)))
        if reading.saved_as:
            raise Refusal(
                f"A saved roll can't include another saved roll ({quoted(reading.saved_as)}). "
                "Type that roll out in full."
            )
        if not reading.is_whole:
            unknown = [quoted(reading.line.span(run)) for run in reading.unknown] or [quoted(roll)]
            raise Refusal(f"I didn't understand {listed(unknown, 'or')}.")
    return sheet.with_saved_roll(name, line)


def _is_free(name: str, game: Game) -> bool:
    """Say whether a name could start a line without being read as anything else."""
    games = [game.key, *(name for one in IN_PYTHON for name in (one.key, one.title))]
    is_taken = key(name) in map(key, [*keywords_of(game), *FILLER, *games])
    rules = (Kind.SIGNED, Kind.SIGNED_DICE, Kind.DICE, Kind.QUOTED)
    has_a_rule = set(name) & set("=,;") or any(word.kind in rules for word in Line(name).words)
    return name[0].isalpha() and not (is_taken or has_a_rule or dice.starts_with_dice(name))


def saved_attacks(sheet: Sheet, game: Game) -> list[str]:
    """Return the names of a character's weapons: the saved rolls that are attacks."""
    known = Known(game, sheet).with_no_saved_rolls()
    is_an_attack = partial(accepts, lambda line: read(line, known).kind is ATTACK)
    return [name for name, line in sheet.saved_rolls.items() if is_an_attack(line)]
