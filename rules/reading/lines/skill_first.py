"""Finding how many of a line's first words are its skill."""

from collections.abc import Collection, Sequence

from rules.base.skills import SkillList, base_skill
from rules.errors import Refusal
from rules.reading.lines.words import bare, is_signed
from rules.text import key

MOST_WORDS = 8
STARTS_OF_A_PURPOSE = ("the", "a", "an", "to", "on", "at", "about", "my", "his", "her", "their")


def length_of_own_skill(words: Sequence[str], own: Collection[str]) -> int:
    """Return how many words spell the longest name on the sheet, whatever those words are."""
    own_keys = {key(name) for name in own}
    for length in range(min(len(words), MOST_WORDS), 0, -1):
        has_bonus = any(map(is_signed, words[:length]))
        ends_with_a_word = any(character.isalnum() for character in words[length - 1])
        is_spelt = key(" ".join(words[:length])) in own_keys
        if is_spelt and not has_bonus and (ends_with_a_word or length == 1):
            return length
    return 0


def length_of_skill(words: Sequence[str], skills: SkillList, own: Collection[str]) -> int:
    """Return how many of these words name a skill. If none is known, they all name a new one."""
    for length in range(min(len(words), MOST_WORDS), 1, -1):
        if _is_one_name(words[:length], skills, own):
            return length
    first = skills.find(words[0].rstrip(",;:"), own).name
    return 1 if _is_known(first, skills, own) else len(words)


def _is_one_name(words: Sequence[str], skills: SkillList, own: Collection[str]) -> bool:
    """`sense mot` and `knowledge arcana` are. `climb it` is not, though it is near to Climb."""
    if bare(words[1]) in STARTS_OF_A_PURPOSE:
        return False
    if any(word.endswith((",", ";")) for word in words[:-1]):
        return False
    try:
        name = skills.find(" ".join(words).rstrip(",;:"), own).name
    except Refusal:
        return False
    is_bracketed = words[-1].endswith(")")
    return _is_known(name, skills, own) and (is_bracketed or len(name.split()) >= len(words))


def _is_known(name: str, skills: SkillList, own: Collection[str]) -> bool:
    return name in own or base_skill(name) in skills.names
