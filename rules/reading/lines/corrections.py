"""What to offer for a line that is not wholly understood. Nothing here is ever applied unasked."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.errors import Refusal
from rules.reading.lines import reserved
from rules.reading.lines.clauses import ATTACK, CHECK, DICE, FILLER, Clause
from rules.reading.lines.matching import Known, Match, Matcher, clauses_of
from rules.reading.lines.reader import Reading, first_look_at, read, roller_in
from rules.reading.near_names import may_stand_for
from rules.reading.words import Kind, Word, in_quotes
from rules.text import key, numbers_in, quoted

MOST_CORRECTIONS = 3
MOST_WORDS_CORRECTED = 8
MOST_WORDS_READ_AGAIN = 120
"""Each proposal is tried by reading the whole line again, so a long line gets fewer of them."""
PERCENT_ALIKE = 70
SECRET_CALLS = {"Make it a blind call": "blind", "Keep the difficulty secret": "secret-difficulty"}
ALIKE_IN_MEANING = (
    ("sneak", "hide", "Stealth"),
    ("spot", "listen", "look", "Notice", "Awareness", "Perception"),
    ("lie", "deceive", "Bluff", "Deception"),
    ("persuade", "convince", "Diplomacy", "Persuasion"),
    ("Insight", "Sense Motive", "Social Insight"),
    ("lockpick", "Devices", "Disable Device", "Disarm"),
    ("Search", "Investigate", "investigation", "Deduction"),
)
"""Groups of names that other games, and everyday speech, use for the same skill."""


class Correction(NamedTuple):
    """Another line that the typist may have meant."""

    label: str
    line: str


def with_unknown_words_as_purpose(reading: Reading) -> str:
    """Return the line with each run of words that is not understood made into a purpose."""
    text = reading.line.text
    for run in reversed(reading.unknown):
        typed = reading.line.span(run)
        text = text[: run[0].start] + _as_a_purpose(typed) + text[run[0].start + len(typed) :]
    return text


def _as_a_purpose(text: str) -> str:
    return in_quotes(re.sub(r"^(?:for |[#!] ?)", "", text, flags=re.IGNORECASE))


def corrections_for(
    reading: Reading, known: Known, is_of_use: Callable[[Reading], bool] = lambda _: True
) -> list[Correction]:
    """Return the likeliest corrections to a line that is not wholly understood.

    Each one says what to roll, and leaves less of the line in doubt. `is_of_use` says whether the
    command that was typed could carry out a corrected line.
    """
    matcher, _ = first_look_at(reading.line.text, known)
    doubts = len(reading.unknown) + (not reading.says_what_to_roll)

    def is_better(line: str) -> bool:
        with suppress(Refusal):
            corrected = read(roller_in(line, known)[1], known)
            is_clearer = corrected.says_what_to_roll and len(corrected.unknown) < doubts
            return is_clearer and is_of_use(corrected)
        return False

    better: dict[str, Correction] = {}
    runs = reading.unknown[:MOST_CORRECTIONS]
    proposals = (one for run in runs for one in _Proposer(reading, matcher, run).proposals())
    for correction in islice(proposals, MOST_WORDS_READ_AGAIN // max(1, len(matcher.words))):
        if len(better) < MOST_CORRECTIONS and is_better(correction.line):
            better.setdefault(correction.label, correction)
    return list(better.values())


def as_a_new_skill(reading: Reading) -> list[Correction]:
    """Offer the first words that are not understood as a skill of the typist's own."""
    run = reading.unknown[0] if reading.unknown else ()
    words = list(takewhile(lambda word: word.kind is Kind.PLAIN, run))
    if not words:
        return []
    name = reading.line.span(words)
    line = reading.line.respelt(words, f"skill: {in_quotes(name)}")
    return [Correction(f"Roll {quoted(name)} as a skill", line)]


