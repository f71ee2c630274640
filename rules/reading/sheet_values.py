"""Reading a sheet's names and values, whether they were typed or came from a file."""

import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from statistics import median_high

from rules.base.skills import Ambiguous, SkillList, base_skill
from rules.base.unrolled import LARGE_AMOUNTS, LEVEL, is_unrolled, unrolled_name
from rules.errors import Refusal
from rules.reading.notes import Note, summed_up
from rules.reading.numbers import MAX_AMOUNT, MAX_NUMBER, parse_number
from rules.reading.shorthands import Reading, combined, read_shorthand
from rules.reading.stat_blocks import EXAMPLE, pairs_in, trained_in
from rules.text import MAX_NAME, key, listed, plain, quoted, signed, tidy, within

MAX_VALUES = 100
RESERVED = ("name", "game", "npc", "start", "counters")
SHORTEST_GUESS = 3
"""The fewest letters from which a skill is guessed. Two are too few: `AC` is not Acrobatics."""
STEM_LENGTH = 5
"""Names that start with this many of the same letters may be one word: persuade, Persuasion."""
LEAST_MEDIAN_SCORE = 9

_RESPELT = "Read {}."
_TAKEN = "Took {}."
_KEPT = "Kept {}."
_NO_NUMBER = "Not saved: {}. Each needs a single whole number, such as +4."
_NO_TRAINING = (
    "I ignored the “trained” marks on {}, because this game doesn't use them. Enter a number for "
    "each skill."
)
_NOT_TRAINABLE = (
    "I ignored the “trained” marks on {}, because I don't recognise those skills. Type the full "
    "skill name, or enter a number for it."
)

_FOOTNOTE_MARKS = re.compile("[*†‡§¹²³⁰⁴-⁹]")
_NO_VALUE = re.compile(r"(?:-+\.?|n/a)(?: ?\([^()]*\))?")
_VALUE = re.compile(
    r"(?P<number>[+-]? ?\d+)"
    r"(?:[.,]0{1,2})?"  # a cell formatted with decimals
    r"(?: ?\( ?(?P<remark>[^()]*?) ?\)(?: ?\([^()]*\))*)?"
    r"\.?"
)
_TOTAL = re.compile(r"[+-]\d+")


def parse_values(typed: str, skills: SkillList) -> Reading:
    """Read `Climb +4, Awareness 2`, or a stat block. Refuse it if a skill's number is unclear."""
    pairs = pairs_in(typed, skills)
    reading = read_values(pairs, skills)
    if pairs and reading.is_empty:
        raise no_values(typed, reading.notes)
    return reading


def no_values(typed: str, notes: Iterable[Note]) -> Refusal:
    """Return the refusal for text in which no value was found, given the notes on reading it."""
    unused = [note for note in notes if note.sentence in (_NO_TRAINING, _NOT_TRAINABLE)]
    reason = f"I can't read {quoted(typed)}. Give each skill one whole number, from -999 to 999."
    return Refusal(" ".join(summed_up(unused)) or reason, EXAMPLE)


def read_values(pairs: Collection[tuple[str, str | int]], skills: SkillList) -> Reading:
    """Read a whole sheet's names and numbers."""
    reading = ValueReader(skills, [name for name, _ in pairs]).read(pairs)
    if len(reading.values) > MAX_VALUES:
        raise Refusal(f"A sheet holds at most {MAX_VALUES} values.")
    return reading


class ValueReader:
    """Reads the values of one sheet."""

    def __init__(self, skills: SkillList, typed_names: Collection[str] = ()) -> None:
        """Take every name on the sheet. No other name is taken for one that these spell out."""
        self._skills = skills
        self._keys_spelt_out = set(map(key, typed_names))
        self._skills_spelt_out = set(map(skills.exactly, typed_names))

    def read(self, pairs: Iterable[tuple[str, str | int]]) -> Reading:
        """Read some of the sheet's names and values, with any shorthands among them."""
        parts = []
        for name, cell in pairs:
            shorthand = self.written_out(name, str(cell))
            spelt_out = shorthand.values.items() if shorthand else [(name, cell)]
            parts += [self._read_pair(one, str(value)) for one, value in spelt_out]
            if shorthand:
                parts.append(shorthand._replace(values={}))
        return combined(parts)

    def written_out(self, name: str, cell: str) -> Reading | None:
        """Return what a list of trained skills or a game's shorthand stands for, if this is one."""
        items = trained_in(name, cell, self._skills)
        if len(items) > MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} trained skills.")
        if items:
            return combined(_read_trained(item, self._skills) for item in items)
        return read_shorthand(name, cell, self._skills.shorthands)

    def proper_name(self, typed: str) -> str:
        """Return the name under which a value is kept: the game's name for it, if it has one."""
        skills, unmarked = self._skills, _FOOTNOTE_MARKS.sub("", tidy(typed))
        if known := skills.exactly(unmarked) or unrolled_name(unmarked):
            # A sheet may have both Attack and Attack Bonus.
            is_another_word = not key(known).startswith(key(unmarked))
            return tidy(typed) if is_another_word and key(known) in self._keys_spelt_out else known
        with suppress(Refusal):
            guess = skills.find(unmarked).name
            is_free = base_skill(guess) in skills.names and guess not in self._skills_spelt_out
            if is_free and len(key(unmarked)) >= SHORTEST_GUESS:
                return guess
        return tidy(typed)

    def _read_pair(self, typed: str, cell: str) -> Reading:
        """Read one name and its number.

        A bad number under one of the game's skills is refused. Under another name, it is left out.
        """
        skills, name = self._skills, self.proper_name(typed)
        text = plain(_FOOTNOTE_MARKS.sub("", cell))
        unmarked = _FOOTNOTE_MARKS.sub("", typed)
        is_a_skill = name == skills.exactly(unmarked) or (
            base_skill(name) in skills.names and base_skill(name) in skills.named_within(unmarked)
        )
        if _NO_VALUE.fullmatch(text) or not (text or is_a_skill):
            return Reading({}, [Note(_NO_NUMBER, name if is_a_skill else quoted(typed))])
        if not text:
            raise Refusal(f"I can't read {quoted(typed)}. Give it one whole number.", EXAMPLE)
        try:
            number, notes = _read_number(text, cell, name, skills)
        except Refusal:
            if is_a_skill:
                raise
            return Reading({}, [Note(_NO_NUMBER, f"{quoted(typed)} ({quoted(cell)})", typed)])
        if not within(name, MAX_NAME, "A skill"):
            raise Refusal("Name a skill.", EXAMPLE)
        if key(name) in RESERVED:
            raise Refusal(f"{quoted(name)} can't be a skill: sheet files use it as a heading.")
        if key(name) != key(typed):
            notes.append(Note(_RESPELT, f"{quoted(typed)} as {name}"))
        elif _is_own_skill(name, skills):
            alike = skills.named_within(name) or skills_near(name, skills)
            if similar := [skill for skill in alike if skill not in self._skills_spelt_out]:
                notes.append(Note(_KEPT, f"{quoted(typed)} apart from {listed(similar[:3])}"))
        return Reading({name: number}, notes)


