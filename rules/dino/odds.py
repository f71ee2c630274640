"""The exact odds of a Dino-Pirates check: rolled, taken, and with more challenges."""

from fractions import Fraction

from rules.dino.challenges import CHALLENGE_COST
from rules.dino.check import DinoCheck
from rules.numbers import signed
from rules.result import Odds
from rules.text import counted

CHALLENGES_SHOWN = 4


def dino_odds(check: DinoCheck) -> Odds:
    difficulty, at_least = check.difficulty or 0, check.POOL.at_least
    needed = difficulty - check.added
    takes = {f"Take {taken}": Fraction(taken >= needed) for taken in (5, 10, 20)}
    raised = {
        f"{counted(n, 'challenge')} ({difficulty + n * CHALLENGE_COST})": needed
        + n * CHALLENGE_COST
        for n in range(1, CHALLENGES_SHOWN + 1)
    }
    sections = {
        "Success": {"Roll": at_least(needed), **takes},
        "Success on a roll, with challenges": {name: at_least(n) for name, n in raised.items()},
    }
    if check.mishap:
        rolls = {"Roll": needed, **raised}
        sections["Mishap"] = {
            **{name: 1 - at_least(n - check.mishap + 1) for name, n in rolls.items()},
            "Take 20": Fraction(1),
        }
    return Odds(
        title=f"d20 {signed(check.added)} against Difficulty {difficulty}",
        sections=sections,
        notes=("Taking 10 needs calm. Taking 20 takes 20 times as long.",),
    )