class _Proposer:
    """Proposes other ways to write one run of words that is not understood."""

    def __init__(self, reading: Reading, matcher: Matcher, run: Sequence[Word]) -> None:
        self._reading, self._line, self._run = reading, reading.line, run
        self._matcher, self._known = matcher, matcher.known

    def proposals(self) -> Iterator[Correction]:
        words = [word for word in self._run if word.text not in FILLER][:MOST_WORDS_CORRECTED]
        for length in (3, 2, 1):
            for start in range(len(words) - length + 1):
                yield from self._nearest(words[start : start + length])
        covered_to = 0
        for word in words:
            yield from self._as_another_kind_of_thing(word)
            if word.start >= covered_to:
                yield from self._set_apart(word)
            if word.text in reserved.DENIALS:
                break
            for match, name in self._matches_at(word):
                if match.clause.option == "target":
                    covered_to = name[-1].end

    def _in_place_of(self, words: Sequence[Word], rule: str) -> str:
        """Return the line with `rule` in place of `words`, and the rest of the run as a purpose."""
        before = [one for one in self._run if one.start < words[0].start]
        after = [one for one in self._run if one.start > words[-1].start]
        while before and before[-1].text in FILLER:
            before.pop()
        rest = f"{self._line.span(before)} {self._line.span(after)}".strip()
        purpose = f" {_as_a_purpose(rest)}" if rest not in ("", "for") else ""
        return self._line.respelt(self._run, f", {rule},{purpose}").strip(" ,").replace(" ,", ",")

    def _matches_at(self, word: Word) -> Iterator[tuple[Match, Sequence[Word]]]:
        """Yield each clause that starts at a word and ends within the run, with its words."""
        words = self._matcher.words
        for match in self._matcher.matches_at(words.index(word)) if word in words else ():
            if words[match.end - 1].end <= self._run[-1].end:
                yield match, words[match.start : match.end]

    def _set_apart(self, word: Word) -> Iterator[Correction]:
        """Offer to set a clause apart with commas, where it ran into words that are not understood.

        An example is a stray number that may be the difficulty.
        """
        for match, words in self._matches_at(word):
            option, typed = match.clause.option, self._line.span(words)
            if match.clause.kinds & self._reading.kind and option not in ("purpose", "opponents"):
                label = typed if match.has_a_keyword else f"{option}: {typed}"
                yield Correction(label[0].upper() + label[1:], self._in_place_of(words, typed))
                return

    def _as_another_kind_of_thing(self, word: Word) -> Iterator[Correction]:
        """Offer what a name, a number or some dice could be in this kind of line."""
        line, kind = self._line, self._reading.kind
        if word.kind is Kind.DICE and kind is not DICE:
            as_damage = self._in_place_of([word], f"damage {word.text}")
            yield Correction(f"Damage {word.text}", as_damage)
            as_dice = f"{word.text} {in_quotes(line.respelt([word], ''))}"
            yield Correction(f"Roll {word.text}", as_dice)
        if word.kind is Kind.NUMBER and kind is DICE:
            for rule in (f"+{word.text}", f"vs {word.text}"):
                yield Correction(rule, self._in_place_of([word], rule))
        if word.text in reserved.WORDS_FOR_SECRECY and self._known.may_referee:
            for label, visibility in SECRET_CALLS.items():
                yield Correction(label, self._in_place_of([word], f"visibility {visibility}"))
        if with_a_unit := re.fullmatch(r"([+-]?\d+)[%d]", word.text):  # as in `60%` or `+1d`
            yield Correction(with_a_unit[1], line.respelt([word], with_a_unit[1]))
        spaced = re.sub(r"(?<=[a-z]{3})(?=-?\d+$)", " ", word.text)
        if spaced != word.text:
            yield Correction(spaced, line.respelt([word], spaced))
        for name in self._known.names if kind is ATTACK else ():
            if name.endswith(f" {word.text}"):
                yield Correction(name, line.respelt([word], name))
        for match, words in self._matches_at(word):
            if match.clause.option == "opponents" and kind is CHECK:
                yield from self._opposing_skills(words)
            if match.clause.option == "target":
                yield from self._roles_for(match.value, words)

    def _roles_for(self, name: str, words: Sequence[Word]) -> Iterator[Correction]:
        """Offer the parts that someone who is named beside a check or dice could play."""
        known, kind = self._known, self._reading.kind
        if kind is DICE:
            amount = self._reading.options["dice"].strip()
            yield Correction(f"Damage to {name}", f"damage {amount}, {name}")
            yield Correction(f"Heal {name}", f"heal {amount}, {name}")
        if kind is CHECK and known.may_referee:
            yield Correction(f"{name} rolls", self._in_place_of(words, f"as {name}"))
        if kind is CHECK and (known.is_an_npc(name) or known.may_referee):
            yield Correction(f"Attack {name}", self._in_place_of(words, f"attack {name}"))
            yield Correction(f"Attack {name}", f"attack {self._line.text}")
        if kind is CHECK:
            yield Correction(f"Help {name}", self._in_place_of(words, f"help {name}"))

    def _opposing_skills(self, words: Sequence[Word]) -> Iterator[Correction]:
        """Offer skills for a contest's other side to roll.

        The choices are a skill that the roller's skill usually opposes, the roller's skill itself,
        and that skill's attribute.
        """
        game, typed = self._known.game, self._reading.options.get("skill")
        if game and typed:
            skill = game.skills.find(typed, self._known.own_skills).name
            opposing = [one for one, to in (game.dialect.opposed_by or {}).items() if to == skill]
            for name in filter(None, [*opposing[:1], skill, game.skills.attribute(skill)]):
                rule = f"{self._line.span(words)}, versus: {name}"
                yield Correction(f"They roll {name}", self._in_place_of(words, rule))

    def _nearest(self, words: Sequence[Word]) -> Iterator[Correction]:
        """Offer the skills, names, saved rolls and keywords that are most like some words."""
        known, typed = self._known, self._line.span(words)
        if known.game is None:
            return
        skills = [*known.own_skills, *known.game.skills.names]
        alike = [one for one in ALIKE_IN_MEANING if typed.lower() in map(str.lower, one)]
        names = [name for same in alike for name in same if name in skills]
        names += [name for name in skills if len(typed) > 1 and key(name).startswith(key(typed))]
        keywords = sorted(reserved.words_to_spell(known.game)) if len(words) == 1 else []
        choices = [
            choice
            for choice in (*known.sheet.saved_rolls, *known.names, *skills, *keywords)
            if choice[0].lower() == typed[0].lower() and numbers_in(choice) == numbers_in(typed)
        ]
        nearest = process.extract(
            typed, choices, scorer=fuzz.ratio, processor=key, score_cutoff=PERCENT_ALIKE
        )
        names += [one for one, *_ in nearest]
        names += [one for one in choices if key(typed) and may_stand_for(key(typed), key(one))]
        for name in dict.fromkeys(names):
            if key(name) != key(typed) and typed.lower() not in keywords:
                yield Correction(name, self._line.respelt(words, name))


def advice_on(reading: Reading, known: Known) -> str:
    """Return advice on the first unknown word that asks for what a check can't do, if any does."""
    advice = reserved.advice_for(known.game) if known.game and reading.kind is not DICE else {}
    words = [word.text.lstrip("-") for run in reading.unknown for word in run]
    return next((advice[word] for word in words if word in advice), "")


def likeliest_clause(reading: Reading, known: Known) -> Clause:
    """Return the clause whose words, or whose meaning, are most like what is not understood."""
    words = {word.text for run in reading.unknown for word in run} - set(FILLER)

    def shared_words(clause: Clause) -> int:
        in_meaning = set(re.findall("[a-z]{4,}", clause.meaning.lower()))
        return 2 * len(words & clause.words) + len(words & in_meaning)

    fitting = [one for one in clauses_of(known.game) if one.kinds & reading.kind]
    if reading.says_what_to_roll:
        fitting.sort(key=lambda clause: clause.option != "purpose")
    return max(fitting, key=shared_words)
