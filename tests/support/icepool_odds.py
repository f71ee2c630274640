"""Peril odds by icepool, an independent check on ours and the yardstick for their speed."""

from collections import Counter

import icepool

from rules.base.result import Outcome
from rules.base.symbols import Symbol

FACES = list(Symbol)
WYLD = FACES.index(Symbol.WYLD)


class Grader(icepool.MultisetEvaluator):
    def __init__(self, need, held):
        self.need, self.held = Counter(map(FACES.index, need)), Counter(map(FACES.index, held))

    def extra_outcomes(self, outcomes):
        return range(len(FACES))

    def next_state(self, state, order, outcome, count):
        matched, doubled = state or (0, 0)
        need, have = self.need[outcome], count + self.held[outcome]
        return matched + min(have, need), doubled + max(0, min(have - need, need))

    def final_outcome(self, state, *_):
        (matched, doubled), slots = state, self.need.total()
        if matched == slots:
            return "critical_success" if doubled >= slots / 2 else "success"
        return "critical_failure" if matched < slots / 2 else "failure"


def icepool_chances(need, held, dice, pool=0):
    if pool:
        grades = _exploded(dice, pool).map(
            lambda n, wylds: _graded(need, held, n, wylds), star=True
        )
    else:
        grades = Grader(need, held).evaluate(icepool.Die(range(len(FACES))).pool(dice))
    return {grade: grades.probability(grade.value) for grade in Outcome}


def _exploded(dice, pool):
    """The numbers of other faces and of Wylds, found by rolling one die at a time."""

    def roll_one(others, wylds):
        if others + wylds == dice + min(wylds, pool):
            return others, wylds
        return icepool.Die({(others + 1, wylds): 5, (others, wylds + 1): 1})

    return icepool.Die([(0, 0)]).map(roll_one, star=True, repeat=dice + pool)


def _graded(need, held, others, wylds):
    die = icepool.Die([face for face in range(len(FACES)) if face != WYLD])
    return Grader(need, [*held, *[Symbol.WYLD] * wylds]).evaluate(die.pool(others))
