"""A game's skill list, and finding the skill that someone meant."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules.errors import Refusal, Unsure, spellings
from rules.reading.shorthands import Shorthand
from rules.text import MAX_NAME, key, listed, plain, quoted, tidy, within

# A skill, a separator and a speciality: `Knowledge (arcana)`, `know: arcana`, `Craft/ropes`.
_SKILL_WITH_SPECIALITY = re.compile(
    r"(?P<skill>[^\W\d_]{4,}) ?(?P<separator>[(:/ -]) ?\(?(?P<speciality>.+?)\)?"
)
_SKILL_WITH_BRACKETS = re.compile(r"(?P<skill>[^()]+?) ?\((?P<inside>[^()]+)\)")
_FILLER = re.compile(r"^(?:roll|an?) | (?:skill )?(?:check|roll|test|skill|save)$", re.IGNORECASE)
_MAX_CANDIDATES_SHOWN = 12


class Found(NamedTuple):
    """The skill that some typed text was taken to mean."""

    name: str
    note: str | None = None
    """Set when the name was a near miss, so that the result can say how it was read."""


class Worth(NamedTuple):
    """What a trained skill comes to for one character."""

    value: int
    working: str
    assumed: tuple[str, ...] = ()
    """The numbers that it took for those that the sheet lacks, such as `Level 1`."""


Training = Callable[[int | None, str | None, int | None], Worth]
"""A game's rule for a trained skill, given the Level, the skill's attribute and its number."""


class Ambiguous(Unsure):
    """Some text could be any of several skills."""

    def __init__(self, typed: str, candidates: list[str]) -> None:
        shown = candidates[:_MAX_CANDIDATES_SHOWN]
        self.doubt = f"{quoted(typed)} could be {listed(shown, 'or')}."
        super().__init__(f"{self.doubt} Which one?", spellings(shown), typed, shown[0])


def base_skill(skill: str) -> str:
    """Return a skill without its speciality: `Knowledge` for `Knowledge (arcana)`."""
    return skill.partition(" (")[0]


def step_for(steps: Mapping[int, int], number: int) -> int:
    """Return the value of the highest step that a number reaches, or else of the lowest step."""
    return steps[max((step for step in steps if step <= number), default=min(steps))]


class SkillList:
    """One game's skills and attributes."""

    def __init__(
        self,
        by_attribute: Mapping[str, Iterable[str]] = {},
        unattached: Iterable[str] = (),
        with_speciality: Iterable[str] = (),
        short_forms: Mapping[str, str] | None = None,
        training: Training | None = None,
        shorthands: Iterable[Shorthand] = (),
        stand_ins: Mapping[str, str] = {},
        scores: Mapping[int, int] = {},
        are_signed: bool = True,
    ) -> None:
        """Take each attribute's skills, the skills with none, and those that take a speciality.

        `training` and `shorthands` are what the game's sheets may hold besides names and numbers.
        `stand_ins` gives the skill that is used for each of some that a sheet may lack. With
        `scores`, a sheet holds each attribute as a score, and these are the steps to its modifier.
        """
        self.stand_ins = stand_ins
        self.scores = scores
        self.are_signed = are_signed
        self.training = training
        self.shorthands = tuple(shorthands)
        self.attributes = tuple(by_attribute)
        self._attribute_by_skill: dict[str, str] = {}
        for attribute, skills in by_attribute.items():
            for skill in skills:
                self._attribute_by_skill[skill] = attribute

        all_skills = sorted([*self._attribute_by_skill, *unattached])
        self.names = (*all_skills, *self.attributes)
        self._with_speciality = frozenset(with_speciality)

        self._name_by_key: dict[str, str] = {}
        # A sheet's `Con` and `Int` mean the attributes, though skills start that way too.
        for attribute in self.attributes:
            abbreviation = key(attribute)[:3]
            self._name_by_key[abbreviation] = attribute
        for short_form, name in (short_forms or {}).items():
            self._name_by_key[key(short_form)] = name
        for name in self.names:
            self._name_by_key[key(name)] = name

    def attribute(self, skill: str) -> str | None:
        """Return the attribute in a skill's brackets, or else the one that it belongs to."""
        base, _, bracketed = skill.removesuffix(")").partition(" (")
        if bracketed in self.attributes:
            return bracketed
        return self._attribute_by_skill.get(base)

    def is_a_score(self, name: str) -> bool:
        """Say whether a sheet holds this name's number as a score."""
        return bool(self.scores) and self.exactly(name) in self.attributes

    def number_to_roll(self, name: str, on_sheet: int) -> int:
        """Return what a value on a sheet gives a roll. For a score, that is its modifier."""
        return step_for(self.scores, on_sheet) if self.is_a_score(name) else on_sheet

    def number_to_keep(self, name: str, to_roll: int) -> int:
        """Return the value with which a sheet gives a roll this number, such as 14 for +2."""
        if not self.is_a_score(name):
            return to_roll
        fitting = [score for score, modifier in self.scores.items() if modifier == to_roll]
        if not fitting:
            raise Refusal(
                f"{name} can't have a modifier of {to_roll:+} in this game, because no ability "
                "score produces it. Enter the score instead."
            )
        return min(fitting)

    def exactly(self, text: str) -> str | None:
        """Return the skill or attribute that the text spells, or abbreviates as `Str` does."""
        return self._name_by_key.get(key(text))

    def named_within(self, text: str) -> list[str]:
        """Return each skill or attribute that stands in the text as whole words."""
        words = re.findall(r"[^\W\d_]+", plain(text))
        spaced = f" {' '.join(words)} "
        return [
            name
            for name in self.names
            if f" {name.lower()} " in spaced or any(_is_ing_form(one, key(name)) for one in words)
        ]

    def find(self, typed: str, own: Iterable[str] = ()) -> Found:
        """Find the skill meant by `typed`, among the game's and a sheet's `own`.

        Text that is like none of them is taken as a new skill. Text like several is refused.
        """
        typed = within(tidy(typed), MAX_NAME, "A skill")
        if not typed:
            raise Refusal("Name a skill.", next(iter(self.names), None))
        wanted = key(typed)
        if wanted in self._name_by_key:
            return Found(self._name_by_key[wanted])

        custom_skills = [name for name in own if name not in self.names]
        for name in custom_skills:
            if key(name) == wanted:
                return Found(name)

        for name in custom_skills:
            if _is_short_for_speciality(typed, name):
                return Found(name)

        without_filler = _FILLER.sub("", typed)
        if without_filler != typed:
            found = self.find(without_filler, own)
            if base_skill(found.name) in (*self.names, *custom_skills):
                return found
        qualified = self._find_with_brackets(typed) or self._find_with_speciality(typed)
        return qualified or _find_closest(typed, (*self.names, *custom_skills))

    def _find_with_brackets(self, typed: str) -> Found | None:
        """Read a known skill with an attribute or a remark after it, as in `Intimidate (Str)`."""
        match = _SKILL_WITH_BRACKETS.fullmatch(typed)
        skill = self.exactly(match["skill"]) if match else None
        if match is None or skill is None:
            return None
        inside = self.exactly(match["inside"])
        if skill in self.attributes and inside and inside not in self.attributes:
            skill, inside = inside, skill  # as in `Wisdom (Perception)`
        if inside not in self.attributes:
            inside = match["inside"].strip().lower()
        if inside == self.attribute(skill):
            return Found(skill)
        return Found(within(f"{skill} ({inside})", MAX_NAME, "A skill"))

    def _find_with_speciality(self, typed: str) -> Found | None:
        """Read `typed` as a skill followed by its speciality, if it is one."""
        match = _SKILL_WITH_SPECIALITY.fullmatch(typed)
        if not match:
            return None
        wanted = key(match["skill"])
        speciality = match["speciality"].strip().lower()
        for name in self._with_speciality:
            # After a mere space only the whole word counts: "Know the Way" is no Knowledge.
            if match["separator"] == " " and wanted != key(name):
                continue
            full_name = f"{name} ({speciality})"
            if key(name).startswith(wanted):
                return Found(within(full_name, MAX_NAME, "A skill"))
            if _is_misspelling(wanted, key(name)):
                return _near_miss(typed, within(full_name, MAX_NAME, "A skill"))
        return None


