"""The words that mean something in a line, each with what to say where it can't be read.

They come from the games themselves, and from the notation of dice.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rules.base.amendments import Rerolling
from rules.base.game import Game
from rules.reading.expression.grammar import HIGH, LOW
from rules.reading.expression.reading import EXAMPLES
from rules.reading.words import DIFFICULTY_WORDS

ADVANTAGE = ("adv", "advantage", "advantaged", "vorteil", "преимущество", "преимуществом")
DISADVANTAGE = (
    *("dis", "disad", "disadv", "disadvantage", "disadvantaged"),
    *("nachteil", "помеха", "помехой"),
)
PRIVACY = ("secret", "secretly", "private", "privately", "hidden", "whisper", "blind")
THE_GM = "gm"
"""Wherever it stands, even within a purpose, it may mean that a roll is to be private."""
_ARITHMETIC = {
    "add less negative subtract bonus penalty mod modifier": "Give a number its + or -.",
    "twice double doubled times repeat x": "Multiply with *, or repeat a roll with # in front.",
}
_DICE_RULES = {
    f"keep drop k h l {HIGH} {LOW}".replace("|", " "): "Keep dice as in 4d6kh3 or 4d6 drop lowest.",
    "reroll rerolling ones r ro rr ir": "Reroll as in 2d6r1, or only once as in 2d6ro<3.",
    "explode explodes exploding e ie !": "Dice explode if one ! touches them, as in 1d10!.",
    "half halved divide divided by rounded": "Divide with /, which rounds down.",
    "min minimum max maximum": "Give dice a least face as in 1d20mi10.",
    ">= > ≥": "Give a total to meet as in 2d6 vs 9, or count successes as in 6d10t8.",
    "successes hits t": "Count successes as in 6d10t8.",
    " ".join(DIFFICULTY_WORDS): "Give the number to meet as in 1d20+5 vs 15.",
}


@dataclass(frozen=True)
class Vocabulary:
    """What to say of each word that means something."""

    weighty: dict[str, str]
    """These are never passed over."""
    light: dict[str, str]
    """These are ordinary words too, so they count only last, or before a number or another."""
    on_dice: str
    """What to say of dice among the words."""
    example: str

    def advice(self, word: str) -> str | None:
        """Return what to say of a word, if it means something."""
        return self.weighty.get(word) or self.light.get(word)


def of_checks(game: Game, games: Collection[Game]) -> Vocabulary:
    """Return the words that mean something in a check of one game."""
    not_here = f"{game.title} has no such rule."
    light = _each_word(_ARITHMETIC)
    for other in games:
        light |= dict.fromkeys([*other.dialect.WORDS, *dict(_outside_a_line(other))], not_here)
        if other.dialect.STAKES_OPTION == "difficulty":
            light |= dict.fromkeys(other.dialect.STAKES_WORDS, "Give the number to meet in digits.")
    vague = ("medium", "moderate", "normal", "difficult")
    light |= dict.fromkeys((*DIFFICULTY_WORDS, *vague), "Give one number to meet.")
    light |= dict.fromkeys(("twice", "double", "times"), "A line makes one check.")

    weighty = dict(_outside_a_line(game))
    weighty |= {word: f"It is written as: {how}." for word, how in game.dialect.WORDS.items()}
    for words, name in ((ADVANTAGE, "advantage"), (DISADVANTAGE, "disadvantage")):
        advice = f"{game.title} has no {name}. If the GM gives a number for it, add its + or -."
        weighty |= dict.fromkeys(words, advice)
    seen = f"Everyone sees a check. A GM can call for it blind, or use /{game.key} hidden."
    weighty |= dict.fromkeys((*PRIVACY, THE_GM), seen)
    light |= dict.fromkeys(("help", "aid"), "Name whom you help. For the manual, use /help.")
    rerolls = [one.LABEL for one in game.amendments if isinstance(one, Rerolling)]
    weighty["reroll"] = f"Roll first, and then press {' or '.join([*rerolls, 'Try again'])}."
    on_dice = "A check has its own dice, and its bonus is a whole number."
    return Vocabulary(weighty, light, on_dice, f"/r {game.dialect.EXAMPLE}")


def of_dice(games: Collection[Game]) -> Vocabulary:
    """Return the words that mean something after dice."""
    only_in_a_check = "That counts only in a check, such as /r climb 10."
    weighty = dict.fromkeys((*ADVANTAGE, *DISADVANTAGE), "Write adv or dis after the dice.")
    unseen = "To keep a roll to yourself, end it with private."
    weighty |= dict.fromkeys((*PRIVACY, THE_GM), unseen)
    light = {"take": only_in_a_check}
    for game in games:
        light |= dict.fromkeys(dict(_outside_a_line(game)), only_in_a_check)
    light |= _each_word(_ARITHMETIC | _DICE_RULES)
    return Vocabulary(weighty, light, "Put + between dice, or ; between rolls.", EXAMPLES)


def _outside_a_line(game: Game) -> Iterator[tuple[str, str]]:
    """Yield a game's conditions and rerolls, which have a command or a button of their own."""
    for condition in game.conditions:
        advice = f"/effect add name: {condition.name} counts it in every roll that it is on."
        yield condition.name.lower(), advice
    for amendment in game.amendments:
        if isinstance(amendment, Rerolling):
            yield amendment.LABEL.lower(), f"Roll first, and then press {amendment.LABEL}."


def _each_word(advice_by_words: dict[str, str]) -> dict[str, str]:
    return {word: advice for words, advice in advice_by_words.items() for word in words.split()}
