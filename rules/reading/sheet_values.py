"""Reading a sheet's names and values, whether they were typed or came from a file."""

import re
from collections.abc import Collection, Iterable, Mapping
from statistics import median_high
from typing import NamedTuple

from rules.base.skills import Ambiguous, SkillList, base_skill
from rules.base.unrolled import LARGE_AMOUNTS, LEVEL, is_unrolled, unrolled_name
from rules.errors import Refusal
from rules.reading.notes import Note, summed_up
from rules.reading.numbers import MAX_AMOUNT, MAX_NUMBER, parse_number
from rules.reading.shorthands import Reading, gathered, read_shorthand
from rules.reading.stat_blocks import (
    EXAMPLE,
    after_trained_label,
    has_a_value,
    pairs_in,
    split_entries,
)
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
_KEPT_APART = "Kept {}."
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
    r"(?: ?\((?P<remark>[^()]*)\)(?: ?\([^()]*\))*)?"
    r"\.?"
)
_WITH_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+")
_TOTAL = re.compile(r"[+-]\d+")
_LEVEL_AND_ROLE = re.compile(r"(?P<number>\d+) \D+")
_AND = re.compile(r"(?:^| )(?:and|&) (?![^()]*\))", re.IGNORECASE)


class _Name(NamedTuple):
    """What a name on a sheet was taken to be."""

    name: str
    is_certain: bool = False
    """Whether the name spells one of the game's skills. If so, a bad value is refused."""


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
    if unused:
        return Refusal(" ".join(summed_up(unused)), EXAMPLE)
    return Refusal(
        f"I can't read {quoted(typed)}. Give each skill one whole number, from -999 to 999.",
        EXAMPLE,
    )


def read_values(pairs: Iterable[tuple[str, str | int]], skills: SkillList) -> Reading:
    """Read a whole sheet's names and numbers."""
    pairs = list(pairs)
    return read_part(pairs, skills, Spellings.of([name for name, _ in pairs], skills))


class Spellings(NamedTuple):
    """The names that a sheet spells out. No other name on it is taken for one of them."""

    keys: Collection[str]
    skills: Collection[str | None]

    @classmethod
    def of(cls, names: Collection[str], skills: SkillList) -> "Spellings":
        """Return the spellings in a sheet's names, as those were typed."""
        return cls(set(map(key, names)), set(map(skills.exactly, names)))


def read_part(
    pairs: Iterable[tuple[str, str | int]], skills: SkillList, spellings: Spellings
) -> Reading:
    """Read some of a sheet's names and values, after expanding any shorthands among them."""
    spelt_out: list[tuple[str, str | int]] = []
    parts = []
    for name, cell in pairs:
        part = written_out(name, str(cell), skills)
        if part is None:
            spelt_out.append((name, cell))
        else:
            spelt_out += part.values.items()
            parts.append(part)
    values, notes = _read_numbers(spelt_out, skills, spellings)
    notes += [note for part in parts for note in part.notes]
    return gathered(values, notes, parts)


def written_out(name: str, cell: str, skills: SkillList) -> Reading | None:
    """Return what a list of trained skills or a game's shorthand stands for, if this is one."""
    entries = split_entries(cell) if after_trained_label(name) == "" else []
    if entries and not any(has_a_value(entry, skills) for entry in entries):
        return _read_trained(entries, skills)
    return read_shorthand(name, cell, skills.shorthands)


def _read_trained(entries: list[str], skills: SkillList) -> Reading:
    """Name each trained skill properly. Leave out, with a note, what can't be trained."""
    items = [item.strip(" .*_") for entry in entries for item in _AND.split(entry) if item]
    if len(items) > MAX_VALUES:
        raise Refusal(f"A sheet holds at most {MAX_VALUES} trained skills.")
    if skills.training is None:
        return Reading({}, [Note(_NO_TRAINING, quoted(item)) for item in items])
    trained = []
    notes = []
    for typed in (name for item in items for name in _skills_in_a_row(item, skills)):
        name = proper_name(typed, skills, Spellings((), ()))
        is_a_skill = base_skill(name) in skills.names and base_skill(name) not in skills.attributes
        if not is_a_skill or len(name) > MAX_NAME:
            notes.append(Note(_NOT_TRAINABLE, quoted(typed)))
            continue
        trained.append(name)
        if key(name) != key(typed):
            notes.append(Note(_RESPELT, f"{quoted(typed)} as {name}"))
    return Reading({}, notes, tuple(trained))


