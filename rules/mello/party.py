"""A party check: everyone rolls as for a peril, and their symbols are pooled."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.check import Check, Source
from rules.errors import Refusal
from rules.game import PoolGrade, Pooling
from rules.mello.chances import party_pass_chance, pass_chance
from rules.mello.explosions import MAX_EXPLODE
from rules.mello.grades import tally
from rules.mello.peril import MAX_DICE, Peril
from rules.request import Box
from rules.result import Result
from rules.situation import Situation
from rules.symbols import Symbol

SAMPLE_POOLS = (3, 6, 12)


class PartyPooling(Pooling):
    """RPGmello's rule for pooling."""

    STAT_BOX = Box("stat", "Stat", "Fight, Body, Wits or Spirit")
    EXAMPLE = "/mello party symbols: moon sword sun"

    def with_stat(self, check: Check) -> Check:
        """Accept a number of dice in place of a stat."""
        if check.skill:
            return check
        if check.modifier is None:
            raise Refusal(
                "This party check leaves the stat to each roller, so name one.", "stat: Wits"
            )
        return replace(check, skill="Any stat")

    def grade(self, check: Check, rolled: Sequence[Result]) -> PoolGrade:
        """Grade all the symbols together, as if they were one peril's."""
        score = tally(check.needed_symbols, _pool(rolled))
        return PoolGrade(score.grade, str(score))

    def chances(
        self, check: Check, rolled: Sequence[Result], to_come: Sequence[tuple[Check, Situation]]
    ) -> dict[int, Fraction]:
        """Count the dice of those still to roll, or use sample pools if any has no number."""
        pool = _pool(rolled)
        perils = [
            one.in_situation(situation) for one, situation in to_come if isinstance(one, Peril)
        ]
        dice = _dice_to_come(perils)
        burns_a_card = any(peril.burned for peril in perils)
        if dice is None or not (dice or burns_a_card):
            return {size: pass_chance(check.needed_symbols, pool, size) for size in SAMPLE_POOLS}
        rollers = []
        for peril in perils:
            held, to_roll, explode_pool = peril.before_the_roll()
            pool += held
            rollers.append((max(0, min(to_roll, MAX_DICE + MAX_EXPLODE)), explode_pool))
        return {dice: party_pass_chance(check.needed_symbols, pool, rollers)}


def _pool(rolled: Sequence[Result]) -> list[Symbol]:
    return [symbol for result in rolled for symbol in result.symbols]


def _dice_to_come(perils: Sequence[Peril]) -> int | None:
    dice = 0
    for peril in perils:
        if peril.modifier and peril.modifier.source is Source.UNKNOWN:
            return None
        dice += max(0, min(peril.dice, MAX_DICE) - len(peril.burned))
    return dice
