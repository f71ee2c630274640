"""What a trained skill is worth: 3 + Level ÷ 2 + its attribute."""

from rules.base.skills import Worth

TRAINING_BONUS = 3
ASSUMED_LEVEL = 1


def trained_worth(level: int | None, attribute: str | None, modifier: int | None) -> Worth:
    """Work out a trained skill from a sheet's Level and attribute, either of which it may lack."""
    assumed = []
    level_name = "Level"
    if level is None:
        level = ASSUMED_LEVEL
        level_name = "assumed Level"
        assumed.append(f"Level {level}")
    from_level = level // 2
    # No name follows a sign, since a line of dice would look it up on the sheet again.
    working = f"{TRAINING_BONUS} {_term(from_level)} for {level_name} {level}"
    if modifier is not None:
        working += f" {_term(modifier)} {attribute}"
    elif attribute:
        assumed.append(f"{attribute} 0")
    value = TRAINING_BONUS + from_level + (modifier or 0)
    return Worth(value, working, tuple(assumed))


def _term(number: int) -> str:
    sign = "−" if number < 0 else "+"
    return f"{sign} {abs(number)}"
