"""A party check: everyone rolls as for a peril, and their symbols are pooled and graded as one."""

from collections.abc import Sequence
from fractions import Fraction

from rules.base.check import Source
from rules.base.symbols import Symbol
from rules.mello.chances import party_pass_chance, pass_chance
from rules.mello.peril import MAX_DICE, MAX_EXPLODE, Peril

SAMPLE_POOLS = (3, 6, 12)


def pass_chances(
    need: Sequence[Symbol], pool: Sequence[Symbol], to_come: Sequence[Peril]
) -> dict[int, Fraction]:
    """Return the chance to pass with this pool, by the number of dice that are still to come.

    If the dice of someone still to roll are not known, it gives a few sample numbers.
    """
    dice = _dice_to_come(to_come)
    burns_a_card = any(peril.burned for peril in to_come)
    if dice is None or not (dice or burns_a_card):
        return {size: pass_chance(need, pool, size) for size in SAMPLE_POOLS}
    all_held = list(pool)
    rollers = []
    for peril in to_come:
        held, to_roll, explode_pool = peril.before_the_roll()
        all_held += held
        rollers.append((max(0, min(to_roll, MAX_DICE + MAX_EXPLODE)), explode_pool))
    return {dice: party_pass_chance(need, all_held, rollers)}


def _dice_to_come(perils: Sequence[Peril]) -> int | None:
    dice = 0
    for peril in perils:
        if peril.modifier and peril.modifier.source is Source.UNKNOWN:
            return None
        dice += max(0, min(peril.dice, MAX_DICE) - len(peril.burned))
    return dice
