"""Reading a sheet's names and values, whether they were typed or came from a file."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules.base.skills import Ambiguous, SkillList, base_skill
from rules.errors import Refusal
from rules.reading.numbers import parse_number, signed
from rules.reading.stat_blocks import EXAMPLE, pairs_in
from rules.text import MAX_NAME, key, listed, plain, quoted, tidy, within

MAX_VALUES = 100
RESERVED = ("name", "game", "npc", "start", "counters")
SHORTEST_GUESS = 3
"""Two letters are too few to guess from: `AC` is not Acrobatics."""
CHANGES_IN_A_NOTE = 6

_FOOTNOTE_MARKS = re.compile("[*†‡§¹²³⁰⁴-⁹]")
_NO_VALUE = re.compile(r"-+\.?|n/a")
_VALUE = re.compile(
    r"(?P<number>[+-]? ?\d+)"
    r"(?:[.,]0{1,2})?"  # a cell formatted with decimals
    r"(?: ?\((?P<remark>[^()]*)\))?"
    r"\.?"
)
_TOTAL = re.compile(r"[+-]\d+")


class BadValue(str):
    """A note that a value was left out. Notes with the same `name` can be merged."""

    name: str

    def __new__(cls, note: str, name: str) -> "BadValue":
        """Make the note."""
        made = super().__new__(cls, note)
        made.name = name
        return made


class _Name(NamedTuple):
    """What a name on a sheet was taken to be."""

    name: str
    is_certain: bool = False
    """Whether it spells one of the game's own names, so that a bad value is a mistake."""
    note: str | None = None


def parse_values(typed: str, skills: SkillList) -> tuple[dict[str, int], list[str]]:
    """Read `Climb +4, Awareness 2`, or a stat block. Return the values, and notes for the user."""
    pairs = pairs_in(typed, skills)
    values, notes = read_values(pairs, skills)
    if pairs and not values:
        raise Refusal(
            f"I can't read {quoted(typed)}. Give each skill one whole number, from -999 to 999.",
            EXAMPLE,
        )
    return values, notes


def read_values(
    pairs: Iterable[tuple[str, str | int]], skills: SkillList
) -> tuple[dict[str, int], list[str]]:
    """Name each skill properly and read its number. Return them, and notes for the user.

    A bad value under one of the game's names is refused. Under any other, it is left out.
    """
    pairs = list(pairs)
    spelt_out = {skills.exactly(typed) for typed, _ in pairs}
    values: dict[str, int] = {}
    taken: set[str] = set()
    changes = []
    notes = []
    for typed, cell in pairs:
        found = _read_name(tidy(typed), skills, spelt_out)
        number, value_note = _read_value(found, str(cell), typed)
        if value_note:
            notes.append(value_note)
        if number is None:
            continue
        _check_room(found.name, taken)
        taken.add(key(found.name))
        values[found.name] = number
        if found.note:
            notes.append(found.note)
        if key(found.name) != key(typed):
            changes.append(f"{quoted(typed)} as {found.name}")
    return values, [*_notes_on_changes(changes), *notes]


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


def _notes_on_changes(changes: list[str]) -> list[str]:
    starts = range(0, len(changes), CHANGES_IN_A_NOTE)
    return [f"Read {listed(changes[start : start + CHANGES_IN_A_NOTE])}." for start in starts]


def _read_name(typed: str, skills: SkillList, spelt_out: set[str | None]) -> _Name:
    """Find the game's name for `typed`, or keep it. No guess lands on a name in `spelt_out`."""
    unmarked = _FOOTNOTE_MARKS.sub("", typed)
    if exact := skills.exactly(unmarked):
        return _Name(exact, is_certain=True)
    if not SHORTEST_GUESS <= len(key(unmarked)) <= MAX_NAME:
        return _Name(typed)
    try:
        guess = skills.find(unmarked).name
    except Refusal as refusal:
        reason = refusal.doubt if isinstance(refusal, Ambiguous) else refusal.reason
        return _Name(typed, note=f"{reason} It is kept as a skill of its own.")
    if base_skill(guess) in skills.names and guess not in spelt_out:
        is_certain = base_skill(guess) in skills.named_within(unmarked)
        return _Name(guess, is_certain)
    if similar := skills.named_within(typed):
        note = f"Kept {quoted(typed)} as a skill of its own, apart from {similar[0]}."
        return _Name(typed, note=note)
    return _Name(typed)


def _read_value(found: _Name, cell: str, typed_name: str) -> tuple[int | None, str | None]:
    """Return the number in a cell, or `None` if it is left out, and any note on that."""
    text = plain(_FOOTNOTE_MARKS.sub("", cell))
    if _NO_VALUE.fullmatch(text) or not (text or found.is_certain):
        name = found.name if found.is_certain else quoted(typed_name)
        return None, f"Left out {name}, which has no number."
    if not text:
        raise Refusal(f"I can't read {quoted(typed_name)}. Give it one whole number.", EXAMPLE)
    try:
        return _read_number(text, cell, found.name)
    except Refusal:
        if found.is_certain:
            raise
        reason = "which is not a whole number from -999 to 999"
        return None, BadValue(
            f"Left out {quoted(typed_name)}: {quoted(cell)}, {reason}.", typed_name
        )


def _read_number(text: str, cell: str, name: str) -> tuple[int, str | None]:
    """Read `+7`, `4 (+7)` as ranks and their total, or `+7 (4 ranks)` with a remark."""
    what = f"value of {name}"
    match = _VALUE.fullmatch(text)
    if match is None:
        return parse_number(cell, what), None
    if match["remark"] is None:
        return parse_number(match["number"], what), None
    is_ranks = match["number"][0].isdigit() and _TOTAL.fullmatch(match["remark"].strip())
    number = parse_number(match["remark"] if is_ranks else match["number"], what)
    return number, f"Took {signed(number)} for {name} from {quoted(cell)}."