def _skills_in_a_row(item: str, skills: SkillList) -> list[str]:
    """Split `climb swim` into its skills. Return any other text whole."""
    if "(" in item or len(item) > MAX_NAME:
        return [item]
    named = skills.named_within(item)
    is_only_skills = len(named) > 1 and len(key("".join(named))) == len(key(item))
    return named if is_only_skills else [item]


def _read_numbers(
    pairs: Iterable[tuple[str, str | int]], skills: SkillList, spellings: Spellings
) -> tuple[dict[str, int], list[Note]]:
    """Name each value properly and read its number.

    A bad value under one of the game's skills is refused. Under any other name, it is left out.
    """
    values: dict[str, int] = {}
    taken: set[str] = set()
    notes = []
    for typed, cell in pairs:
        found = _read_name(tidy(typed), skills, spellings)
        number, value_note = _read_value(found, str(cell), typed, skills)
        if value_note:
            notes.append(value_note)
        if number is None or values.get(found.name) == number:
            continue
        _check_room(found.name, taken)
        taken.add(key(found.name))
        values[found.name] = number
        if key(found.name) != key(typed):
            notes.append(Note(_RESPELT, f"{quoted(typed)} as {found.name}"))
        elif similar := _skills_like(found.name, skills, spellings):
            notes.append(Note(_KEPT_APART, f"{quoted(typed)} apart from {listed(similar[:3])}"))
    return values, notes


def proper_name(typed: str, skills: SkillList, spellings: Spellings) -> str:
    """Return the name under which a value would be kept."""
    return _read_name(tidy(typed), skills, spellings).name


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


def modifiers_of_scores(values: Mapping[str, int], skills: SkillList) -> dict[str, int]:
    """Return each attribute's modifier if the values look like scores, as `Str 16, Dex 12` do."""
    scores = {name: value for name, value in values.items() if name in skills.attributes}
    if not scores or median_high(scores.values()) < LEAST_MEDIAN_SCORE:
        return {}
    return {name: _modifier_for(score) for name, score in scores.items() if score > 0}


def _modifier_for(score: int) -> int:
    return (score - 10) // 2


def _is_own_skill(name: str, skills: SkillList) -> bool:
    is_known = base_skill(name) in skills.names or is_unrolled(name)
    return not is_known and len(key(name)) >= SHORTEST_GUESS


def _skills_like(name: str, skills: SkillList, spellings: Spellings) -> list[str]:
    if not _is_own_skill(name, skills):
        return []
    similar = skills.named_within(name) or skills_near(name, skills)
    return [skill for skill in similar if skill not in spellings.skills]


def _check_room(name: str, taken: set[str]) -> None:
    """Refuse a name that a sheet can't hold beside those already `taken`."""
    within(name, MAX_NAME, "A skill")
    if not name:
        raise Refusal("Name a skill.", EXAMPLE)
    if key(name) in RESERVED:
        raise Refusal(f"{quoted(name)} can't be a skill: sheet files use it as a heading.")
    if key(name) in taken:
        raise Refusal(f"{name} is given twice. Keep one of them.")
    if len(taken) == MAX_VALUES:
        raise Refusal(f"A sheet holds at most {MAX_VALUES} values.")