def _read_trained(typed: str, skills: SkillList) -> Reading:
    """Name one trained skill properly, or leave it out with a note if it can't be trained."""
    if skills.training is None:
        return Reading({}, [Note(_NO_TRAINING, quoted(typed))])
    name = ValueReader(skills).proper_name(typed)
    is_a_skill = base_skill(name) in skills.names and base_skill(name) not in skills.attributes
    if not is_a_skill or len(name) > MAX_NAME:
        return Reading({}, [Note(_NOT_TRAINABLE, quoted(typed))])
    notes = [Note(_RESPELT, f"{quoted(typed)} as {name}")] if key(name) != key(typed) else []
    return Reading({}, notes, trained=(name,))


def _read_number(text: str, cell: str, name: str, skills: SkillList) -> tuple[int, list[Note]]:
    """Read `+7`, `4 (+7)` as ranks and their total, `+7 (4 ranks)`, or a Level's `3 Pirate`."""
    what = f"value of {name}"
    most = MAX_AMOUNT if name in LARGE_AMOUNTS else MAX_NUMBER
    if name in LARGE_AMOUNTS and re.fullmatch(r"\d{1,3}(?:,\d{3})+", text):
        text = text.replace(",", "")
    if name == LEVEL:
        text = re.sub(r"^(\d+) [^\d(]\D*$", r"\1 (role)", text)
    match = _VALUE.fullmatch(text if skills.are_signed else re.sub(r"(?<=\d) ?%", "", text))
    if not match:
        return parse_number(cell, what), []
    number, remark = parse_number(match["number"], what, -most, most), match["remark"]
    if skills.is_a_score(name):
        return _read_score(number, match, name, skills)
    if remark is None:
        return number, []
    is_a_modifier = name in skills.attributes and remark == str(_modifier_for(number))
    if text[0].isdigit() and (is_a_modifier or _TOTAL.fullmatch(remark)):
        number = parse_number(remark, what, -most, most)
    shown = number if is_unrolled(name) else signed(number)
    return number, [Note(_TAKEN, f"{shown} for {name} from {quoted(cell)}")]


def _read_score(
    number: int, value: re.Match[str], name: str, skills: SkillList
) -> tuple[int, list[Note]]:
    """Read an attribute's score, such as `15`, and return it with any note.

    A signed number such as `+2` is a modifier, and is kept as the least score that gives it.
    """
    if not value["number"][0].isdigit():
        score = skills.number_to_keep(name, number)
        return score, [Note(_KEPT, f"{name} {signed(number)} as a score of {score}")]
    modifier, remark = skills.number_to_roll(name, number), value["remark"] or ""
    if _TOTAL.fullmatch(remark) and int(remark) != modifier:
        raise Refusal(
            f"In this game, {name} {number} means a modifier of {signed(modifier)}, but you "
            f"wrote {remark}. Enter just the score or just the modifier."
        )
    return number, []


def skills_near(name: str, skills: SkillList) -> list[str]:
    """Return the game's skills that a skill of one's own may have been meant as."""
    if not _is_own_skill(name, skills):
        return []
    try:
        skills.find(name)
    except Ambiguous as doubt:
        return [meaning.label for meaning in doubt.meanings]
    except Refusal:
        return []
    stem = key(name)[:STEM_LENGTH]
    return [skill for skill in skills.names if key(skill)[:STEM_LENGTH] == stem]


def _is_own_skill(name: str, skills: SkillList) -> bool:
    is_known = base_skill(name) in skills.names or is_unrolled(name)
    return not is_known and len(key(name)) >= SHORTEST_GUESS


def modifiers_of_scores(values: Mapping[str, int], skills: SkillList) -> dict[str, int]:
    """Return each attribute's modifier if the values look like scores, as `Str 16, Dex 12` do."""
    scores = {name: value for name, value in values.items() if name in skills.attributes}
    if not scores or median_high(scores.values()) < LEAST_MEDIAN_SCORE:
        return {}
    return {name: _modifier_for(score) for name, score in scores.items() if score > 0}


def _modifier_for(score: int) -> int:
    return (score - 10) // 2
