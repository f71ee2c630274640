"""What a check's left-over words could mean: the answers that a question about them offers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from rules.errors import Meaning, Refusal, Unsure
from rules.reading.lines import leftovers
from rules.reading.lines.leftovers import Leftover
from rules.reading.lines.rule_words import CHARACTER_WORDS, HELPING_WORDS, Finder, Known, keywords
from rules.reading.lines.vocabulary import Vocabulary
from rules.reading.numbers import NUMBER_WORDS
from rules.reading.words import ARTICLES, Kind, Line, Word
from rules.text import key, listed, quoted

_LACKS_A_SPACE = re.compile(r"(?<=[a-z]{3})(?=-?\d+$)|(?<=^[+-]\d)(?=[a-z]{3})")


@dataclass(frozen=True)
class CheckLeftovers:
    """The left-over words of a line whose options have all been read."""

    line: Line
    known: Known
    find: Finder
    vocabulary: Vocabulary
    options: Mapping[str, str]
    skill_words: Sequence[Word]

    @property
    def _has_stakes(self) -> bool:
        return not self.options.keys().isdisjoint(
            ("difficulty", self.known.game.dialect.STAKES_OPTION)
        )

    @property
    def _lacks_damage_dice(self) -> bool:
        fighting = self.known.game.fighting
        is_aimed = "target" in self.options and "damage" not in self.options
        return is_aimed and fighting is not None and fighting.DAMAGE_IS_DICE

    def as_purpose(self, leftover: Leftover) -> str:
        """Return the purpose that a leftover is, or else ask about it or refuse it."""
        first = leftover.words[0]
        if leftover.mark or first.kind is Kind.QUOTED or first.text in ARTICLES:
            return leftovers.as_purpose(self.line, leftover, self.vocabulary, self._readings)
        if measure := self.find.measure_at(self.line.words.index(first)):
            raise self._ask_about_measure(leftover, is_time=measure == "time")
        self._ask_if_it_ends_in_a_time(leftover)
        self._refuse_a_second_difficulty(leftover)
        self._refuse_labels_before_numbers(leftover)
        purpose = leftovers.as_purpose(self.line, leftover, self.vocabulary, self._readings)
        self._ask_if_among_symbols(leftover)
        return purpose

    def _ask_if_it_ends_in_a_time(self, leftover: Leftover) -> None:
        """Ask about `taking 10 minutes`, in a game whose checks have a time."""
        line, words = self.line, leftover.words
        ending = words[-2:]
        can_be_timed = "time" in keywords(self.known.game) and "time" not in self.options
        if can_be_timed and self.find.measure_at(line.words.index(ending[0])) == "time":
            time = line.span(ending)
            has_a_verb = len(words) > 2 and words[-3].text == "taking"
            taken = slice(-3 if has_a_verb else -2, len(words))
            timed = leftovers.rule_meaning(
                line, leftover, taken, f"It takes {time}", f"time: {time}"
            )
            meanings = [timed, leftovers.purpose_meaning(line, leftover)]
            raise Unsure(f"I can't place {quoted(time)}.", meanings, line.text)

    def _refuse_a_second_difficulty(self, leftover: Leftover) -> None:
        words = leftover.words
        is_a_number = words[0].kind is Kind.NUMBER and len(words) == 1
        is_named = self.find.stakes_at(self.line.words.index(words[0])) == len(words)
        if "difficulty" in self.options and (is_named or is_a_number):
            raise Refusal(
                f"I can't place {quoted(self.line.span(words))}. The difficulty is already "
                f"{quoted(self.options['difficulty'])}, and a bonus needs its + or -.",
                self.vocabulary.example,
            )

    def _refuse_labels_before_numbers(self, leftover: Leftover) -> None:
        """Refuse `moving -5 dark -1`, which would label the wrong numbers."""
        after = self.line.words[self.line.words.index(leftover.words[-1]) + 1 :]
        ends_in_numbers = len(after) > 2 and after[0].kind is after[-1].kind is Kind.SIGNED
        has_one_label = ends_in_numbers and all(word.kind is Kind.PLAIN for word in after[1:-1])
        if has_one_label and not any(
            self.find.rule_at(self.line.words.index(one)) for one in after
        ):
            typed = quoted(self.line.span(leftover.words))
            raise Refusal(f"I can't place {typed}. A label goes after its number.", "-5 moving")

    def _ask_if_among_symbols(self, leftover: Leftover) -> None:
        """Ask about one word that follows a list of symbols, as in `moon moon star`."""
        dialect, word = self.known.game.dialect, leftover.words[0]
        index = self.line.words.index(word)
        follows_one = index > 0 and dialect.names_stakes(self.line.words[index - 1].text)
        if len(leftover.words) == 1 and follows_one and "difficulty" not in self.options:
            known = f"The {dialect.STAKES_OPTION} are {listed(dialect.STAKES_WORDS)}."
            meanings = [leftovers.purpose_meaning(self.line, leftover)]
            raise Unsure(f"I can't place {quoted(word.text)}. {known}", meanings, self.line.text)

    def _ask_about_measure(self, leftover: Leftover, *, is_time: bool) -> Unsure:
        line, number = self.line, leftover.words[0].text
        measure = line.span(leftover.words[:2])
        meanings = [leftovers.purpose_meaning(line, leftover)]
        if is_time and "time" in keywords(self.known.game):
            label, rule = f"It takes {measure}", f"time: {measure}"
            meanings.insert(0, leftovers.rule_meaning(line, leftover, slice(0, 2), label, rule))
        if not self._has_stakes:
            label, rule = f"Against {number}", f"vs {number}"
            meanings.append(leftovers.rule_meaning(line, leftover, slice(0, 1), label, rule))
        return Unsure(f"I can't place {quoted(measure)}.", meanings, line.text)

    def _readings(self, leftover: Leftover, offset: int) -> list[Meaning]:
        """Return the ways in which one left-over word could be a rule of this check."""
        line, word = self.line, leftover.words[offset]
        index = line.words.index(word)

        def as_rule(label: str, rule: str, length: int = 1) -> list[Meaning]:
            taken = slice(offset, offset + length)
            return [leftovers.rule_meaning(line, leftover, taken, label, rule)]

        rule = self.find.rule_at(index)
        if rule and rule.option not in self.options:
            text = self.find.text(index, rule.length)
            return as_rule(f"{text.capitalize()}, as a rule", text, rule.length)
        if word.kind is Kind.DICE and word.text[0] not in "+-":
            alone = Meaning(f"Roll {word.text}", f"{line.span([word])} {line.respelt([word], '')}")
            damage = as_rule(f"Damage {word.text}", f"damage {word.text}")
            return [*damage, alone] if self._lacks_damage_dice else [alone]
        amount = leftover.words[offset + 1 : offset + 2]
        if word.text == "-b" and amount and amount[0].kind is Kind.NUMBER:
            return as_rule(f"A bonus of +{amount[0].text}", f"+{amount[0].text}", 2)
        spaced = _LACKS_A_SPACE.sub(" ", word.text)
        if word.kind is Kind.ODD and spaced != word.text:
            return as_rule(spaced, spaced)
        if stakes := self._stakes_meant(leftover, offset):
            return as_rule(f"Against {stakes}", f"vs {stakes}", self.find.stakes_at(index) or 1)
        if leftover.mark:
            return []
        return self.slips(word) or self._names(leftover, offset) or self._skills(leftover, offset)

    def _stakes_meant(self, leftover: Leftover, offset: int) -> str | None:
        """Return the stakes that a word could give, to a line that has none."""
        word = leftover.words[offset]
        index = self.line.words.index(word)
        if self._has_stakes:
            return None
        if length := self.find.stakes_at(index):
            return self.find.text(index, length)
        if word.kind is Kind.NUMBER and 0 < offset == len(leftover.words) - 1:
            before = leftover.words[offset - 1]
            is_its_value = before.kind is not Kind.PLAIN or self.vocabulary.advice(before.text)
            return None if is_its_value or self.known.is_a_saved_roll else word.text
        is_a_number = len(leftover.words) == 1 and word.text in NUMBER_WORDS
        return str(NUMBER_WORDS[word.text]) if is_a_number else None

    def slips(self, word: Word) -> list[Meaning]:
        """Return the word of the stakes that one is a typo away from, as `hadr` is."""
        if "difficulty" in self.options:
            return []
        return [
            Meaning(known.capitalize(), self.line.respelt([word], known))
            for known in self.known.game.dialect.STAKES_WORDS
            if word.text[:1] == known[0] and OSA.distance(word.text, known) == 1
        ]

    def _names(self, leftover: Leftover, offset: int) -> list[Meaning]:
        """Return whom `as Kale`, `help Kale` or `against the guard` could mean."""
        if offset > 0 or len(leftover.words) < 2:
            return []
        line, (keyword, name, *_) = self.line, leftover.words
        has_contests = self.known.game.dialect.OPPOSED_BY is not None
        if keyword.text == "against" and has_contests and not self._has_stakes:
            return [Meaning("A contest", line.respelt([keyword], "vs"))]
        if keyword.text not in (*CHARACTER_WORDS, *HELPING_WORDS) or name.text in ARTICLES:
            return []
        meanings = [
            Meaning(known, line.respelt([name], known))
            for known in self.known.characters
            if OSA.distance(key(known.split()[0]), key(name.text)) <= 1
        ]
        verb, option = (
            ("Roll for", "character:") if keyword.text in CHARACTER_WORDS else ("Help", "ally:")
        )
        label = f"{verb} {line.span(leftover.words[1:])}"
        return [*meanings, Meaning(label, line.respelt([keyword], option))]

    def _skills(self, leftover: Leftover, offset: int) -> list[Meaning]:
        """Return what a second skill could mean, as in `intimidate str` or `climb or swim`."""
        words, line, skills = leftover.words, self.line, self.known.game.skills
        second = skills.exactly(words[offset].text)
        joints = (*leftovers.JOINING_WORDS, "or", "/")
        stands_alone = offset == len(words) - 1 and all(one.text in joints for one in words[:-1])
        follows_the_skill = self.skill_words and self.skill_words[0].start < words[0].start
        if not (second and stands_alone and follows_the_skill):
            return []
        first = line.span(self.skill_words)
        skill, attribute = (first, second) if second in skills.attributes else (second, first)
        meant = second
        if skills.exactly(attribute) in skills.attributes:
            meant = f"{skills.exactly(skill) or skill} ({skills.exactly(attribute)})"
        return [Meaning(meant, line.respelt(words, "").replace(first, meant, 1))]
