"""Placing each word of a line in one of a check's options. A word with no place is refused."""

import re
from collections.abc import Callable, Collection
from typing import Any

from rapidfuzz.distance import OSA

from rules.base.request import CheckRequest
from rules.base.skills import SkillList
from rules.errors import Refusal
from rules.reading.lines import skill_first, slips, words
from rules.reading.lines.dialect import Dialect
from rules.text import listed, quoted, within

MAX_LINE = 600
MOST_WORDS_IN_A_VALUE = 24

KEYWORDS = {
    **dict.fromkeys((*words.DIFFICULTY_KEYWORDS, "difficulty"), "difficulty"),
    **dict.fromkeys(("mod", "modifier"), "modifier"),
}
AFTER_A_SKILL = ("check", "roll", "test", "save", "peril")
BEFORE_A_PURPOSE = ("for", "purpose", "#", "!", "-")
OTHER_GAMES_RULES = ("adv", "advantage", "dis", "disadv", "disadvantage")
OTHER_OPTIONS = ("character", "who", "time", "kind", "free_action", "private", "visibility")
"""Options of the full commands that a line has no place for."""
_ORDINAL = re.compile(r"[0-9]+(?:st|nd|rd|th)")


def read_line(
    line: str, dialect: Dialect, skills: SkillList, own: Collection[str] = ()
) -> CheckRequest[Any]:
    """Return the request that a line makes. `own` holds the names on the roller's sheet."""
    return dialect.request(read_options(line, dialect, skills, own))


def read_options(
    line: str, dialect: Dialect, skills: SkillList, own: Collection[str] = ()
) -> dict[str, str]:
    """Return the text that a line gives to each option."""
    reader = _Reader(words.split(within(line, MAX_LINE, "A line")), dialect)
    reader.read_skill(skills, own)
    reader.read_the_rest()
    return reader.options


