"""What the table needs to know about a game, beyond its checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.check import Check
from rules.result import Result
from rules.skills import SkillList


@dataclass(frozen=True)
class Helping:
    verb: str
    """What the game calls it: the label of its button, and its command."""
    same_skill: bool
    """Whether a helper must roll the skill of the check that they help with."""
    as_helper: Callable[[Check], Check]
    """The check that someone makes to help with this one."""
    worth: Callable[[Result, Check], int | None]
    """What a helper's result gives the ally's check. `None` leaves the help waiting."""
    combine: Callable[[Sequence[int]], int]


@dataclass(frozen=True)
class Game:
    key: str
    title: str
    difficulty_name: str
    checks: tuple[type[Check], ...]
    helping: Helping | None = None
    actor_wins_ties: bool = False
    has_symbols: bool = False

    @property
    def skills(self) -> SkillList:
        return self.checks[0].SKILLS
