"""Reading a pasted sheet line by line, so that an unreadable line does not spoil the others."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from rules.base.skills import SkillList, base_skill
from rules.base.unrolled import unrolled_name, value_key
from rules.errors import Refusal
from rules.reading.notes import Note
from rules.reading.sheet_values import ValueReader
from rules.reading.shorthands import Reading, combined
from rules.reading.stat_blocks import TRAINED, Pair, pairs_in, whole_lines
from rules.text import key, quoted

WORDS_IN_A_NAME = 4

_SHORT_NAME_AND_NUMBER = re.compile(
    rf"(?:[^\s:.]+ ){{1,{WORDS_IN_A_NAME}}}[+\-−–]?[\d.,]+(?: ?\([^()]*\))?[.*†‡]?"
)
_UNREADABLE = "Left out what I can't read: {}."
_IN_PROSE = (
    "I didn't save {}. Put each custom skill on its own line with its number, such as Sailing +3."
)
_AT_ODDS = "I skipped {}, because the same name appears with different numbers."


class Paste(NamedTuple):
    """What a pasted block gives."""

    reading: Reading
    mentioned: set[str]
    """The keys of the names in the pasted block, whether or not their numbers were read."""
    faults: list[Refusal]

    def mentions(self, name: str, skills: SkillList) -> bool:
        """Say whether a name on a sheet is somewhere in the block."""
        return _key_of(name, skills) in self.mentioned


def read_paste(typed: str, skills: SkillList, known: Collection[str] = ()) -> Paste:
    """Read each line that can be read, and list the others.

    `known` holds the names that a sheet has already.
    """
    lines = whole_lines(typed, skills)
    faults: dict[str, Refusal] = {}
    pairs: dict[str, list[Pair]] = {}
    for line in lines:
        try:
            pairs[line] = pairs_in(line, skills)
        except Refusal as refusal:
            faults[line] = refusal

    every_pair = [pair for on_a_line in pairs.values() for pair in on_a_line]
    reader = ValueReader(skills, [pair.name for pair in every_pair])
    readings: dict[str, Reading] = {}
    mentioned = set()
    for line, on_a_line in pairs.items():
        try:
            valued = [pair for pair in on_a_line if not reader.written_out(*pair)]
            mentioned |= {_key_of(reader.proper_name(pair.name), skills) for pair in valued}
            readings[line] = reader.read(on_a_line)
        except Refusal as refusal:
            faults[line] = refusal
            continue
        if len(lines) > 1 and not all(_is_plain(pair, skills) for pair in valued):
            readings[line] = _without_new_names(line, readings[line], skills, known)

    at_odds = _lines_at_odds(readings)
    notes = [Note(_UNREADABLE, quoted(line)) for line in lines if line in faults]
    notes += [Note(_AT_ODDS, quoted(line)) for line in at_odds]
    agreed = [reading for line, reading in readings.items() if line not in at_odds]
    unread = [*faults, *at_odds]
    if skills.training is None:
        unread += [pair.value for pair in every_pair if pair.name == TRAINED]
    mentioned |= {_key_of(phrase, skills) for phrase in _phrases_in(unread)}
    return Paste(combined([Reading({}, notes), *agreed]), mentioned, list(faults.values()))


def _is_plain(pair: Pair, skills: SkillList) -> bool:
    """Say whether a pair is known to the game, or is a short name and a number."""
    return _is_the_games(pair.name, skills) or bool(
        _SHORT_NAME_AND_NUMBER.fullmatch(" ".join(pair))
    )


def _is_the_games(name: str, skills: SkillList) -> bool:
    return bool(skills.exactly(base_skill(name)) or unrolled_name(name))


def _without_new_names(
    line: str, reading: Reading, skills: SkillList, known: Collection[str]
) -> Reading:
    """Keep only the names that are the game's or the sheet's, and note each of the others."""
    values = {
        name: value
        for name, value in reading.values.items()
        if _is_the_games(name, skills) or key(name) in map(key, known)
    }
    left_out = [name for name in reading.values if name not in values]
    notes = [Note(_IN_PROSE, f"{quoted(name)} in {quoted(line)}") for name in left_out]
    return reading._replace(values=values, notes=[*reading.notes, *notes])


def _lines_at_odds(readings: Mapping[str, Reading]) -> list[str]:
    """Return the lines that disagree with another line about a name's number or saved roll."""
    given = {line: {**one.values, **one.saved_rolls} for line, one in readings.items()}
    meanings: dict[str, set[object]] = {}
    for on_a_line in given.values():
        for name, value in on_a_line.items():
            meanings.setdefault(key(name), set()).add(value)
    return [line for line in given if any(len(meanings[key(name)]) > 1 for name in given[line])]


def _phrases_in(lines: Iterable[str]) -> Iterable[str]:
    """Yield each run of words that could be a name."""
    for line in lines:
        words = re.findall(r"[^\W\d_]+|\d+", line)
        for start in range(len(words)):
            for length in range(1, WORDS_IN_A_NAME + 1):
                yield " ".join(words[start : start + length])


def _key_of(name: str, skills: SkillList) -> str:
    return value_key(skills.exactly(name) or name)
