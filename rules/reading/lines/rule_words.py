"""Finding a skill, a name or a rule that starts at one word of a check's line."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from pydantic import ValidationError

from rules.base.durations import parse_duration
from rules.base.game import Game
from rules.base.skills import base_skill
from rules.errors import Refusal
from rules.reading.numbers import NUMBER_WORDS
from rules.reading.words import ARTICLES, DIFFICULTY_WORDS, VERSUS, Kind, Line, Word
from rules.text import key

MOST_WORDS_IN_A_NAME = 8
MOST_WORDS_IN_A_VALUE = 24
MOST_WORDS_IN_ONE_STAKE = 3
"""As in `2 x moon`. A longer list is looked for only where one such starts."""
LEAST_LIKELY_DIFFICULTY = 5
"""After a word, a lower number is as likely to be part of a name, as in `goblin 2`."""
MODIFIER_WORDS = ("mod", "modifier", "points")
CHARACTER_WORDS = ("as", "character")
HELPING_WORDS = ("help", "helps", "helping", "aid", "aids", "aiding", "assist", "assisting", "ally")
BEFORE_A_SKILL = (
    *("roll", "rolling", "check", "i", "make", "try"),
    *("a", "an", "on", "to", "for", "with", "using"),
)
BEFORE_A_VALUE = ("with", "of")
EVERYONE = ("everyone", "everybody")
VISIBILITIES = ("open", "secret-difficulty", "blind")
UNITS = (
    *("ft", "feet", "foot", "yd", "yards", "meter", "meters", "metre", "metres", "km", "miles"),
    *("lb", "lbs", "pounds", "kg", "gp", "gold", "hp", "percent", "%"),
)
_READ_ELSEWHERE = ("skill", "difficulty", "modifier", "bonus", "purpose", "harder")
_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)
_MENTION = re.compile(r"<@!?[0-9]+>")


@dataclass(frozen=True)
class Known:
    """What a line is read against."""

    game: Game
    games: Collection[Game]
    skills: Collection[str] = ()
    """Those beside the game's own: the sheet's, and those that open rolls ask for."""
    characters: Collection[str] = ()
    """The names of the players and characters at the table."""
    targets: Collection[str] = ()
    """The names of those whom the table knows can be attacked."""
    secret_targets: Collection[str] = ()
    """Those of the GM's other NPCs. Only a whole name finds one, and none is ever offered."""
    takes_a_new_skill: bool = False
    is_a_saved_roll: bool = False
    """Words that are added to one name its target, so the 2 of `goblin 2` is not asked about."""


class Rule(NamedTuple):
    """Some words that set an option."""

    length: int
    option: str
    value: str
    is_firm: bool = True
    """It can't be ordinary words, so it ends even a purpose."""
    is_a_likely_label: bool = False


def keywords(game: Game) -> list[str]:
    """Return every word that a value may follow in a game's line."""
    fields = [name for request in game.checks.values() for name in request.model_fields]
    own = [name for name in dict.fromkeys(fields) if name not in _READ_ELSEWHERE]
    return [*own, *game.dialect.OTHER_NAMES, *MODIFIER_WORDS]


