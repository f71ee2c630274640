"""What the table knows that bears on one character's check."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from rules.effects import Effect
from rules.sheet import Sheet


@dataclass(frozen=True, kw_only=True)
class Situation:
    """A character and their surroundings, at the moment of a check."""

    sheet: Sheet = field(default_factory=Sheet)
    effects: tuple[Effect, ...] = ()
    """The effects that are in force."""
    uses: Mapping[str, int] = field(default_factory=dict)
    """How often the character has used each thing that the rules count."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """The value of each of the character's counters, by its name."""
    last_modifier: int | None = None
    """The number last rolled with this skill, where the player is not there to give one."""
    switches: Set[str] = frozenset()
    """The keys of the house rules and scene switches that are on."""
    difficulty_known: bool = True
    blind: bool = False
    """The player is not to learn how this roll went."""
    discreet: bool = False
    """Others will read this roll, and must not learn the character's effects or counters."""
