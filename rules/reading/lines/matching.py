"""Finding the clauses that start at one word of a line. `reader` decides which of them count."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from typing import NamedTuple

from rules.base.fighting import ATTACK
from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.base.skills import base_skill
from rules.errors import Refusal, accepts
from rules.frozen import replace
from rules.reading.lines import clauses
from rules.reading.lines.clauses import FILLER, Clause, Step
from rules.reading.near_names import stem_of
from rules.reading.words import Kind, Line, Word
from rules.text import key

MOST_WORDS_IN_A_NAME = 8
MOST_WORDS_IN_A_VALUE = 24
MOST_WORDS_TO_START_A_VALUE = 3
"""How many words are tried first for a slot's value, enough for `2 x moon`.

A longer value is looked for only if a short one starts at the same word.
"""

_POSSESSIVE = re.compile(r"['’]s$", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Known:
    """The game, sheet and names that a line is read against. With no game, a line is only dice."""

    game: Game | None = None
    sheet: Sheet = field(default_factory=Sheet)
    called_skills: Collection[str] = ()
    """The skills that open rolls ask for, which need not be the game's or the sheet's."""
    names: Collection[str] = ()
    """The names at the table that may be offered as corrections."""
    is_a_name: Callable[[str], bool] = lambda _text: False
    is_an_npc: Callable[[str], bool] = lambda _text: False
    may_referee: bool = False
    """Whether the typist is a referee.

    If not, an NPC's name at the start of a line is its target, and not its roller.
    """

    @property
    def own_skills(self) -> list[str]:
        """The skills that the sheet and the open rolls have, whether or not the game has them."""
        on_sheet = (*self.sheet.values, *self.sheet.trained, *self.sheet.stats)
        skills = [name for name in on_sheet if self.game and self.game.is_skill(name)]
        return list(dict.fromkeys([*skills, *self.called_skills]))

    def with_no_saved_rolls(self) -> "Known":
        """Return a copy with no saved rolls, for reading a saved line, which can't call another."""
        return replace(self, sheet=replace(self.sheet, saved_rolls={}))


class Match(NamedTuple):
    """A clause, and the words of a line that it covers."""

    clause: Clause
    start: int
    end: int
    value: str
    has_a_keyword: bool = True


class Filled(NamedTuple):
    """The words that fill one step of a form."""

    length: int = 0
    value: str = ""


@lru_cache(maxsize=64)
def clauses_of(game: Game | None) -> tuple[Clause, ...]:
    """Return a game's whole grammar."""
    if game is None:
        return (*clauses.AFTER_DICE, clauses.PURPOSE)
    dialect = game.dialect
    rows = [
        one for one in clauses.IN_EVERY_GAME if one.option != "difficulty" or dialect.has_targets
    ]
    rows += dialect.clauses
    if dialect.opposed_by is not None:
        rows += clauses.WITH_CONTESTS
    if game.fighting:
        rows += [
            one
            for one in clauses.WITH_FIGHTS
            if one.decides is not clauses.ATTACK or game.has_attacks
        ]
    return (*rows, *clauses_of(None))


@lru_cache(maxsize=64)
def keywords_of(game: Game | None) -> frozenset[str]:
    """Return the words of a game's clauses, apart from the filler words."""
    return frozenset(word for clause in clauses_of(game) for word in clause.words) - set(FILLER)