class Finder:
    """Says what starts at each word of a line. It takes nothing."""

    def __init__(self, line: Line, known: Known) -> None:
        self._line = line
        self._words = line.words
        self._known = known
        self._game = known.game
        self._dialect = known.game.dialect
        self._phrases = self._dialect.PHRASES
        self._keywords = keywords(known.game)
        self._own_keys = {key(name) for name in known.skills}
        self.rule_at = cache(self._rule_at)
        self.stakes_at = cache(self._stakes_at)

    def text(self, start: int, length: int) -> str:
        """Return what was typed in some words."""
        return self._line.span(self._words[start : start + length]).rstrip(":=")

    def _longest(self, start: int, most: int, is_wanted: Callable[[str], bool]) -> int:
        """Return the length of the longest run of words from `start` that is wanted, or 0."""
        length = 0
        for word in self._words[start : start + most]:
            if word.kind in (Kind.SIGNED, Kind.QUOTED, Kind.FLAG):
                break
            length += 1
        while length and not is_wanted(self.text(start, length)):
            length -= 1
        return length

    # Skills and names

    def own_skill_at(self, start: int) -> int:
        """Return how many words spell the longest name on the sheet, whatever those words are."""

        def is_own(text: str) -> bool:
            ends_in_a_word = " " not in text or any(map(str.isalnum, text.split()[-1]))
            return key(text) in self._own_keys and ends_in_a_word

        return self._longest(start, MOST_WORDS_IN_A_NAME, is_own)

    def exact_skill_at(self, start: int) -> int:
        """Return how many words spell out a skill of the game's or the sheet's."""
        if start >= len(self._words) or self._words[start].kind is not Kind.PLAIN:
            return 0

        def is_the_games(text: str) -> bool:
            return text[-1:].isalpha() and self._game.skills.exactly(text) is not None

        return max(self.own_skill_at(start), self._longest(start, 3, is_the_games))

    def skill_at(self, start: int, most: int) -> int:
        """Return how many of up to `most` words name a known skill, shortened or misspelt."""
        for length in range(min(most, MOST_WORDS_IN_A_NAME), 1, -1):
            if self._is_one_skill(self._words[start : start + length]):
                return length
        return int(most > 0 and self._skill_called(self.text(start, 1)) is not None)

    def _is_one_skill(self, words: Sequence[Word]) -> bool:
        """`sense mot` and `knowledge arcana` are. `climb it` is not, though it is near to Climb."""
        if words[1].text in (*ARTICLES, "to", "on", "at", "about"):
            return False
        text = self._line.span(words)
        try:
            name = self._skill_called(text)
        except Refusal:
            return False
        return name is not None and (text.endswith(")") or len(name.split()) >= len(words))

    def _skill_called(self, text: str) -> str | None:
        name = self._game.skills.find(text, self._known.skills).name
        is_known = name in self._known.skills or base_skill(name) in self._game.skills.names
        return name if is_known else None

    def character_at(self, start: int) -> int:
        """Return how many words name someone at the table. A first name or a mention will do."""
        spellings = {key(name) for name in self._known.characters}
        spellings |= {key(name.split()[0]) for name in self._known.characters} - set(ARTICLES)

        def is_someone(text: str) -> bool:
            forms = (text, _POSSESSIVE.sub("", text))
            return any(key(form) in spellings or _MENTION.fullmatch(form) for form in forms)

        return self._longest(start, 4, is_someone)

    def name(self, start: int, length: int) -> str:
        """Return the name in some words, less the `'s` of `Kael's awareness`."""
        text = self.text(start, length)
        is_their_own = key(text) in map(key, self._known.characters)
        return text if is_their_own else _POSSESSIVE.sub("", text)

    def plain_run(self, start: int) -> int:
        """Return how many plain words come before a comma, a rule, or any other kind of word."""
        length = 0
        for index, word in enumerate(self._words[start:], start):
            rule = self.rule_at(index) if word.kind is Kind.PLAIN else None
            if word.kind is not Kind.PLAIN or word.text == "for" or (rule and rule.is_firm):
                break
            length += 1
            if word.is_closed:
                break
        return length

    def measure_at(self, index: int) -> str | None:
        """Return `time` or `other` if a number has a unit after it, as in `20 ft`."""
        number, *after = self._words[index : index + 3]
        if number.kind is not Kind.NUMBER or number.is_closed or not after:
            return None
        if after[1:] and after[1].text in ARTICLES:  # as in `12 round the corner`
            return None
        with suppress(Refusal):
            parse_duration(f"{number.text} {after[0].text}")
            return "time"
        return "other" if after[0].text in UNITS else None

    # Rules

    def _stakes_at(self, start: int) -> int:
        """Return how many words give the stakes in the game's own words."""
        names_stakes = self._dialect.names_stakes
        if not self._longest(start, MOST_WORDS_IN_ONE_STAKE, names_stakes):
            return 0
        return self._longest(start, MOST_WORDS_IN_A_VALUE, names_stakes)

    @cached_property
    def has_a_number(self) -> bool:
        """Whether the line has a number that may be its difficulty."""
        for index, word in enumerate(self._words):
            follows_a_keyword = index > 0 and self._words[index - 1].text in self._keywords
            is_a_count = self.stakes_at(index) or self._phrase_at(index)
            if word.kind is Kind.NUMBER and not (follows_a_keyword or is_a_count):
                return True
        return False

    def _rule_at(self, start: int) -> Rule | None:
        """Return the rule that starts at a word, if one does."""
        if start >= len(self._words):
            return None
        word = self._words[start]
        is_an_option = word.is_named and word.text in self._keywords
        if not is_an_option and (phrase := self._phrase_at(start)):
            return phrase
        if word.kind is not Kind.PLAIN:
            return None
        if word.text in EVERYONE:
            return Rule(1, "who", "everyone", is_firm=False)
        if word.is_closed or start + 1 == len(self._words):
            return None
        has_a_joint = (
            word.text in self._keywords
            and self._words[start + 1].text in BEFORE_A_VALUE
            and start + 2 < len(self._words)
        )
        before = 2 if has_a_joint else 1
        value = self._value_after(word, start + before)
        return value._replace(length=value.length + before) if value and value.length else None

    def _phrase_at(self, start: int) -> Rule | None:
        texts = []
        for word in self._words[start : start + 6]:
            texts.append(word.text)
            if word.is_closed:
                break
        for phrase in self._phrases:
            if found := re.match(f"(?:{phrase.pattern})(?= |$)", " ".join(texts)):
                value = next(filter(None, found.groups()), phrase.value)
                value = str(NUMBER_WORDS.get(value, value))
                length = len(found[0].split())
                is_firm = length > 1 or self._words[start].kind is Kind.ODD
                return Rule(length, phrase.option, value, is_firm, phrase.is_a_likely_label)
        return None

    def _value_after(self, keyword: Word, start: int) -> Rule | None:
        """Return the value that starts after a keyword, with only its own length."""
        name, first = keyword.text, self._words[start]
        is_a_number = first.kind in (Kind.NUMBER, Kind.SIGNED)
        if name in DIFFICULTY_WORDS and (stakes := self._difficulty_at(start)):
            return stakes
        if name in ("need", "needs", "match") and (length := self.stakes_at(start)):
            return Rule(length, self._dialect.STAKES_OPTION, self.text(start, length))
        if name == "takes" and "time" in self._keywords and self.measure_at(start) == "time":
            return Rule(2, "time", self.text(start, 2))
        if name in MODIFIER_WORDS and is_a_number:
            return Rule(1, "modifier", first.text)
        if name == "bonus" and keyword.is_named and first.kind is Kind.NUMBER:
            return Rule(1, "bonus", f"+{first.text}")
        if name == "visibility" and first.text in VISIBILITIES:
            return Rule(1, name, first.text)
        if name in (*self._dialect.SKILL_OPTIONS, "versus") and (
            name != "versus" or keyword.is_named
        ):
            most = self.plain_run(start)
            length = self.exact_skill_at(start) or (most if keyword.is_named else 0)
            if length or (most and self._words[start].text not in ARTICLES):
                length = length or self.skill_at(start, most)
                return Rule(length, name, self.text(start, length))
        if name in self._keywords and name not in self._dialect.SKILL_OPTIONS:
            return self._option_value(keyword, start)
        return self._someone_after(keyword, start)

    def _difficulty_at(self, start: int) -> Rule | None:
        first = self._words[start]
        if first.text in DIFFICULTY_WORDS and start + 1 < len(self._words):  # as in `vs DC 15`
            stakes = self._difficulty_at(start + 1)
            return stakes._replace(length=stakes.length + 1) if stakes else None
        if length := self.stakes_at(start):
            return Rule(length, self._dialect.STAKES_OPTION, self.text(start, length))
        if first.kind in (Kind.NUMBER, Kind.SIGNED):
            return Rule(1, "difficulty", first.text)
        return None

    def _option_value(self, keyword: Word, start: int) -> Rule | None:
        """Return the longest value that one of the game's requests takes for an option."""
        field = self._dialect.OTHER_NAMES.get(keyword.text, keyword.text)
        requests = [one for one in self._game.checks.values() if field in one.model_fields]
        if not keyword.is_named and any(
            one.model_fields[field].annotation is bool for one in requests
        ):
            return None
        refusals = []

        def is_taken(text: str) -> bool:
            for request in requests:
                try:
                    request.typed(**{field: text.lower()})
                except Refusal as refusal:
                    refusals.append(refusal)
                except ValidationError:
                    continue
                else:
                    return True
            return False

        first = self._words[start]
        if first.kind is Kind.SIGNED:
            is_a_value = (keyword.is_named or field == "modifier") and is_taken(first.text)
            return Rule(int(is_a_value), keyword.text, first.text)
        coming = self._words[start : start + MOST_WORDS_IN_A_VALUE]
        before_another = takewhile(lambda word: word.text not in self._keywords, coming)
        length = self._longest(start, len(list(before_another)), is_taken)
        is_surely_meant = first.kind is Kind.NUMBER and keyword.text in self._dialect.WORDS
        if not length and refusals and (keyword.is_named or is_surely_meant):
            return Rule(1, keyword.text, self.text(start, 1))  # which its request will refuse
        return Rule(length, keyword.text, self.text(start, length).lower())

    def _someone_after(self, keyword: Word, start: int) -> Rule | None:
        """Return the ally or the opponents who are named after a keyword."""
        name = keyword.text
        if name not in (*HELPING_WORDS, *VERSUS, "against", "who"):
            return None
        length = self.character_at(start)
        if name == "who":
            length = self._list_at(start) if keyword.is_named else 0
            return Rule(length, "who", self.text(start, length))
        if name in (*VERSUS, "against"):
            return self._opponents_at(start, length, is_plain=name in VERSUS)
        if keyword.is_named and not length:
            length = self.plain_run(start)
        return Rule(length, "ally", self.name(start, length))

    def _list_at(self, start: int) -> int:
        """Return how many words a list of names has. Its numbers and commas are its own."""
        length = 0
        for index, word in enumerate(self._words[start:], start):
            rule = self.rule_at(index) if word.kind is Kind.PLAIN else None
            if (
                word.kind is Kind.QUOTED
                or word.text in ("for", "purpose")
                or (rule and rule.is_firm)
            ):
                break
            length += 1
        return length

    def _opponents_at(self, start: int, named: int, *, is_plain: bool) -> Rule | None:
        """Return those whom a contest is against. With a difficulty, `vs fear` is a purpose."""
        if self._dialect.OPPOSED_BY is None:
            return None
        has_stakes = self.has_a_number or any(map(self.stakes_at, range(len(self._words))))
        if not named and (has_stakes or not is_plain):
            return None
        length = named or self.plain_run(start)
        while named and self._words[start + length :][:1]:
            joint = self._words[start + length].text == "and"
            another = self.character_at(start + length + joint)
            if not another:
                break
            length += joint + another
        return Rule(length, "opponents", self.text(start, length), is_firm=bool(named))
