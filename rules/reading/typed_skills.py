"""Reading a check's skill, and refusing anything else typed with it instead of dropping it."""

import re
from collections.abc import Collection

from rules.base.skills import Found, SkillList, base_skill
from rules.errors import Refusal
from rules.reading.words import DIFFICULTY_WORDS, fold
from rules.text import MAX_NAME, key, listed, plain, quoted, tidy, within

_SIGNED_NUMBER = re.compile(r"[+-] ?\d+\b")
_DIFFICULTY = re.compile(rf"\b(?:{'|'.join(DIFFICULTY_WORDS)})\W*\d+")
_BARE_NUMBER = re.compile(r"\b\d+\b|(?<=[a-z])\d+$")
_BRACKETS_WITH_WORDS = re.compile(r"\([^()a-z]*[a-z][^()]*\)")
_CHOICE = re.compile(r"\bor\b|\band\b|[/,&+]")


def read_skill(
    typed: str, skills: SkillList, own: Collection[str] = (), *, has_number: bool = False
) -> Found:
    """Find the one skill that `typed` names, or refuse with the part that does not belong.

    `own` holds the names on the sheets concerned. `has_number` says that a modifier was typed too,
    so that a skill of the player's own needs no sheet.
    """
    typed = within(tidy(typed), MAX_NAME, "A skill")
    if key(typed) in map(key, own) and not _SIGNED_NUMBER.search(fold(typed)):
        return skills.find(typed, own)
    held = skills.named_within(typed)
    _refuse_numbers(typed, held, allow_bare=has_number and not held)
    _refuse_several(typed, skills)
    found = skills.find(typed, own)
    if not held or found.name in own or base_skill(found.name) in skills.names:
        return found
    if has_number:
        return Found(found.name, f"I treated {quoted(typed)} as a custom skill, not as {held[0]}.")
    raise Refusal(
        f"{quoted(typed)} has extra words besides the skill {held[0]}. If they describe the task, "
        "move them to the “purpose” option. If it is a custom skill, enter a modifier or add it "
        "to your sheet.",
        f"skill: {held[0]} purpose: the sea wall",
    )


def _refuse_numbers(typed: str, held: list[str], *, allow_bare: bool) -> None:
    text, example = fold(typed), f"skill: {held[0] if held else 'Stealth'}"
    if difficulty := _DIFFICULTY.search(text):
        advice = "Move it from the skill name to the difficulty option."
        raise Refusal(f"{quoted(difficulty[0])} is a difficulty. {advice}", example)
    bare = None if allow_bare else _BARE_NUMBER.search(_BRACKETS_WITH_WORDS.sub("", text))
    if number := _SIGNED_NUMBER.search(text) or bare:
        advice = "Move it to the option for the modifier, the bonus or the difficulty."
        reason = f"{quoted(number[0])} doesn't belong in a skill's name. {advice}"
        raise Refusal(reason, f"{example} modifier: +3")


def _refuse_several(typed: str, skills: SkillList) -> None:
    parts = _CHOICE.split(_BRACKETS_WITH_WORDS.sub("", plain(typed)))
    named = [skill for skill in map(skills.exactly, parts) if skill]
    if len(named) > 1:
        raise Refusal(
            f"{quoted(typed)} names {listed(named)}, and a check uses one skill. Pick one.",
            f"skill: {named[0]}",
        )