class Matcher:
    """Says which clauses start at each word of one line."""

    def __init__(self, text: str, known: Known, start: int = 0) -> None:
        """Split a line into words from the offset `start`. The text before that is already read."""
        self.known = known
        self.line = Line(text, keywords_of(known.game), start)
        self.words = self.line.words
        self.own_skills = known.own_skills
        self._own_keys = set(map(key, self.own_skills))
        self.matches_at = cache(self._matches_at)
        self._slot_at = cache(self._fill_slot)
        self._longest_at = cache(self._fill_longest)

    def text(self, start: int, end: int) -> str:
        """Return what was typed in the words from index `start` up to, but not including, `end`."""
        return self.line.span(self.words[start:end])

    def _matches_at(self, start: int) -> list[Match]:
        """Return every clause that starts at a word, the longest first."""
        if start >= len(self.words):
            return []
        matches = [
            self._match(clause, steps, start)
            for clause in clauses_of(self.known.game)
            for steps in clause.steps_of_forms
            if steps[0].slots or steps[0].is_optional or _spells(self.words[start], steps[0])
        ]
        return sorted(filter(None, matches), key=lambda match: -match.end)

    def _match(self, clause: Clause, steps: Sequence[Step], start: int) -> Match | None:
        at, value, has_a_keyword = start, clause.value, False
        for step in steps:
            is_cut_off = at == len(self.words) or (at > start and self.words[at - 1].is_closed)
            if not is_cut_off and _spells(self.words[at], step):
                value = self.words[at].text if step.is_the_value else value
                at, has_a_keyword = at + 1, True
            elif not is_cut_off and (filled := self._longest_at(step.slots, at)).length:
                at, value = at + filled.length, filled.value
            elif not step.is_optional:
                return None
        return Match(clause, start, at, value, has_a_keyword)

    def _fill_longest(self, slots: Sequence[str], start: int) -> Filled:
        filled = [self._slot_at(slot, start) for slot in slots]
        return max(filled, key=lambda one: one.length, default=Filled())

    # Slots

    def _fill_slot(self, slot: str, start: int) -> Filled:
        word = self.words[start]
        if slot in Kind.__members__:  # the slot takes one word of that kind
            value = self.text(start, start + 1)[1:-1] if slot == "QUOTED" else word.text
            return Filled(int(word.kind.name == slot), value)
        if slot in ("WORDS", "LIST"):
            # These end at the next clause. Finding the later clauses from the end of the line first
            # keeps `vs vs vs …` from recursing once for each word.
            for later in reversed(range(start, len(self.words))):
                self.matches_at(later)
        fillers: dict[str, Callable[[int], Filled]] = {
            "AMOUNT": self._amount,
            "SKILL": self._skill,
            "SAVED": self._saved_roll,
            "NAME": self._name,
            "NAMES": self._names,
            "ROLLER": self._roller,
            "WORDS": self._plain_words,
            "LIST": self._list,
        }
        if slot in fillers:
            return fillers[slot](start)
        assert self.known.game
        fills = partial(accepts, self.known.game.dialect.slots[slot])
        short = self._longest(start, MOST_WORDS_TO_START_A_VALUE, fills)
        return self._longest(start, MOST_WORDS_IN_A_VALUE, fills) if short.length else short

    def _longest(self, start: int, most: int, fills: Callable[[str], bool]) -> Filled:
        """Return the longest run of words that passes a test. A sign or a quotation ends one."""
        length = 0
        for word in self.words[start : start + most]:
            if word.kind in (Kind.SIGNED, Kind.QUOTED):
                break
            length += 1
        while length and not fills(self.text(start, start + length)):
            length -= 1
        return Filled(length, self.text(start, start + length))

    def _longest_name(self, start: int, is_known: Callable[[str], bool]) -> Filled:
        """Return the longest run of words from `start` that is a known name.

        Names are compared without punctuation, so a run may not hold a comma or end in a stray
        symbol.
        """

        def fills(text: str) -> bool:
            *others, last = text.split()
            ends_in_a_word = not others or any(map(str.isalnum, last))
            return ends_in_a_word and "," not in text and is_known(text)

        if not any(map(str.isalnum, self.words[start].text)):
            return self._longest(start, 1, fills)
        return self._longest(start, MOST_WORDS_IN_A_NAME, fills)

    def _amount(self, start: int) -> Filled:
        """Match a number or dice, with any terms joined on by a spaced sign, as in `1d6 + 2`."""
        if self.words[start].kind not in (Kind.NUMBER, Kind.SIGNED, Kind.DICE, Kind.SIGNED_DICE):
            return Filled()
        end = start + 1
        while not self.words[end - 1].is_closed and self.text(end, end + 1)[:2] in ("+ ", "- "):
            end += 1
        return Filled(end - start, "".join(word.text for word in self.words[start:end]))

    def _skill(self, start: int) -> Filled:
        game = self.known.game
        assert game

        def is_a_skill(text: str) -> bool:
            is_known = key(text) in self._own_keys or game.skills.exactly(text) is not None
            return is_known and not (game.has_attacks and key(text) == key(ATTACK))

        return self._longest_name(start, is_a_skill)

    def near_skill_at(self, start: int) -> Match | None:
        """Find a skill that is shortened, misspelt or given a speciality, as `know arcana` is."""
        game = self.known.game
        word = self.words[start]
        if game is None or len(word.text) < 2 or word.text in FILLER:
            return None
        for end in reversed(list(self._ends_of_a_skill(start))):
            text = self.text(start, end)
            with suppress(Refusal):
                name = game.skills.find(text, self.own_skills).name
                is_known = name in self.own_skills or base_skill(name) in game.skills.names
                uses_each_word = text.endswith(")") or len(name.split()) >= end - start
                is_plain_speciality = name.endswith(")") and not text.endswith(")")
                if is_known and uses_each_word and not (is_plain_speciality and end - start > 2):
                    return Match(clauses.IN_EVERY_GAME[0], start, end, text)
        return None

    def _ends_of_a_skill(self, start: int) -> Iterator[int]:
        """Yield each place where a skill's name might end, which is before any other clause."""
        for index in range(start, min(len(self.words), start + MOST_WORDS_IN_A_NAME)):
            word = self.words[index]
            options = {match.clause.option for match in self.matches_at(index)}
            is_a_clause = options - {"skill", "versus"} or word.text in keywords_of(self.known.game)
            is_a_second_skill = options and self.text(index, index + 1)[0] != "("
            if word.kind is not Kind.PLAIN or (index > start and is_a_second_skill):
                return
            if word.text not in FILLER:
                if is_a_clause:
                    return
                yield index + 1
            if word.is_closed:
                return

    def _saved_roll(self, start: int) -> Filled:
        sheet = self.known.sheet
        found = self._longest_name(start, lambda text: bool(sheet.saved_roll_called(text)))
        return found._replace(value=sheet.saved_roll_called(found.value) or "")

    def _name(self, start: int) -> Filled:
        def name_in(text: str) -> str:
            spellings = [] if text.lower() in FILLER else [text, _POSSESSIVE.sub("", text)]
            return next(filter(self.known.is_a_name, spellings), "")

        found = self._longest_name(start, lambda text: bool(name_in(text)))
        return found._replace(value=name_in(found.value))

    def _roller(self, start: int) -> Filled:
        """Take a name that starts the line, if more follows it."""
        found = self._slot_at("NAME", start) if start == 0 else Filled()
        is_all = found.length in (0, len(self.words))
        if is_all or (self.known.is_an_npc(found.value) and not self.known.may_referee):
            return Filled()
        return found

    def _names(self, start: int) -> Filled:
        """Take a list such as `Rina and Kael`. In `goblin 1, 2`, the 2 is another goblin."""
        first = self._slot_at("NAME", start)
        names, end = [first.value], start + first.length
        while first.length and end < len(self.words):
            at = end + (self.words[end].text in ("and", "&") and end + 1 < len(self.words))
            another = self._slot_at("NAME", at)
            numbered = f"{stem_of(names[-1])} {self.words[at].text}"
            is_listed = at > end or self.words[end - 1].is_closed
            if is_listed and self.words[at].kind is Kind.NUMBER and self.known.is_a_name(numbered):
                another = Filled(1, numbered)
            if not another.length:
                break
            names.append(another.value)
            end = at + another.length
        return Filled(end - start, ", ".join(names))

    def _plain_words(self, start: int) -> Filled:
        """Match a name that need not be known: a quotation, or the words up to the next clause."""
        if self.words[start].kind is Kind.QUOTED:
            return self._slot_at("QUOTED", start)
        end = start
        for index, word in enumerate(self.words[start:], start):
            if word.kind is not Kind.PLAIN or self.matches_at(index):
                break
            if word.text not in FILLER:
                end = index + 1
            if word.is_closed or (word.text in FILLER and end > start):
                break
        return Filled(end - start, _POSSESSIVE.sub("", self.text(start, end)))

    def _list(self, start: int) -> Filled:
        """Match a list for the option `who`, with its commas and numbers, up to a keyword."""
        end = start
        while end < len(self.words) and self.words[end].kind is not Kind.QUOTED:
            if end > start and any(match.has_a_keyword for match in self.matches_at(end)):
                break
            end += 1
        return Filled(end - start, self.text(start, end))


def _spells(word: Word, step: Step) -> bool:
    return word.text in step.words or (word.is_named and f"{word.text}:" in step.words)
