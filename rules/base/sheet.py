"""A character's numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from rules.base.skills import SkillList, Worth, base_skill
from rules.base.symbols import Symbol
from rules.base.unrolled import LEVEL, value_key
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.sheet_values import MAX_VALUES
from rules.text import key

MAX_START = 12
MAX_SAVED_ROLLS = 25


class Entry(NamedTuple):
    """One name on a sheet, and its number."""

    name: str
    value: int


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A character's skills and attributes, and the symbols that their perils start with."""

    values: dict[str, int] = field(default_factory=dict)
    start: tuple[Symbol, ...] = ()
    stats: dict[str, str] = field(default_factory=dict)
    """The attribute that the player has chosen for a skill whose own is not known."""
    saved_rolls: dict[str, str] = field(default_factory=dict)
    """Lines of `/r`, by the names that they were saved under."""
    trained: tuple[str, ...] = ()
    """The game's skills whose numbers follow from the Level, unless `values` has them."""

    def value_of(self, name: str) -> int | None:
        """Return the number under a name, however that is spelt."""
        if name in self.values:
            return self.values[name]
        entry = self.value_called(name)
        return None if entry is None else self.values[entry]

    def value_called(self, name: str) -> str | None:
        """Return a value's name as this sheet spells it. `hp` finds `Hit points`."""
        for key_of in (key, value_key):
            wanted = key_of(name)
            for entry in self.values:
                if key_of(entry) == wanted:
                    return entry
        return None

    def saved_roll_called(self, name: str) -> str | None:
        """Return a saved roll's name as this sheet spells it."""
        return next((one for one in self.saved_rolls if key(one) == key(name)), None)

    def attribute(self, skill: str, skills: SkillList) -> str | None:
        """Return the attribute that a skill uses for this character."""
        return skills.attribute(skill) or self.stats.get(skill)

    def number(self, skill: str, skills: SkillList) -> Entry | None:
        """Find the entry that a check of `skill` uses: typed, else trained, or its attribute's."""
        for name in (skill, base_skill(skill), self.attribute(skill, skills)):
            if name is None:
                continue
            if typed := self.typed_number(name, skills):
                return typed
            if name in self.trained and (worth := self.worth_if_trained(skill, skills)):
                return Entry(f"trained {name}: {worth.working}", worth.value)
        return self.number(skills.stand_ins[skill], skills) if skill in skills.stand_ins else None

    def typed_number(self, name: str, skills: SkillList) -> Entry | None:
        """Find the entry of one skill or attribute among the values. A score gives its modifier."""
        spellings = (one for one in self.values if skills.exactly(one) == name)  # Fort, Fortitude
        entry = name if name in self.values else next(spellings, None)
        if entry is None:
            return None
        return Entry(entry, skills.number_to_roll(name, self.values[entry]))

    def worth_if_trained(self, skill: str, skills: SkillList) -> Worth | None:
        """Work out what training makes a skill worth, if the game has a rule for that."""
        if skills.training is None:
            return None
        attribute = self.attribute(skill, skills)
        entry = self.typed_number(attribute, skills) if attribute else None
        return skills.training(self.value_of(LEVEL), attribute, entry.value if entry else None)

    def worked_out(self, skills: SkillList) -> dict[str, Worth]:
        """Return the worth of each trained skill that has no typed number."""
        untyped = [skill for skill in self.trained if not self.typed_number(skill, skills)]
        return {
            skill: worth for skill in untyped if (worth := self.worth_if_trained(skill, skills))
        }

    def numbers(self, skills: SkillList) -> dict[str, int]:
        """Return every name on the sheet with the number that it gives a roll."""
        typed = {name: skills.number_to_roll(name, value) for name, value in self.values.items()}
        return typed | {name: worth.value for name, worth in self.worked_out(skills).items()}

    def with_trained(self, skills: Iterable[str]) -> Self:
        """Return this sheet with these skills trained too."""
        trained = tuple(dict.fromkeys((*self.trained, *skills)))
        if len(trained) > MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} trained skills. Unset some first.")
        return replace(self, trained=trained)

    def with_values(self, values: Mapping[str, int]) -> Self:
        """Return this sheet with these values added, in place of any of the same names."""
        replaced = {value_key(name) for name in values}
        merged = {
            name: value for name, value in self.values.items() if value_key(name) not in replaced
        }
        merged.update(values)
        if len(merged) > MAX_VALUES:
            raise Refusal(f"A sheet holds at most {MAX_VALUES} values. Unset some first.")
        return replace(self, values=merged)

    def with_saved_roll(self, name: str, line: str) -> Self:
        """Return this sheet with a line saved, in place of any of the same name."""
        others = {one: text for one, text in self.saved_rolls.items() if key(one) != key(name)}
        if len(others) >= MAX_SAVED_ROLLS:
            raise Refusal(
                f"A character has at most {MAX_SAVED_ROLLS} saved rolls. Unset one first."
            )
        return replace(self, saved_rolls=others | {name: line})

    def with_start(self, start: tuple[Symbol, ...]) -> Self:
        """Return this sheet with other starting symbols."""
        if len(start) > MAX_START:
            raise Refusal(f"A sheet holds at most {MAX_START} starting symbols.")
        return replace(self, start=start)
