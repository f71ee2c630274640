"""A Rise check: d10 + modifier against a DV."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

from rules.base.check import Aftermath, Check, Lock, Modifier, Situation, Source
from rules.base.dice import Throw
from rules.base.durations import MINUTE, Duration
from rules.base.effects import Until
from rules.base.fighting import ATTACK
from rules.base.purposes import purpose_keys
from rules.base.result import Faces, Outcome, Part, Result, SumResult, Tone, Verdict
from rules.base.sheet import Sheet
from rules.base.skills import base_skill
from rules.base.sum_check import SumCheck
from rules.base.unrolled import LEVEL
from rules.errors import Refusal
from rules.frozen import replace
from rules.rise.dv import dv_name
from rules.rise.fatigue import fatigue_penalty
from rules.text import digest, key, quoted

CRITICAL_MARGIN = 10
HALVING_MARGIN = 5
HELPER_DISCOUNT = 5
HELP_BONUS = 2
EXERTION_BONUS = 2
ACCURACY = "Accuracy"
CRITICAL = Verdict("Critical success", Tone.TRIUMPH, Outcome.CRITICAL_SUCCESS, "passed")
Kind = Literal["action", "information"]
INFORMATION_SKILLS = frozenset({"Awareness", "Deduction", "Knowledge", "Social Insight"})


@dataclass(frozen=True, kw_only=True)
class RiseCheck(SumCheck):
    """A check that either changes the world (an action) or yields information."""

    game = "rise"
    STORED_AS = "rise"
    THROW = Throw(1, 10)
    TERMS = ("difficulty", "kind", "free_action", "time")
    GOAL_NAME = "DV"

    kind: Kind | None = None
    """`None` for the kind that is usual for the skill."""
    free_action: bool = False
    time: Duration | None = None
    fatigue_penalty: int = 0

    @property
    def is_long_task(self) -> bool:
        """Whether it takes a minute or more."""
        return self.time is not None and self.time.seconds >= MINUTE

    @property
    def best_exerted_total(self) -> int:
        """The most that Desperate Exertion could give it."""
        return self.THROW.highest + EXERTION_BONUS + self.total_modifier

    @property
    def usual_kind(self) -> Kind:
        """The kind that a check of this skill is, unless someone says otherwise."""
        if base_skill(self.skill) in INFORMATION_SKILLS:
            return "information"
        return "action"

    def lock(self, result: Result | None) -> Lock | None:
        """Give an information check one try, however it goes. An action can be tried again.

        `bot.play.rolls.retries` keeps the lock, and lifts it.
        """
        return "information" if (self.kind or self.usual_kind) == "information" else None

    @property
    def _free_action_names(self) -> list[str]:
        """The names that count free actions for its purpose, or else its skill, its own first."""
        return [f"free action:{digest(one)}" for one in purpose_keys(self.purpose or self.skill)]

    def require_allowed(self, situation: Situation) -> None:
        """Refuse a second free-action check for one purpose in a round. No ruling lifts this."""
        if self.free_action and any(map(situation.uses.get, self._free_action_names)):
            raise Refusal(
                f"{situation.name} already made a free-action check for "
                f"{quoted(self.purpose or self.skill)} this round. Try again next round.",
                "/table round",
            )

    def aftermath(self, result: Result) -> Aftermath:
        """Count a free action until the round ends."""
        return Aftermath(uses={self._free_action_names[0]: Until.ROUND} if self.free_action else {})

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, and what fatigue takes off."""
        return super().in_situation(situation)._with_fatigue(situation)

    def with_health(self, situation: Situation) -> Self:
        """Take the situation's fatigue along with its wounds."""
        return super().with_health(situation)._with_fatigue(situation)

    def _with_fatigue(self, situation: Situation) -> Self:
        return replace(self, fatigue_penalty=fatigue_penalty(situation.counters, situation.sheet))

    @property
    def name_on_sheet(self) -> str:
        """An attack's number is kept as Accuracy."""
        return ACCURACY if key(self.skill) == key(ATTACK) else self.skill

    def _find_modifier(self, situation: Situation) -> Modifier:
        """An attack, and help with one, uses Accuracy, unless the sheet has an Attack."""
        found = super()._find_modifier(situation)
        if key(self.skill) == key(ATTACK) and found.source is not Source.SHEET:
            return _accuracy(situation.sheet) or found
        return found

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, and then any fatigue."""
        parts = super().modifier_parts()
        if self.fatigue_penalty:
            parts.append(Part(self.fatigue_penalty, "fatigue"))
        return parts

    def difficulty_parts(self) -> list[Part]:
        """Return the DV, which is lower for a helper."""
        if self.difficulty is None:
            return []
        base, *changes = super().difficulty_parts()
        parts = [Part(base.value, base.source or dv_name(base.value)), *changes]
        if self.role == "help":
            parts.append(Part(-HELPER_DISCOUNT, "helping"))
        return parts

    def has_same_term(self, other: Check, term: str) -> bool:
        """Compare a term. Naming the kind that a check has anyway changes nothing."""
        if term == "kind":
            return self.lock(None) == replace(other, skill=self.skill).lock(None)
        return super().has_same_term(other, term)

    def without_stakes(self) -> Self:
        """Return this check without its DV and its time."""
        return replace(super().without_stakes(), time=None)

    def judge(self, faces: Faces) -> SumResult:
        """Judge the roll, with any critical success and the time that the task takes."""
        result = replace(super().judge(faces), notes=self._notes(), time=self.time)
        if result.total is None or result.difficulty is None:
            return result
        margin = result.total - result.difficulty
        result = replace(result, best_total=self._best_total_with_exertion(result))
        if self.role == "help" and margin >= 0:
            result = replace(result, spoilers=(f"Gives +{HELP_BONUS}. Extra helpers don't stack.",))
        if margin >= CRITICAL_MARGIN:
            result = self._as_critical(result)
        if self.time:
            result = _with_time_taken(result, self.time, margin)
        if self.reroll and self.is_long_task:  # which gets this far only where the time is secret
            warning = (
                "The rules don't allow exertion on a task this long. The GM can void this roll."
            )
            result = replace(result, spoilers=(*result.spoilers, warning))
        return result

    def _best_total_with_exertion(self, result: SumResult) -> int | None:
        """Return a hopeless roll's best total. One that exerting could save is not hopeless."""
        may_exert = self.reroll is not None or not self.is_long_task
        if result.best_total is None or result.difficulty is None or not may_exert:
            return result.best_total
        if self.best_exerted_total >= result.difficulty:
            return None
        return self.best_exerted_total if self.reroll else result.best_total

    def _as_critical(self, result: SumResult) -> SumResult:
        note = f"Critical: {CRITICAL_MARGIN} or more above the DV."
        spoilers = result.spoilers
        if self.skill == "Climb" and self.role == "check" and self.time is None:
            faster = "The climb goes at double speed."
            if self.difficulty_known:
                note += f" {faster}"
            else:
                spoilers += (faster,)  # it shows that the call has no time
        notes = (*result.notes, note)
        return replace(result, verdict=CRITICAL, notes=notes, spoilers=spoilers)

    def _notes(self) -> tuple[str, ...]:
        notes = self.describe_terms()
        if self.role == "help":
            notes.append(
                "Helping takes as long as the task. For hands-on work, a helper must be in reach."
            )
        return tuple(notes)

    def describe_terms(self) -> list[str]:
        """Mention an unusual kind, and a free action."""
        notes = []
        if self.kind not in (None, self.usual_kind):
            notes.append(
                f"Treated as an {self.kind} check, which is unusual for {self.skill}. An action "
                "can be retried, and a check for information gets one try."
            )
        if self.free_action:
            notes.append("A free action: once a round for this purpose.")
        return notes

    def describe_stakes(self) -> list[str]:
        """Mention the time that the task takes."""
        if self.time is None:
            return []
        return [f"Takes {self.time}, or less on a high roll."]


def _accuracy(sheet: Sheet) -> Modifier | None:
    """Return the sheet's Accuracy, or else (Level + Perception) ÷ 2."""
    accuracy, level = sheet.value_of(ACCURACY), sheet.value_of(LEVEL)
    if accuracy is not None:
        return Modifier(accuracy, Source.SHEET, ACCURACY)
    perception = sheet.value_of("Perception")
    if level is None and perception is None:
        return None
    return Modifier(((level or 0) + (perception or 0)) // 2, Source.SHEET, "Level and Perception")


def _with_time_taken(result: SumResult, time: Duration, margin: int) -> SumResult:
    """Halve a task of a minute or more for each full 5 above the DV. A failure has no time."""
    if margin < 0:
        return replace(result, time=None, spoilers=(f"The task ({time}) is not done.",))
    halvings = margin // HALVING_MARGIN
    if time.seconds < MINUTE or not halvings:
        return result
    why = (
        f"You beat the DV by {margin}. Every full {HALVING_MARGIN} over halves the time (normally "
        f"{time})."
    )
    return replace(result, time=time.times(Fraction(1, 2**halvings)), spoilers=(why,))
