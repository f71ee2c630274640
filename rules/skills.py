"""A game's skill list, and finding the skill that someone meant."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules.errors import Refusal
from rules.text import MAX_NAME, key, listed, quoted, tidy, within


class Found(NamedTuple):
    name: str
    note: str | None = None
    """Set when the name was a near miss, so that the result can say how it was read."""


def base_skill(skill: str) -> str:
    """`Knowledge` for `Knowledge (arcana)`."""
    return skill.partition(" (")[0]


class SkillList:
    def __init__(
        self,
        by_attribute: Mapping[str, Iterable[str]],
        unattached: Iterable[str] = (),
        with_speciality: Iterable[str] = (),
    ) -> None:
        self.attributes = tuple(by_attribute)
        self._attribute = {s: name for name, skills in by_attribute.items() for s in skills}
        self.names = (*sorted([*self._attribute, *unattached]), *self.attributes)
        self._with_speciality = frozenset(with_speciality)
        # A sheet's `Con` and `Int` mean the attributes, though skills start that way too.
        self._exact = {key(name)[:3]: name for name in self.attributes}
        self._exact |= {key(name): name for name in self.names}

    def attribute(self, skill: str) -> str | None:
        return self._attribute.get(base_skill(skill))

    def find(self, typed: str, own: Iterable[str] = ()) -> Found:
        """The skill meant by `typed`, among the game's and a sheet's `own`."""
        typed = within(tidy(typed), MAX_NAME, "A skill")
        if not typed:
            raise Refusal("Name a skill.", self.names[0])
        if name := self._exact.get(key(typed)):
            return Found(name)
        own = [name for name in own if name not in self.names]
        if name := next((name for name in own if key(name) == key(typed)), None):
            return Found(name)
        return self._speciality(typed) or _closest(typed, (*self.names, *own))

    def _speciality(self, typed: str) -> Found | None:
        match = re.fullmatch(r"([^\W\d_]{4,}) ?([(:/ -]) ?\(?(.+?)\)?", typed)
        if not match:
            return None
        head, mark, speciality = key(match[1]), match[2], match[3].strip().lower()
        for name in self._with_speciality:
            misspelt = _near(head, key(name))
            # After a mere space only the whole word counts: "Know the Way" is no Knowledge.
            if head == key(name) or (mark != " " and (key(name).startswith(head) or misspelt)):
                full = within(f"{name} ({speciality})", MAX_NAME, "A skill")
                exact = key(name).startswith(head)
                return Found(full, None if exact else _read_as(typed, full))
        return None


@lru_cache(maxsize=256)
def _closest(typed: str, names: tuple[str, ...]) -> Found:
    wanted = key(typed)
    fits = [name for name in names if key(name).startswith(wanted) or _initials(name) == wanted]
    # `know` means Knowledge, even for someone whose sheet has two specialities.
    fits = [name for name in fits if base_skill(name) == name or base_skill(name) not in fits]
    near = fits or [name for name in names if _near(wanted, key(name))]
    if not fits:
        near = [name for name in near if OSA.distance(wanted, key(name)) <= 1] or near
    if len(near) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(near[:12], 'or')}. Which one?", near[0])
    if not near:
        return Found(typed)
    return Found(near[0], None if fits else _read_as(typed, near[0]))


def _initials(name: str) -> str | None:
    words = name.split()
    return "".join(word[0] for word in words).lower() if len(words) > 1 else None


def _near(typed: str, name: str) -> bool:
    if len(typed) < 4:
        return False
    likeness = fuzz.ratio(typed, name)
    # A different first letter usually makes another word: Hide is not Ride.
    if typed[0] != name[0]:
        return likeness >= 90
    gerund = typed in (f"{name}ing", f"{name}{name[-1]}ing", f"{name[:-1]}ing")
    return gerund or likeness > 80 or OSA.distance(typed, name) <= 1


def _read_as(typed: str, name: str) -> str:
    return f"Read {quoted(typed)} as {name}."