def _read_name(typed: str, skills: SkillList, spellings: Spellings) -> _Name:
    """Find the game's name for `typed`, or keep it."""
    unmarked = _FOOTNOTE_MARKS.sub("", typed)
    if known := skills.exactly(unmarked) or unrolled_name(unmarked):
        is_another_word = not key(known).startswith(key(unmarked))
        if is_another_word and key(known) in spellings.keys:
            return _Name(typed)  # a sheet may have both Attack and Attack Bonus
        return _Name(known, is_certain=known in skills.names)
    if not SHORTEST_GUESS <= len(key(unmarked)) <= MAX_NAME:
        return _Name(typed)
    try:
        guess = skills.find(unmarked).name
    except Refusal:
        return _Name(typed)
    if base_skill(guess) in skills.names and guess not in spellings.skills:
        is_certain = base_skill(guess) in skills.named_within(unmarked)
        return _Name(guess, is_certain)
    return _Name(typed)


def _read_value(
    found: _Name, cell: str, typed_name: str, skills: SkillList
) -> tuple[int | None, Note | None]:
    """Return the number in a cell, or `None` if it is left out, and any note on that."""
    text = plain(_FOOTNOTE_MARKS.sub("", cell))
    if _NO_VALUE.fullmatch(text) or not (text or found.is_certain):
        return None, Note(_NO_NUMBER, found.name if found.is_certain else quoted(typed_name))
    if not text:
        raise Refusal(f"I can't read {quoted(typed_name)}. Give it one whole number.", EXAMPLE)
    try:
        return _read_number(text, cell, found.name, skills)
    except Refusal:
        if found.is_certain:
            raise
        return None, Note(_NO_NUMBER, f"{quoted(typed_name)} ({quoted(cell)})", typed_name)


def _read_number(text: str, cell: str, name: str, skills: SkillList) -> tuple[int, Note | None]:
    """Read `+7`, `4 (+7)` as ranks and their total, `+7 (4 ranks)`, or a Level's `3 Pirate`."""
    what = f"value of {name}"
    if name in LARGE_AMOUNTS and _WITH_THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    most = MAX_AMOUNT if name in LARGE_AMOUNTS else MAX_NUMBER
    match = _VALUE.fullmatch(text if skills.are_signed else re.sub(r"(?<=\d) ?%", "", text))
    if match and skills.is_a_score(name):
        return _read_score(match["number"], match["remark"], name, skills)
    if match and match["remark"] is None:
        return parse_number(match["number"], what, -most, most), None
    if match:
        first, remark = match["number"], match["remark"].strip()
        counts = (
            remark
            if _brackets_hold_the_modifier(first, remark, name in skills.attributes)
            else first
        )
    elif name == LEVEL and (level := _LEVEL_AND_ROLE.fullmatch(text)):
        counts = level["number"]
    else:
        return parse_number(cell, what), None
    number = parse_number(counts, what, -most, most)
    shown = number if is_unrolled(name) else signed(number)
    return number, Note(_TAKEN, f"{shown} for {name} from {quoted(cell)}")


def _read_score(
    typed: str, remark: str | None, name: str, skills: SkillList
) -> tuple[int, Note | None]:
    """Read an attribute's score, such as `15`, and return it with any note.

    A signed number such as `+2` is a modifier, and is kept as the least score that gives it.
    """
    number = parse_number(typed, f"value of {name}")
    if typed[0].isdigit():
        modifier = skills.number_to_roll(name, number)
        if remark and _TOTAL.fullmatch(remark) and int(remark) != modifier:
            raise Refusal(
                f"In this game, {name} {number} means a modifier of {signed(modifier)}, but you "
                f"wrote {remark}. Enter just the score or just the modifier."
            )
        return number, None
    score = skills.number_to_keep(name, number)
    return score, Note("Kept {}.", f"{name} {signed(number)} as a score of {score}")


def _brackets_hold_the_modifier(first: str, remark: str, is_attribute: bool) -> bool:
    """Tell whether the brackets hold the total of some ranks, or the modifier of a score."""
    if not first[0].isdigit():
        return False
    if _TOTAL.fullmatch(remark):
        return True
    return is_attribute and remark == str(_modifier_for(parse_number(first, "score")))
