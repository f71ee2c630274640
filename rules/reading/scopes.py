"""Reading what an effect is on: skills, stats and kinds of roll, as in `Climb, Swim and saves`."""

import re
from typing import NamedTuple

from rules.base.game import Game
from rules.base.sheet import Sheet
from rules.base.skills import base_skill
from rules.errors import Refusal
from rules.text import key, listed, plain, quoted, tidy, within

LONGEST_SCOPE = 120

_EVERYTHING = "everything"
_SEPARATOR = re.compile(r"(?:[,;&/]|\band\b|\bor\b)(?![^()]*\))", re.IGNORECASE)
_SIGNED_NUMBER = re.compile(r"[+-] ?\d")
_EVERY = re.compile(r"^(?:all|any|every) ")
_WORDS_FOR = {
    _EVERYTHING: ("all", "any", "anything", "roll", "rolls"),
    "checks": ("check", "skill", "skills", "skillcheck", "skillchecks"),
    "saves": ("save", "savingthrow", "savingthrows"),
    "attacks": ("attack", "attackroll", "attackrolls", "accuracy"),
    "defences": ("defenses",),
    "perils": ("peril",),
}


class Target(NamedTuple):
    """One skill, stat or kind of roll that an effect is on."""

    typed: str
    name: str
    tags: tuple[str, ...]
    """The tags of the checks that this target covers. With no tags, it covers everything."""
    note: str | None = None
    is_rolled: bool = True
    """Whether the game or the sheet has any such roll."""


class Scope(NamedTuple):
    """All that an effect is on."""

    targets: tuple[Target, ...]

    @property
    def tags(self) -> tuple[str, ...]:
        """The tags of all its targets, or none if any of them covers everything."""
        if not all(target.tags for target in self.targets):
            return ()
        return tuple(dict.fromkeys(tag for target in self.targets for tag in target.tags))

    def __str__(self) -> str:
        if not self.tags:
            return _EVERYTHING
        return listed(dict.fromkeys(target.name for target in self.targets))

    def respelt(self, target: Target, spelling: str) -> str:
        """Return the list as it would be typed, with other words for one of its items."""
        return ", ".join(spelling if one == target else one.typed for one in self.targets)


def items_of(typed: str) -> list[str]:
    """Split a list, except inside brackets."""
    return [item.strip() for item in _SEPARATOR.split(typed) if item.strip()]


def read_scope(typed: str, game: Game, sheet: Sheet) -> Scope:
    """Read the list of what an effect is on, for a character whose sheet may add skills."""
    typed = within(tidy(typed), LONGEST_SCOPE, "Which rolls the effect applies to")
    if _SIGNED_NUMBER.search(plain(typed)):
        reason = f"{quoted(typed)} contains a number. Put the number in the “value” option instead."
        raise Refusal(reason, "value: +2 on: Stealth")
    items = [typed] if _is_one_skill(typed, game, sheet) else items_of(typed)
    if not items:
        reason = "Say which rolls the effect applies to, or leave “on” empty for all rolls."
        raise Refusal(reason, "on: Stealth")
    return Scope(tuple(_read_target(item, game, sheet) for item in items))


def _is_one_skill(typed: str, game: Game, sheet: Sheet) -> bool:
    """Say whether text that looks like a list is one skill, such as `Hide and Seek`.

    A skill with a speciality, such as `Craft/ropes`, is one skill too.
    """
    if sheet.value_of(typed) is not None:
        return True
    skill, _, speciality = typed.partition("/")
    if not speciality or len(items_of(typed)) != 2 or not game.skills.exactly(skill):
        return False
    return not game.skills.exactly(speciality) and game.skills.find(typed).name.endswith(")")


def _read_target(typed: str, game: Game, sheet: Sheet) -> Target:
    for name, spellings in game.fight_rules.DEFENCES.items():
        if key(typed) in map(key, (name, *spellings)):
            return Target(typed, name, (name,))
    is_on_sheet = sheet.value_of(typed) is not None and game.is_skill(typed)
    is_a_skill = game.skills.exactly(typed) or is_on_sheet
    word = key(_EVERY.sub("", plain(typed)))
    for kind, tags in {_EVERYTHING: (), **game.kinds_of_roll}.items():
        if not is_a_skill and word in (kind, *_WORDS_FOR.get(kind, ())):
            return Target(typed, kind, tags)
    skill, note = game.skills.find(typed, sheet.values)
    is_known = base_skill(skill) in game.skills.names or skill in sheet.values
    return Target(typed, skill, (skill,), note, is_rolled=is_known and game.is_skill(skill))
