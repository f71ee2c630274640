"""The exact odds of a Dino-Pirates check: rolled, taken, and with more challenges."""

from fractions import Fraction

from rules.dino.challenges import CHALLENGE_COST
from rules.dino.check import DinoCheck
from rules.numbers import signed
from rules.result import Odds
from rules.text import counted

CHALLENGES_SHOWN = 4


def dino_odds(check: DinoCheck) -> Odds:
    """Return the chances of rolling and of taking a number, and what each challenge costs."""
    difficulty = check.difficulty or 0
    at_least = check.throw.chance_of_at_least
    needed = difficulty - check.total_modifier

    success = {"Roll": at_least(needed)}
    for taken in (5, 10, 20):
        success[f"Take {taken}"] = Fraction(taken >= needed)
    notes = ["Taking 10 needs calm. Taking 20 takes 20 times as long."]
    if check.five_is_enough:
        success = {"Take 5": Fraction(1)} | success  # the first is what the check itself would do
        notes.insert(0, "Taking 5 is enough, so the check succeeds with no roll.")

    needed_with_challenges = {}
    for count in range(1, CHALLENGES_SHOWN + 1):
        cost = count * CHALLENGE_COST
        label = f"{counted(count, 'challenge')} ({difficulty + cost})"
        needed_with_challenges[label] = needed + cost

    challenged = {label: at_least(face) for label, face in needed_with_challenges.items()}
    sections = {"Success": success, "Success on a roll, with challenges": challenged}
    if check.mishap:
        mishaps = sections["Mishap"] = {}
        for label, face in {"Roll": needed, **needed_with_challenges}.items():
            mishaps[label] = 1 - at_least(face - check.mishap + 1)
        mishaps["Take 20"] = Fraction(1)
    return Odds(
        title=f"d20 {signed(check.total_modifier)} against Difficulty {difficulty}",
        sections=sections,
        notes=tuple(notes),
    )