class _Reader:
    """Takes words off the front of a line, and puts them in options."""

    def __init__(self, line: list[str], dialect: Dialect) -> None:
        self.options: dict[str, str] = {}
        self._left = line
        self._last_taken = ""
        self._dialect = dialect
        self._keywords = {**KEYWORDS, **dialect.KEYWORDS}

    def read_skill(self, skills: SkillList, own: Collection[str]) -> None:
        """Take the skill, which comes first."""
        length = skill_first.length_of_own_skill(self._left, own)
        plain_words = self._left[: self._count_until(self._ends_a_skill)]
        if len(plain_words) > length:
            known = skill_first.length_of_skill(plain_words, skills, own)
            length = max(length, known) if length <= 1 else length
        if not length:
            raise Refusal("Start with a skill, or with dice.", f"/r {self._dialect.EXAMPLE}")
        self.options["skill"] = self._take(length)
        if self._left and words.bare(self._left[0]) in AFTER_A_SKILL:
            self._take(1)
        following = self._left[: self._count_until(self._ends_a_label)]
        if following and skills.exactly(" ".join(following)):
            advice = f"A check uses one skill, and this one's is {quoted(self.options['skill'])}."
            raise self._unplaced(" ".join(following), f"{advice} {slips.IF_A_PURPOSE}")

    def read_the_rest(self) -> None:
        """Take the other words, in whatever order they come."""
        while self._left:
            word = self._left[0]
            if length := self._keyword_at(0):
                option = self._keywords[words.bare(self._take(1))]
                self._set(option, self._take(length - 1))
            elif words.is_signed(word):
                self._read_bonus()
            elif length := self._stakes_at(0):
                self._set(self._dialect.STAKES_OPTION, self._take(length))
            elif words.is_number(word):
                self._set("difficulty", self._take(1))
            else:
                self._read_purpose()

    # Labels and purposes, which run until something else starts

    def _read_bonus(self) -> None:
        is_closed = self._left[0].endswith((",", ";"))
        number = self._take(1)
        label = [] if is_closed else self._left[: self._count_until(self._ends_a_label)]
        self._require_only_words(label)
        self._require_a_likely_label(label)
        term = f"{number} {self._take(len(label))}".strip()
        self.options["bonus"] = ", ".join(filter(None, (self.options.get("bonus"), term)))

    def _read_purpose(self) -> None:
        is_marked = words.bare(self._left[0]) in BEFORE_A_PURPOSE
        if is_marked:
            marker = self._take(1)
            if not self._left or self._ends_a_purpose(0):
                raise self._unplaced(marker, "Say what it is for.")
        if words.is_quoted(self._left[0]):
            self._set("purpose", self._left.pop(0)[1:-1])
            return
        purpose = self._left[: self._count_until(self._ends_a_purpose)]
        if not is_marked:
            self._require_a_likely_purpose(purpose)
            if not slips.starts_like_a_purpose(purpose):
                self._require_no_part_of_its_neighbours(purpose)
            if words.is_number(purpose[-1]) and not self._has_stakes:
                purpose.pop()  # as in `climb the wall 10`
        self._require_only_words(purpose)
        self._set("purpose", self._take(len(purpose)))

    def _require_only_words(self, phrase: list[str]) -> None:
        """Refuse a label or a purpose with something in it that may have been meant as a rule."""
        for word in phrase:
            if word.endswith(":") and words.bare(word) in OTHER_OPTIONS:
                raise self._unplaced(
                    word,
                    "That option needs the full command. "
                    "If it is part of the purpose, put the purpose in quotation marks.",
                )
            if words.looks_like_a_rule(word) or words.bare(word) in ("adv", "disadv"):
                raise self._unplaced(word, "A check's bonus is a whole number with a sign.")
        last = phrase[-1] if phrase else ""
        may_be_stakes = words.is_number(last) or self._dialect.names_stakes(last)
        if len(phrase) > 1 and may_be_stakes and not self._has_stakes:
            raise self._unplaced(
                last,
                "If it is what you roll against, put it right after the skill. "
                "If it is part of the purpose, put the purpose in quotation marks.",
            )

    def _require_a_likely_label(self, label: list[str]) -> None:
        """A sum would read a digit in a label as another term, and `+2 hard` may be the stakes."""
        for word in label:
            if any(character.isdigit() for character in word):
                raise self._unplaced(word, "A bonus's label can't have a number in it.")
        text = " ".join(label)
        if label and self._may_be_more_stakes and self._dialect.names_stakes(text):
            raise self._unplaced(
                text, "If it is what you roll against, put it right after the skill."
            )

    def _require_a_likely_purpose(self, phrase: list[str]) -> None:
        """Words that follow no `for` may be a slip in the numbers or symbols before them."""
        first = words.bare(phrase[0])
        advice = slips.IF_A_PURPOSE
        self._require_only_words(phrase[:1])
        has_digit = any(character.isdigit() for character in first)
        if first in OTHER_GAMES_RULES or (has_digit and not _ORDINAL.fullmatch(first)):
            raise self._unplaced(phrase[0], advice)
        if slip := slips.advice_on(phrase, self._dialect, self._keywords):
            raise self._unplaced(" ".join(phrase), slip)
        if "difficulty" in self.options:
            return
        for known in self._dialect.STAKES_WORDS:
            if first[:1] == known[0] and OSA.distance(first, known) <= 1:
                raise self._unplaced(phrase[0], f"Did you mean {known}? {advice}")
        for word in phrase:
            if self._has_stakes and self._dialect.names_stakes(word):
                raise self._unplaced(phrase[0], advice)

    def _require_no_part_of_its_neighbours(self, phrase: list[str]) -> None:
        """Refuse words that may belong to the sum, bonus or symbols that they stand beside."""
        text = " ".join(phrase)
        before, after = self._last_taken, self._left[len(phrase) :]
        if words.is_number(before) and not words.bare(before).isdigit():
            advice = "For a bonus, put a space before its sign."
            raise self._unplaced(f"{before} {text}", f"{advice} For a purpose, write for first.")
        if after and words.is_signed(after[0]) and words.is_signed(after[-1]):
            raise self._unplaced(text, f"A label goes after its number. {slips.IF_A_PURPOSE}")
        if len(phrase) == 1 and self._has_stakes and self._may_be_more_stakes:
            known = f"The {self._dialect.STAKES_OPTION} are {listed(self._dialect.STAKES_WORDS)}."
            raise self._unplaced(text, f"{known} {slips.IF_A_PURPOSE}")

    # What starts at a position

    def _keyword_at(self, position: int) -> int:
        """Return the length of a keyword with its value, or 0 if none starts here."""
        option = self._keywords.get(words.bare(self._left[position]))
        if option is None or position + 1 == len(self._left):
            return 0
        length = self._longest_at(position + 1, lambda text: self._dialect.is_value(option, text))
        if option == self._dialect.STAKES_OPTION:
            length = self._stakes_at(position + 1)
        following = self._left[position + 1]
        if not length and (words.is_number(following) or words.is_signed(following)):
            length = 1
        return length + 1 if length else 0

    def _stakes_at(self, position: int) -> int:
        if self._has_stakes:
            return 0
        return self._longest_at(position, self._dialect.names_stakes)

    def _longest_at(self, start: int, is_wanted: Callable[[str], bool]) -> int:
        run = self._left[start : start + MOST_WORDS_IN_A_VALUE]
        for length in range(len(run), 0, -1):
            if not any(map(words.is_signed, run[:length])) and is_wanted(" ".join(run[:length])):
                return length
        return 0

    def _ends_a_purpose(self, position: int) -> bool:
        return words.is_signed(self._left[position]) or self._keyword_at(position) > 0

    def _ends_a_label(self, position: int) -> bool:
        word = self._left[position]
        follows_a_comma = position > 0 and self._left[position - 1].endswith((",", ";"))
        starts_a_purpose = words.bare(word) in BEFORE_A_PURPOSE or words.is_quoted(word)
        ends_it = follows_a_comma or starts_a_purpose or words.is_number(word)
        return ends_it or self._ends_a_purpose(position)

    def _ends_a_skill(self, position: int) -> bool:
        has_digit = any(character.isdigit() for character in self._left[position])
        if position == 0:
            return words.is_signed(self._left[0]) or words.is_number(self._left[0])
        is_filler = words.bare(self._left[position]) in AFTER_A_SKILL
        is_stakes = self._stakes_at(position) > 0
        return has_digit or is_filler or is_stakes or self._ends_a_label(position)

    def _count_until(self, ends: Callable[[int], bool]) -> int:
        for position in range(len(self._left)):
            if ends(position):
                return position
        return len(self._left)

    # Filling in the options

    @property
    def _has_stakes(self) -> bool:
        return "difficulty" in self.options or self._dialect.STAKES_OPTION in self.options

    @property
    def _may_be_more_stakes(self) -> bool:
        """A difficulty is whole once it is given, but a list of symbols may go on."""
        return "difficulty" not in self.options

    def _take(self, count: int) -> str:
        taken, self._left = self._left[:count], self._left[count:]
        self._last_taken = taken[-1] if taken else self._last_taken
        return " ".join(taken).rstrip(",;:")

    def _set(self, option: str, text: str) -> None:
        if option in self.options:
            raise self._unplaced(text, f"The {option} is already {quoted(self.options[option])}.")
        self.options[option] = text

    def _unplaced(self, text: str, advice: str) -> Refusal:
        return Refusal(f"I can't place {quoted(text)}. {advice}", f"/r {self._dialect.EXAMPLE}")
