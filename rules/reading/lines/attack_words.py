"""The words of an attack's line, such as `attack ninja 1 damage 1d6+2`: whom, and how hard."""

import re
from collections.abc import Iterable

from rules.base.game import Game
from rules.errors import Meaning, Refusal, Unsure
from rules.reading.lines.rule_words import (
    BEFORE_A_SKILL,
    HELPING_WORDS,
    LEAST_LIKELY_DIFFICULTY,
    MOST_WORDS_IN_A_NAME,
    Finder,
    Known,
    Rule,
)
from rules.reading.near_names import Likeness, likeness, singulars, stem_of
from rules.reading.words import VERSUS, Kind, Line, Word
from rules.text import key, quoted

ATTACK_WORDS = ("attack", "attacks", "attacking", "atk", "att")
DAMAGE_WORDS = ("damage", "dmg")
BEFORE_A_TARGET = (*VERSUS, "against", "at", "on", "target", "the")
_OF_ANOTHER_ROLL = ("who", "versus")


def finder_for(line: Line, known: Known) -> Finder:
    """Return an `AttackFinder` if the line is an attack, and otherwise the usual one."""
    usual = Finder(line, known)
    if known.game.fighting is None or not any(word.text in ATTACK_WORDS for word in line.words):
        return usual
    for word in line.words:
        if word.is_named and word.text in _OF_ANOTHER_ROLL:
            return usual
    for index, word in enumerate(line.words):
        if word.text in ATTACK_WORDS and usual.own_skill_at(index) <= 1:
            return AttackFinder(line, known, index)
        if _rules_out_an_attack(usual, known.game, word, index):
            break
    return usual


def is_an_attack(text: str, game: Game) -> bool:
    """Say whether a line, such as a saved roll's, is an attack."""
    return isinstance(finder_for(Line(text), Known(game, ())), AttackFinder)


def _rules_out_an_attack(find: Finder, game: Game, word: Word, index: int) -> bool:
    """Say whether a word makes a later `attack` prose, as a skill does, or `for the`."""
    assert game.fighting
    if any(re.fullmatch(phrase.pattern, word.text) for phrase in game.fighting.PHRASES):
        return False
    if word.kind is Kind.MARK or word.text in ("the", *HELPING_WORDS):
        return True
    if word.kind is not Kind.PLAIN or word.text in BEFORE_A_SKILL or find.character_at(index):
        return False
    try:
        return bool(find.exact_skill_at(index) or (index == 0 and find.skill_at(0, 1)))
    except Refusal:  # it is short for several skills
        return True


