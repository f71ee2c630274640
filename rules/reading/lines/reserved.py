"""Words that may be meant as a rule, and so are never taken as a purpose without asking.

Many of them belong to no clause.
"""

from functools import lru_cache

from rules.base.amendments import Rerolling
from rules.base.game import Game
from rules.reading.lines.matching import keywords_of
from rules.reading.numbers import NUMBER_WORDS

DENIALS = (
    *("no", "non", "not", "never", "without"),
    *("cannot", "cant", "can't", "dont", "don't", "isn't"),
)
"""Words of denial. The clause after one of these is not applied."""
UNITS = (
    *("ft", "feet", "foot", "yd", "m", "km", "lb", "kg", "gp", "gold", "percent", "%", "people"),
    *("s", "sec", "min", "minute", "h", "hr", "hour", "day", "round", "men"),
)
"""Units of measure. A number before one, or before a plural, is a count and not part of a rule."""

WORDS_FOR_SECRECY = (
    *("secret", "secretly", "private", "privately", "hidden", "whisper", "gm"),
    *("blind", "blindly", "secret-difficulty"),
)

_IN_ANY_LINE = (
    "add plus minus less subtract negative bonus penalty mod modifier twice double doubled times "
    "half halved divide divided rounded min minimum max maximum crit critical reroll rerolling "
    "keep drop best worst highest lowest higher lower explode explodes exploding successes hits "
    "kh kl ro rr ie ea or instead dc dv ac difficulty medium moderate difficult opposed aided gm "
    "advantaged disadvantaged vorteil nachteil преимущество преимуществом помеха помехой fatigued"
)
_NAMED_DIFFICULTIES = ("easy", "average", "hard", "impossible")
_ADVICE = {
    "adv advantage dis disadv disadvantage": "This game has no advantage. Give a bonus instead.",
    " ".join(WORDS_FOR_SECRECY): (
        "Everyone sees a check and its difficulty, unless a GM uses /hidden or calls for it "
        "with the option visibility."
    ),
    "odds chance chances probability": "For the odds, use /odds.",
}


@lru_cache(maxsize=64)
def advice_for(game: Game) -> dict[str, str]:
    """Return what to say of each word that asks for something which a game's check can't do."""
    advice = {word: sentence for words, sentence in _ADVICE.items() for word in words.split()}
    if game.dialect.opposed_by is None:
        advice |= dict.fromkeys(("vs", "versus"), f"{game.title} has no contests.")
    for condition in game.conditions:
        advice[condition.name.lower()] = f"To count it, use /effect add name: {condition.name}."
    for amendment in game.amendments:
        if isinstance(amendment, Rerolling):
            words = ["reroll", *(amendment.LABEL.lower() + end for end in ("", "ed", "ing", "ion"))]
            advice |= dict.fromkeys(words, f"Roll first, and then press {amendment.LABEL}.")
    return advice | dict(game.dialect.advice)


@lru_cache(maxsize=64)
def words_of_rules(game: Game | None) -> frozenset[str]:
    """Return every word that may have been meant as a rule of a game."""
    words = {
        *keywords_of(game),
        *_NAMED_DIFFICULTIES,
        *_IN_ANY_LINE.split(),
        *DENIALS,
        *NUMBER_WORDS,
    }
    if game:
        words.update(advice_for(game))
    return frozenset(words - {"a", "is", "it", "use"})


def words_to_spell(game: Game | None) -> set[str]:
    """Return the words of a game's rules that a typo may have been meant as."""
    return {*keywords_of(game), *_NAMED_DIFFICULTIES} - {*NUMBER_WORDS, "for"}