@lru_cache(maxsize=256)
def _find_closest(typed: str, names: tuple[str, ...]) -> Found:
    """Read `typed` as short for one of `names`, or else as one misspelt, or else as it stands."""
    wanted = key(typed)
    shortened = _names_shortened_to(wanted, names)
    if shortened:
        return Found(_only_one(typed, shortened))
    misspelt = _names_misspelt_as(wanted, names)
    if misspelt:
        return _near_miss(typed, _only_one(typed, misspelt))
    return Found(typed)


def _names_shortened_to(wanted: str, names: Iterable[str]) -> list[str]:
    """Return the names that start with `wanted`, or have it as their initials."""
    matches = []
    for name in names:
        if key(name).startswith(wanted) or _initials(name) == wanted:
            matches.append(name)
    # `know` means Knowledge, even for someone whose sheet has two specialities.
    return [name for name in matches if not _is_speciality_of_any(name, matches)]


def _is_short_for_speciality(typed: str, name: str) -> bool:
    """Say whether text is a skill's start and its whole speciality, as `know arcana` is."""
    start, _, speciality = typed.partition(" ")
    base = base_skill(name)
    if base == name or len(start) < 4:
        return False
    return key(base).startswith(key(start)) and key(speciality) == key(name.removeprefix(base))


def _is_speciality_of_any(name: str, skills: list[str]) -> bool:
    base = base_skill(name)
    return base != name and base in skills


def _names_misspelt_as(wanted: str, names: Iterable[str]) -> list[str]:
    """Return the names that `wanted` may be a misspelling of. Those one typo away are preferred."""
    similar = [name for name in names if _is_misspelling(wanted, key(name))]
    nearest = [name for name in similar if _is_within_one_typo(wanted, key(name))]
    return nearest or similar


def _only_one(typed: str, candidates: list[str]) -> str:
    """Return the only candidate, or refuse and ask which was meant."""
    if len(candidates) > 1:
        raise Ambiguous(typed, candidates)
    return candidates[0]


def _initials(name: str) -> str | None:
    """Return `soh` for `Sleight of Hand`, and `None` for a single word."""
    words = name.split()
    if len(words) < 2:
        return None
    return "".join(word[0] for word in words).lower()


def _is_misspelling(typed: str, name: str) -> bool:
    """Tell whether one key is near enough to another to have been meant as it."""
    if len(typed) < 4:
        return False
    percent_alike = fuzz.ratio(typed, name)
    # A different first letter usually makes another word: Hide is not Ride.
    if typed[0] != name[0]:
        return percent_alike >= 90
    return _is_ing_form(typed, name) or percent_alike > 80 or _is_within_one_typo(typed, name)


def _is_ing_form(typed: str, name: str) -> bool:
    return typed in (f"{name}ing", f"{name}{name[-1]}ing", f"{name[:-1]}ing")


def _is_within_one_typo(typed: str, name: str) -> bool:
    """Allow one letter added, dropped or changed, or two neighbours swapped."""
    return OSA.distance(typed, name) <= 1


def _near_miss(typed: str, name: str) -> Found:
    return Found(name, f"Read {quoted(typed)} as {name}.")