class AttackFinder(Finder):
    """Finds an attack's own rules, and then those of any check."""

    def __init__(self, line: Line, known: Known, attack_at: int) -> None:
        """`attack_at` is the index of the word that makes it an attack."""
        super().__init__(line, known)
        assert known.game.fighting
        self._fighting = known.game.fighting
        self._phrases = (*self._fighting.PHRASES, *self._phrases)
        self._attack_at = attack_at
        self._spellings = _spellings_of(known.targets) | set(map(key, known.secret_targets))

    def _rule_at(self, start: int) -> Rule | None:
        if start >= len(self._words):
            return None
        own = self._attack_word_at(start) or self._damage_at(start) or self._someone_at(start)
        rule = own or super()._rule_at(start)
        if (
            rule
            and not rule.is_firm
            and any(rule.option == one.option for one in self._fighting.PHRASES)
        ):
            return rule._replace(is_firm=not self._is_in_a_purpose(start))
        return rule

    def _attack_word_at(self, start: int) -> Rule | None:
        """Find the word itself, with any such as `roll to` before it, and `roll` after it."""
        before = self._words[start : self._attack_at]
        if start > self._attack_at or any(word.text not in BEFORE_A_SKILL for word in before):
            return None
        after = self._words[self._attack_at + 1 :][:1]
        has_roll = any(word.text == "roll" for word in after)
        return Rule(len(before) + 1 + has_roll, "attack", "true")

    def _is_in_a_purpose(self, index: int) -> bool:
        """Say whether a word comes after a `for` or a mark, with no comma between."""
        for word in reversed(self._words[self._attack_at : index]):
            if word.is_closed:
                break
            if word.kind is Kind.MARK or word.text in ("for", "purpose"):
                return True
        return False

    # Whom

    def _someone_at(self, start: int) -> Rule | None:
        """Find the target, with any word such as `at` before it."""
        if self._is_in_a_purpose(start):
            return None
        first = start
        while first < len(self._words):
            if length := self._target_at(first):
                return Rule(first - start + length, "target", self.text(first, length))
            if self._words[first].text not in BEFORE_A_TARGET:
                break
            first += 1
        return None

    def _target_at(self, start: int) -> int:
        """Return how many words name a target, or nearly do.

        A number is a part of the name before it, even if nobody has it, when that is the name of
        several or the number is too low to be a likely defence. No secret name is found with one.
        """
        if self._words[start].text in BEFORE_A_TARGET and not self._exact_target_at(start):
            return 0
        length = max(self._exact_target_at(start), self.character_at(start))
        if not length and not super()._rule_at(start):
            length = self._longest(start, 3, self._is_nearly_a_target)
        number = self._number_after(start + length - 1) if length else None
        if number is None:
            return length
        name = key(self.text(start, length))
        is_one_of_several = any(name == key(stem_of(one) or "") for one in self._known.targets)
        if not is_one_of_several and number >= LEAST_LIKELY_DIFFICULTY:
            return length
        is_secret = name in self._spellings and name not in _spellings_of(self._known.targets)
        return 0 if is_secret else length + 1

    def _number_after(self, index: int) -> int | None:
        """Return the number that follows straight on from a word, unless it starts something."""
        word, *after = self._words[index : index + 2]
        if word.is_closed or not after or not after[0].text.isdecimal():
            return None
        if self._phrase_at(index + 1) or self._damage_at(index + 1):
            return None
        return int(after[0].text[:9])

    def _exact_target_at(self, start: int) -> int:
        return self._longest(start, MOST_WORDS_IN_A_NAME, self._is_a_target)

    def _is_a_target(self, text: str) -> bool:
        return not self._spellings.isdisjoint([key(text), *singulars(key(text))])

    def _is_nearly_a_target(self, text: str) -> bool:
        """Say whether a text is a slip for a target's name, word for word."""
        names = [*self._known.targets, *filter(None, map(stem_of, self._known.targets))]
        as_long = [name for name in names if len(name.split()) == len(text.split())]
        alike = [name for name in as_long if key(name)[:1] == key(text)[:1]]
        return any(likeness(text, name) < Likeness.UNKNOWN for name in alike)

    # How hard

    def _damage_at(self, start: int) -> Rule | None:
        """Find `damage 1d6+2`, `for 6 damage`, `no damage`, or dice alone."""
        word, *after = self._words[start : start + 3]
        if word.text in DAMAGE_WORDS and not word.is_closed and self._is_an_amount(start + 1):
            length = self._amount_at(start + 1)
            return Rule(1 + length, "damage", self.text(start + 1, length))
        if word.text == "for" and after and (damage := self._damage_at(start + 1)):
            return damage._replace(length=damage.length + 1)
        if word.text == "no" and after and after[0].text in DAMAGE_WORDS:
            return Rule(2, "damage", "0") if self._fighting.DAMAGE_IS_DICE else None
        if not self._is_an_amount(start):
            return None
        length = self._amount_at(start)
        last, following = self._words[start + length - 1], self._words[start + length :][:1]
        is_followed = following and following[0].text in DAMAGE_WORDS and not last.is_closed
        if is_followed and (following[0].is_closed or not self._is_an_amount(start + length + 1)):
            return Rule(length + 1, "damage", self.text(start, length))
        may_be_the_attacks_die = re.match(r"[+-]|1?d[12]0(?![0-9])", word.text)
        if word.kind is Kind.DICE and self._fighting.DAMAGE_IS_DICE and not may_be_the_attacks_die:
            return Rule(length, "damage", self.text(start, length))
        return None

    def _is_an_amount(self, index: int) -> bool:
        words = self._words[index : index + 1]
        return any(word.kind in (Kind.DICE, Kind.NUMBER, Kind.SIGNED) for word in words)

    def _amount_at(self, start: int) -> int:
        """Return how many words an amount has: `1d6 + 2` has two. Ask about `1d6 +2`."""
        end = start + 1
        while self._words[start].kind is Kind.DICE and end < len(self._words):
            last, word = self._words[end - 1], self._words[end]
            if last.is_closed or not self._is_an_amount(end) or word.text[0] not in "+-":
                break
            is_spaced_alike = word.start == last.end or " " in self._line.span([word])
            if word.kind is Kind.SIGNED and not is_spaced_alike:
                raise self._ask_what_it_adds_to(last, word)
            end += 1
        return end - start

    def _ask_what_it_adds_to(self, dice: Word, number: Word) -> Unsure:
        line, typed = self._line, self._line.span([dice])
        meanings = [
            Meaning("The damage", line.respelt([dice, number], f"{typed}{number.text}")),
            Meaning("The attack", line.respelt([dice, number], f"{typed}, {number.text}")),
        ]
        return Unsure(f"What does the {quoted(number.text)} add to?", meanings, line.text)


def _spellings_of(names: Iterable[str]) -> set[str]:
    """Return the key of each name, and of what several numbered copies are called together."""
    return {key(spelling) for name in names for spelling in (name, stem_of(name)) if spelling}
