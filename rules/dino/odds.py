"""The exact odds of a Dino-Pirates check: rolled, taken, and with more challenges."""

from fractions import Fraction

from rules.base.result import Odds, SumResult, Tone
from rules.dino.check import DinoCheck
from rules.frozen import replace
from rules.text import counted, signed

CHALLENGES_SHOWN = 4


def dino_odds(check: DinoCheck) -> Odds:
    """Return the chances of rolling and of taking a number, and what each challenge costs."""
    rolls = {"Roll": _every_roll(check)}
    success = {"Roll": _share(rolls["Roll"], "succeeded")}
    sections = {"Success": success}
    chance_to = "to succeed"
    notes = []
    if check.is_skill_check:
        for taken in ("5", "10", "20"):
            success[f"Take {taken}"] = Fraction(replace(check, take=taken).judge(()).succeeded)
        if check.five_is_enough:
            sections["Success"] = {"Take 5": Fraction(1)} | success  # the first is what it would do
            chance_to = "to succeed, by taking 5"
            notes.append("Taking 5 is enough, so the check succeeds with no roll.")
        notes.append("Taking 10 needs calm. Taking 20 takes 20 times as long.")
        challenged = sections["Success on a roll, with challenges"] = {}
        for count in range(1, CHALLENGES_SHOWN + 1):
            harder = replace(check, other_challenges=count)
            label = f"{counted(count, 'challenge')} ({harder.total_difficulty})"
            rolls[label] = _every_roll(harder)
            challenged[label] = _share(rolls[label], "succeeded")
    if check.mishap:
        sections["Mishap"] = {label: _share(results, "mishap") for label, results in rolls.items()}
        if check.is_skill_check:
            sections["Mishap"]["Take 20"] = Fraction(1)
    title = f"d20 {signed(check.total_modifier)} against Difficulty {check.difficulty}"
    return Odds(
        title=title,
        sections=sections,
        chance_to=chance_to,
        tones={"Mishap": Tone.BAD},
        notes=tuple(notes),
    )


def _every_roll(check: DinoCheck) -> list[SumResult]:
    return [check.judge((face,)) for face in range(1, check.THROW.sides + 1)]


def _share(results: list[SumResult], what: str) -> Fraction:
    return Fraction(sum(getattr(result, what) for result in results), len(results))
