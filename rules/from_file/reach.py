"""Finding the outcomes and specials of a game file that no roll can reach.

It tries rolls on each side of every threshold and limit. Between them, those get every outcome that
any roll can.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import product

from rules.from_file import judging
from rules.from_file.format import Mechanics, Special
from rules.from_file.judging import MAX_POOL, Fall, Terms
from rules.reading.numbers import MAX_NUMBER

SMALL_POOLS = range(11)


def can_apply(game: Mechanics, special: Special) -> bool:
    """Say whether the game's dice can fall in a way that passes a special's tests."""
    terms = Terms(special.number_at_most or 0, is_an_attack=True)
    falls = (fall for size in _sizes(game) for fall in judging.every_fall(game, size))
    return any(judging.fits(special, fall, terms) for fall in falls)


def outcomes_out_of_reach(game: Mechanics) -> list[int]:
    """Return the place of each outcome that no roll gets."""
    reached = set()
    specials_tried = set()
    attacks = {False, any(special.on for special in game.specials)}
    for (fall, number), is_an_attack in product(_falls_and_numbers(game), attacks):
        terms = Terms(number, 0, is_an_attack)
        if game.roll.difficulty != "target":
            reached.add(judging.outcome_of(game, fall, terms))
        elif (special := judging.special_for(game, fall, terms)) not in specials_tried:
            specials_tried.add(special)  # a target can give any margin, whatever the dice
            result = judging.result_of(game.roll, fall, number)
            against = (terms._replace(difficulty=result - margin) for margin in _margins(game))
            reached |= {judging.outcome_of(game, fall, one) for one in against}
    return [place for place in range(len(game.outcomes)) if place not in reached]


def _margins(game: Mechanics) -> set[int]:
    """Return each outcome's margin, and the margin that just misses it."""
    margins = {band.margin for band in game.outcomes if band.margin is not None}
    return margins | {margin - 1 for margin in margins}


def _limits(game: Mechanics) -> set[int]:
    """Return each `number_at_most`, and the number that is just too high for it."""
    limits = {one.number_at_most for one in game.specials if one.number_at_most is not None}
    return limits | {limit + 1 for limit in limits}


def _sizes(game: Mechanics) -> list[int]:
    """Return the sizes of pool to try. A game with no pool has one size, which means nothing."""
    if game.roll.number != "pool":
        return [0]
    return sorted({*SMALL_POOLS, MAX_POOL, *(one for one in _limits(game) if 0 < one < MAX_POOL)})


def _falls_and_numbers(game: Mechanics) -> Iterator[tuple[Fall, int]]:
    """Yield each fall of the dice, with each character's number that could change its outcome."""
    roll, limits = game.roll, _limits(game)
    for size in _sizes(game):
        for fall in judging.every_fall(game, size):
            if roll.number == "pool":
                numbers = {size}
            elif roll.number == "under":
                numbers = limits | _numbers_to_be_under(game, fall.natural)
            elif roll.difficulty:
                numbers = limits or {0}
            else:
                numbers = limits | {margin - fall.natural for margin in _margins(game)}
            yield from ((fall, number) for number in numbers)


def _numbers_to_be_under(game: Mechanics, natural: int) -> set[int]:
    """Return the numbers with which a roll under just meets, and just misses, each threshold."""
    numbers = {natural + margin for margin in _margins(game)}
    for share in (band.share for band in game.outcomes if band.share is not None):
        its_share = partial(game.roll.part_of, share=share)
        least = bisect_left(range(MAX_NUMBER), natural, key=its_share)
        numbers |= {least, least - 1}
    return numbers
