"""Advantage and disadvantage: rolling one die twice, and keeping the better or the worse."""

import re

from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression.tree import DiceGroup, Selection


def is_already_in(groups: list[DiceGroup], word: str) -> bool:
    """Say whether the dice do what `adv` or `dis` asks, as in `2d20kl1 with disadvantage`."""
    for group in _candidates(groups):
        if group.selection is None or group.selection.favours_high != _keeps_high(word):
            return False
    return True


def double_the_die(groups: list[DiceGroup], word: str) -> dict[DiceGroup, DiceGroup]:
    """Map the die that `adv` or `dis` applies to onto two such dice, of which one is kept.

    That die is the roll's one d20, or else its only die. Refuse if there is no such plain die.
    """
    candidates = _candidates(groups)
    die = candidates[0]
    if len(candidates) > 1 or die.count > 1 or die.explodes or die.selection:
        raise Refusal(
            f"I can't tell which die “{word}” is for: it needs one plain d20, or a single die. "
            "Say which dice to keep instead.",
            "1d20+5 adv, 2d20kh1 or 3d6kl2",
        )
    selection = Selection(keeps=True, highest=_keeps_high(word), count=1)
    return {die: replace(die, name=f"2d{die.sides}", count=2, selection=selection)}


def notes_on_leading_sign(formula: str) -> tuple[str, ...]:
    """Explain a sign before a d20, which some players know as advantage or disadvantage."""
    if re.match(r"\+1?d20\b", formula):
        return ("A + before a die only adds it. For advantage, write 1d20 adv.",)
    if re.match(r"-1?d20\b", formula):
        return ("A − before a die subtracts it. For disadvantage, write 1d20 dis.",)
    return ()


def _candidates(groups: list[DiceGroup]) -> list[DiceGroup]:
    twenties = [group for group in groups if group.sides == 20]
    return twenties or groups


def _keeps_high(word: str) -> bool:
    return "dis" not in word
