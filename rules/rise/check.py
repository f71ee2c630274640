"""A Rise check: d10 + modifier against a DV."""

from fractions import Fraction
from typing import Literal

from rules.check import Check
from rules.dice import Pool
from rules.durations import MINUTE, Duration, Time
from rules.result import Faces, Outcome, Part, Result
from rules.rise.dv import DV, dv_name
from rules.rise.skills import INFORMATION_SKILLS, SKILLS
from rules.skills import base_skill

CRITICAL_MARGIN = 10
HALVING_MARGIN = 5
HELPER_DISCOUNT = 5
HELP_BONUS = 2

Kind = Literal["action", "information"]


def halvings(time: Duration, margin: int) -> int:
    """Each full 5 points above the DV halves a task that takes a minute or more."""
    return margin // HALVING_MARGIN if time.seconds >= MINUTE else 0


class RiseCheck(Check):
    GAME = "rise"
    SKILLS = SKILLS
    POOL = Pool(1, 10)
    TERMS = ("difficulty", "kind", "free_action", "time")

    form: Literal["rise"] = "rise"
    difficulty: DV | None = None
    kind: Kind | None = None
    free_action: bool = False
    time: Time | None = None

    @property
    def usual_kind(self) -> Kind:
        return "information" if base_skill(self.skill) in INFORMATION_SKILLS else "action"

    @property
    def is_information(self) -> bool:
        return (self.kind or self.usual_kind) == "information"

    @property
    def is_free_action(self) -> bool:
        return self.free_action

    def obstacles(self) -> list[Part]:
        if self.difficulty is None:
            return []
        parts = [Part(value=self.difficulty, source=dv_name(self.difficulty))]
        if self.role == "help":
            parts.append(Part(value=-HELPER_DISCOUNT, source="helping"))
        return parts

    def judge(self, faces: Faces) -> Result:
        result = super().judge(faces).but(notes=tuple(self._notes()))
        if result.total is None or result.difficulty is None:
            return result.but(time=self.time)
        margin = result.total - result.difficulty
        if self.role == "help" and margin >= 0:
            result = result.but(spoilers=(f"Worth +{HELP_BONUS}; more helpers add no more.",))
        if margin >= CRITICAL_MARGIN:
            note = f"Critical: {CRITICAL_MARGIN} or more above the DV."
            if self.skill == "Climb" and self.role == "check" and self.time is None:
                note += " The climb goes at double speed."
            result = result.but(outcome=Outcome.CRITICAL_SUCCESS, notes=(*result.notes, note))
        return self._timed(result, self.time, margin) if self.time else result

    def _timed(self, result: Result, time: Duration, margin: int) -> Result:
        if margin < 0:
            return result.but(spoilers=(f"The task ({time}) is not done.",))
        if count := halvings(time, margin):
            why = f"Beat the DV by {margin}, and each full {HALVING_MARGIN} halves the {time}."
            return result.but(time=time.times(Fraction(1, 2**count)), spoilers=(why,))
        return result.but(time=time)

    def _notes(self) -> list[str]:
        notes = self.describe()
        if self.role == "help":
            notes.append(
                "A helper spends as long, and must be in reach of any task that needs touch."
            )
        return notes

    def describe(self) -> list[str]:
        notes = []
        if self.kind not in (None, self.usual_kind):
            notes.append(f"Played as an {self.kind} check, which {self.skill} usually is not.")
        if self.free_action:
            notes.append("A free action: once a round for this purpose.")
        return notes

    def describe_stakes(self) -> list[str]:
        return [f"Takes {self.time}, or less on a high roll."] if self.time else []
