"""Reading a line: which of its clauses count, what its purpose is, and what is not understood.

Nothing here guesses. Words that may have been meant as a rule, and that no clause takes, come back
in `Reading.unknown`, and the line is then shown to its typist before anything is rolled.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.frozen import replace
from rules.reading.lines import dice, reserved
from rules.reading.lines.clauses import ANY, ATTACK, CHECK, DICE, FILLER, HARM, PURPOSE, LineKind
from rules.reading.lines.matching import Known, Match, Matcher
from rules.reading.near_names import may_stand_for
from rules.reading.words import ARTICLES, QUOTED, Kind, Line, Word
from rules.text import key, tidy

MAX_LINE = 600
MAX_ROLLS = 5
_ONE_ROLL = re.compile(rf"(?:{QUOTED}|[^;])+")
_NAMES = ("character", "target", "ally", "opponents")
_MAY_TOUCH_OTHER_WORDS = ("skill", "harm", *_NAMES)
_KINDS_OF_DAMAGE = ("damage", "dmg")


@dataclass(frozen=True)
class Reading:
    """What a line says."""

    line: Line
    """The line that was read, with any saved roll written out and any dice moved to the start."""
    kind: LineKind
    options: dict[str, str]
    unknown: list[Sequence[Word]]
    """Each run of words that is not understood."""
    says_what_to_roll: bool
    saved_as: str | None = None

    @property
    def is_whole(self) -> bool:
        """Whether the line says what to roll and has no words that are not understood."""
        return self.says_what_to_roll and not self.unknown


def rolls_in(line: str) -> list[str]:
    """Split a line at each semicolon that is outside quotes."""
    return [roll.strip() for roll in _ONE_ROLL.findall(line) if roll.strip()] or [line]


def roller_in(text: str, known: Known) -> tuple[str | None, str]:
    """Return the name that a line gives for whoever rolls, and the line without it."""
    matcher, first_look = first_look_at(text, known)
    for match in first_look:
        if match.clause.option == "character":
            rest = matcher.line.respelt(matcher.words[match.start : match.end], ",")
            return match.value, rest.replace(" ,", ",").replace(",,", ",").strip(" ,")
    return None, text


def read(text: str, known: Known, kind: LineKind | None = None) -> Reading:
    """Read the text of one roll, from which the roller's name has been taken out.

    The line's own words decide what kind it is, unless `kind` is given.
    """
    matcher, first_look = first_look_at(tidy(text), known)
    if saved := _saved_roll_used(first_look):
        others = matcher.text(0, saved.start), matcher.text(saved.end, len(matcher.words))
        whole = ", ".join(filter(None, [known.sheet.saved_rolls[saved.value], *others]))
        return replace(read(whole, known.with_no_saved_rolls(), kind), saved_as=saved.value)

    kind = kind or _kind_of(matcher, first_look)
    if kind is DICE:
        text, end = dice.with_dice_first(matcher.line, known.sheet, known.game)
        after = _Reader(Matcher(text, known, end), DICE).reading()
        return replace(after, options={"dice": text[:end], **after.options})
    reader = _Reader(matcher, kind)
    if "opponents" in reader.options and not _settle_the_contest(reader.options, matcher):
        reader = _Reader(matcher, kind, without="opponents")
    return reader.reading()


@lru_cache(maxsize=4)  # one command asks for a line's roller, its reading and its corrections
def first_look_at(text: str, known: Known) -> tuple[Matcher, Sequence[Match]]:
    """Return a line's matcher, and the clauses that count before the line's kind is known."""
    matcher = Matcher(text, known)
    return matcher, _Reader(matcher, ANY).taken


def _has(matches: Sequence[Match], *options: str) -> bool:
    return any(match.clause.option in options for match in matches)


def _saved_roll_used(matches: Sequence[Match]) -> Match | None:
    """Return the saved roll that says what a line rolls, or what its attack is made with."""
    for match in matches:
        if match.clause.option == "saved":
            return match
        if match.clause.decides in (CHECK, HARM):
            break
    return None


def _kind_of(matcher: Matcher, matches: Sequence[Match]) -> LineKind:
    """Return what kind of line this is.

    It goes by the first clause that has `decides`, and by any dice or damage before that clause.
    """
    deciding = next((one for one in matches if one.clause.decides in (CHECK, ATTACK, HARM)), None)
    before = matcher.words[: deciding.start] if deciding else matcher.words
    has_dice = any(word.kind is Kind.DICE for word in before)
    if _has([one for one in matches if one.start < len(before)], "damage", "more_damage"):
        if deciding and deciding.clause.decides is ATTACK:
            return ATTACK
        if _has(matches, "target", "who") or not has_dice:
            return HARM
    if dice.starts_with_dice(matcher.line.text) or has_dice:
        return DICE
    return (deciding and deciding.clause.decides) or CHECK


def _settle_the_contest(options: dict[str, str], matcher: Matcher) -> bool:
    """Fill in the usual opposing skill. Return whether the options then make a contest."""
    game = matcher.known.game
    assert game and game.dialect.opposed_by is not None
    if "versus" not in options and "skill" in options:
        skill = game.skills.find(options["skill"], matcher.own_skills).name
        if skill in game.dialect.opposed_by:
            options["versus"] = game.dialect.opposed_by[skill]
    return "versus" in options and "difficulty" not in options


class _Reader:
    """Goes through a line once, taking the clauses that one kind of line may hold."""

    def __init__(self, matcher: Matcher, kind: LineKind, *, without: str = "") -> None:
        self._matcher, self._words, self._kind = matcher, matcher.words, kind
        self._without = without
        self._reserved = reserved.words_of_rules(matcher.known.game)
        self._is_decided = kind is DICE
        self._run: list[int] = []
        """The index of each word since the last clause."""
        self._run_is_in_doubt = kind is DICE and dice.ending_may_start_a_phrase(matcher.line)
        self._has_a_plain_purpose = False
        self._unknown: list[Sequence[Word]] = []
        self.taken: list[Match] = []
        self.options: dict[str, str] = {}

        at = 0
        while at < len(self._words):
            at = self._step(at)
        self._end_run()

    def reading(self) -> Reading:
        """Return what has been read.

        If the line has a modifier but no known skill, its first unknown words are taken as the
        skill, provided that they are plain.
        """
        options, unknown = self.options, self._unknown
        is_decided = self._is_decided or self._kind is HARM
        if not is_decided and "modifier" in options and unknown and self._is_plain(unknown[0]):
            options = {"skill": self._matcher.line.span(unknown[0]), **options}
            unknown, is_decided = unknown[1:], True
        return Reading(self._matcher.line, self._kind, options, unknown, is_decided)

    def _step(self, at: int) -> int:
        """Take the clause at a word, or set its words aside. Return where to go on from."""
        match = self._with_its_text(self._clause_at(at))
        if match and self._counts(match):
            self._end_run(is_before_the_skill=bool(match.clause.decides) and not self._is_decided)
            self._take(match)
            return match.end
        end = match.end if match else at + 1
        self._run += range(at, end)
        self._run_is_in_doubt |= match is not None
        return end

    def _take(self, match: Match) -> None:
        self.taken.append(match)
        self._is_decided |= match.clause.decides is not None
        earlier = self.options.get(match.clause.option) if match.clause.repeats else None
        if match.value:
            self.options[match.clause.option] = ", ".join(filter(None, [earlier, match.value]))

    # Choosing a clause

    def _clause_at(self, at: int) -> Match | None:
        """Return the best clause that starts at a word.

        A shortened or misspelt skill counts only if the line has no skill yet, and no stray words
        come straight before it.
        """
        best = self._exact_clause_at(at)
        needs_a_skill = CHECK in self._kind and not self.options.keys() & {"skill", "saved"}
        if not needs_a_skill or self._words_set_aside():
            return best
        near = self._matcher.near_skill_at(at)
        return near if near and (best is None or near.end > best.end) else best

    def _exact_clause_at(self, at: int) -> Match | None:
        """Return the longest clause at a word. In a tie, prefer the first whose option is unset."""
        matches = [
            match
            for match in self._matcher.matches_at(at)
            if match.clause.kinds & self._kind and match.clause.option != self._without
            if not self._ends_in_anothers_keyword(match)
        ]
        longest = [match for match in matches if match.end == matches[0].end]
        return next((one for one in longest if self._has_room_for(one)), next(iter(longest), None))

    def _ends_in_anothers_keyword(self, match: Match) -> bool:
        """Say whether a clause takes a word that starts the next, as in `7 damage 1d6`."""
        ends_in_a_word = self._words[match.end - 1].kind is Kind.PLAIN
        if match.end - match.start < 2 or not ends_in_a_word:
            return False
        following = self._matcher.matches_at(match.end - 1)
        starts_with_a_number = self._words[match.start].kind is not Kind.PLAIN
        can_do_without_it = starts_with_a_number or match.clause.option == "scale"
        return can_do_without_it and any(
            one.has_a_keyword and one.end > match.end for one in following
        )

    def _has_room_for(self, match: Match) -> bool:
        """Say whether a clause can still be taken: its option is unset, or may be repeated.

        A keyword that only gives the same value again is allowed too.
        """
        clause, earlier = match.clause, self.options.get(match.clause.option)
        if clause.option == "versus" and not match.has_a_keyword:
            return "opponents" in self.options and earlier is None
        may_be_said_twice = match.has_a_keyword and not clause.stands_for_a_number
        return earlier is None or clause.repeats or (earlier == match.value and may_be_said_twice)

    def _with_its_text(self, match: Match | None) -> Match | None:
        """Extend a match over the label after a signed number, or the purpose after `for`."""
        if match is None:
            return None
        is_a_purpose = match.clause is PURPOSE and match.has_a_keyword
        if not (is_a_purpose or match.clause.option in ("bonus", "terms")):
            return match
        end = last = match.end
        while end < len(self._words) and not self._words[end - 1].is_closed:
            if self._ends_a_purpose(end) if is_a_purpose else self._matcher.matches_at(end):
                break
            end += 1
            last = last if self._words[end - 1].text in FILLER else end
        text = self._matcher.text(match.end, last)
        if is_a_purpose:
            return match._replace(end=last, value=text)
        number = match.value if match.value[0] in "+-" else f"+{match.value}"
        return match._replace(end=last, value=f"{number} {text}".strip())

    def _ends_a_purpose(self, at: int) -> bool:
        """Say whether the word at an index ends a purpose that began with a mark such as `for`.

        A signed number, a quotation, the skill, or a clause of several words ends one.
        """
        match = self._exact_clause_at(at)
        if match is None or self._words[at].text == "for":
            return False
        if self._words[at].kind in (Kind.SIGNED, Kind.QUOTED):
            return True
        is_several_words = match.has_a_keyword and match.end - at > 1
        is_the_skill = match.clause.decides is not None and not self._is_decided
        return is_the_skill or (is_several_words and match.clause.option != "opponents")

    # Whether it counts

    def _counts(self, match: Match) -> bool:
        """Say whether a clause is surely meant, going by the words on each side of it."""
        before, option = self._words_set_aside(), match.clause.option
        if not self._has_room_for(match) or (before and before[-1].text in reserved.DENIALS):
            return False
        if option == "saved":
            return self._kind is ANY
        if option not in _NAMES and self._counts_something(match.end - 1):
            return False
        if match.clause is PURPOSE:
            return not match.has_a_keyword or self._is_a_clear_purpose(match)
        if option in ("bonus", "terms"):
            return self._is_a_clear_bonus(match)
        if option == "opponents" and not self._matcher.known.is_a_name(match.value.split(", ")[0]):
            return self._is_plain(self._words[match.start + 1 : match.end])
        if option == "modifier" and not self._is_decided:
            return True  # the words before it may be a skill of the typist's own
        is_one_word = match.end - match.start == 1
        if option in _MAY_TOUCH_OTHER_WORDS or (match.has_a_keyword and not is_one_word):
            return True
        if is_one_word and self._words[match.start].kind is Kind.NUMBER:
            follows_an_article = bool(self._run) and self._words[self._run[-1]].text in ARTICLES
            return not (before or follows_an_article or self._may_number_a_foe(match))
        return not before and not self._runs_on(match.end - 1)

    def _runs_on(self, index: int) -> bool:
        """Say whether a word is followed, with no comma, by one that is not filler or a clause."""
        if self._words[index].is_closed or index + 1 == len(self._words):
            return False
        return self._words[index + 1].text not in FILLER and not self._matcher.matches_at(index + 1)

    def _counts_something(self, index: int) -> bool:
        """Say whether a number goes with the next word, as in `30 ft` and `12-5 moving`."""
        number = self._words[index]
        if number.kind is not Kind.NUMBER or not self._runs_on(index):
            return False
        following = self._words[index + 1].text
        is_a_plural = following.endswith("s") and not following.endswith("ss")
        is_a_count = following in reserved.UNITS or (
            is_a_plural and following not in self._reserved
        )
        return is_a_count or not number.text.isdecimal()

    def _may_number_a_foe(self, match: Match) -> bool:
        """Say whether a bare number in an attack may be part of a name, as in `goblin 2`."""
        is_a_copys = any(name.endswith(f" {match.value}") for name in self._matcher.known.names)
        in_the_line = map(self._matcher.matches_at, range(len(self._words)))
        return self._kind is ATTACK and (
            is_a_copys or any(_has(one, "target") for one in in_the_line)
        )

    def _is_a_clear_bonus(self, match: Match) -> bool:
        """Say whether a signed number is surely a bonus.

        Its label must be plain words. With no label, the number must not belong to a rule nearby.
        """
        words = self._words[match.start : match.end]
        label = [one for one in words[1 + words[0].is_named :] if one.kind is not Kind.SIGNED]
        following = None if words[-1].is_closed else self._exact_clause_at(match.end)
        if following and following.clause.stands_for_a_number and following.end == match.end + 1:
            return False
        if label:
            game = self._matcher.known.game
            return self._is_plain([one for one in label if not (game and game.condition(one.text))])
        if match.start == 0 or self._words[match.start - 1].is_closed:
            return True
        if self._run:
            return self._words[match.start - 1].text not in self._reserved
        return not self.taken[-1].clause.stands_for_a_number

    def _is_a_clear_purpose(self, match: Match) -> bool:
        """Say whether the words after a mark such as `for` are surely a purpose.

        They are, unless they are someone's name, hold dice, a flag or `gm`, or end in what may be a
        rule.
        """
        words = self._words[match.start + 1 : match.end]
        if not words:
            following = self._matcher.text(match.end, match.end + 1).lower()
            return following in FILLER or self._exact_clause_at(match.end) is not None
        has_a_rule = any(
            one.kind in (Kind.DICE, Kind.SIGNED_DICE, Kind.FLAG) or one.text == "gm"
            for one in words
        )
        if has_a_rule or self._matcher.known.is_a_name(match.value):
            return False
        if len(words) > 1 and words[-2].text in ARTICLES:
            return True
        last = self._exact_clause_at(match.end - 1)
        if last and self._has_room_for(last) and last.clause.option != "target":
            return False
        return len(words) == 1 or not self._is_reserved(words[-1])

    # The words between clauses

    def _words_set_aside(self) -> list[Word]:
        """Return the words since the last clause or comma, apart from the filler words."""
        words: list[Word] = []
        for word in (self._words[index] for index in self._run):
            words = [] if word.is_closed else [*words, word]
        return [word for word in words if word.text not in FILLER]

    def _end_run(self, *, is_before_the_skill: bool = False) -> None:
        """Take the words since the last clause as the purpose, or else as not understood."""
        runs_into_the_skill = is_before_the_skill and bool(self._words_set_aside())
        words = [self._words[index] for index in self._run]
        while words and words[-1].text in FILLER:
            words.pop()
        while words and words[0].text in ("-", ":"):
            words.pop(0)
        is_the_skill = not (self._is_decided or is_before_the_skill)
        may_be_a_purpose = self._kind in (CHECK, DICE) and not self._has_a_plain_purpose
        is_in_doubt = self._run_is_in_doubt or runs_into_the_skill or is_the_skill
        if words and may_be_a_purpose and not is_in_doubt and self._is_plain(words):
            purpose = self._matcher.line.span(words)
            self._take(Match(PURPOSE, self._run[0], self._run[-1] + 1, purpose))
            self._has_a_plain_purpose = True
        elif words:
            self._unknown.append(words)
        self._run, self._run_is_in_doubt = [], False

    def _is_plain(self, words: Sequence[Word]) -> bool:
        """Say whether words are ordinary text, with no digit, rule word, skill or name among them.

        A single word must also not look like a slip for a rule word or a name.
        """
        for word in words:
            is_an_option = word.is_named and word is not words[-1]
            matches = self._matcher.matches_at(self._words.index(word))
            starts_a_clause = matches and word.text not in (*FILLER, *_KINDS_OF_DAMAGE)
            is_a_name = word.text not in FILLER and self._matcher.known.is_a_name(word.text)
            is_a_letter = len(word.text) == 1 and word.text.isascii()
            if (word.kind is not Kind.PLAIN or is_a_letter) and word.text not in FILLER:
                return False
            if is_an_option or starts_a_clause or is_a_name or self._is_reserved(word):
                return False
        return len(words) != 1 or not self._is_a_slip(words[0].text)

    def _is_reserved(self, word: Word) -> bool:
        names_the_dice = self._kind is DICE and word.text in _KINDS_OF_DAMAGE
        return word.text in self._reserved and not names_the_dice

    def _is_a_slip(self, text: str) -> bool:
        """Say whether a word may stand for a rule's word or a name, as `hadr` and `avg` do."""
        known = self._matcher.known
        game = None if self._kind is DICE else known.game
        meant = (*reserved.words_to_spell(game), *map(key, known.names))
        return text not in self._reserved and any(may_stand_for(text, one) for one in meant)
