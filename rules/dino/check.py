"""A Dino-Pirates check: d20 + modifiers against a Difficulty."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self

from rules.base.check import Aftermath, Choice, Lock, Situation
from rules.base.dice import Dice, Throw
from rules.base.durations import Duration
from rules.base.effects import A_CHECK, Until
from rules.base.fighting import ATTACK
from rules.base.game import FULL_RULES
from rules.base.health import Harm
from rules.base.result import Faces, Part, Result, SumResult, success_if, total_of
from rules.base.sheet import Sheet
from rules.base.skills import base_skill
from rules.base.sum_check import SumCheck
from rules.dino import taking
from rules.dino.aid import AID_DIFFICULTY, aid_bonus
from rules.dino.challenges import (
    CHALLENGE_COST,
    INTERACTION_TAG,
    SIMULTANEOUS_COST,
    STYLE,
    hurried,
    most_fast_tasks,
    require_fast_tasks_count,
)
from rules.dino.conditions import MELEE, NOT_A_SAVE, PRESSURE, WIDE_INTERACTION, skill_of
from rules.dino.skills import (
    NO_STUNT,
    NOT_SKILLS,
    ONE_TRY,
    OWN_MISHAPS,
    SAVES,
    SKILLS,
    TOUGHNESS,
    TRAINED_ONLY,
    is_interaction,
)
from rules.dino.stunts import Stunt
from rules.errors import Refusal
from rules.frozen import replace
from rules.text import counted, listed, signed

BEYOND_ANY_TOTAL = 1_000_000
Ordeal = Literal["dying", "recovery"]


@dataclass(frozen=True, kw_only=True)
class DinoCheck(SumCheck):
    """A check that may take a number in place of its die, and take on challenges."""

    game = "dino"
    STORED_AS = "dino"
    THROW = Throw(1, 20)
    TERMS = ("difficulty", "pressure", "mishap", "time", "ordeal")
    GOAL_NAME = "Difficulty"

    take: taking.TakeChoice | None = None
    other_challenges: int = 0
    fast: int = 0
    style: bool = False
    mishap: int | None = None
    """Failing by this much or more is a mishap. With 0 there is none, not even the skill's own."""
    mishap_is: str | None = None
    """What the mishap is, where it is the skill's own."""
    needs_permission: bool = False
    """Another try needs the Narrator's permission."""
    accepts_mishap: bool = False
    """The player has been warned that taking 20 brings the mishap, and has gone on."""
    time: Duration | None = None
    stunt: Stunt | None = None
    pressure: bool = False
    harder: bool = False
    """The one of two simultaneous tasks that bears the extra Difficulty."""
    untrained: bool = False
    ordeal: Ordeal | None = None
    """It is rolled for the character's own health, and so is as plain as a save."""

    @property
    def is_save(self) -> bool:
        """Whether it is a saving throw, or is rolled like one."""
        return base_skill(self.skill) in SAVES or self.ordeal is not None

    @property
    def is_attack(self) -> bool:
        """Whether it is an attack. Aid with one is an ordinary check."""
        return base_skill(self.skill) == ATTACK and self.role != "help"

    @property
    def is_skill_check(self) -> bool:
        """Whether it can take a number and challenges, which a save or an attack can't."""
        return not (self.is_save or self.is_attack)

    @property
    def is_repeatable(self) -> bool:
        """Whether it can be tried again, which a save or an attack can't."""
        return self.is_skill_check

    def tags(self, situation: Situation) -> set[str]:
        """Return the usual tags, and those that the conditions and the style bonus go by."""
        tags = super().tags(situation)
        if self.ordeal or not self.is_save:
            tags.add(NOT_A_SAVE)
        if not (self.is_skill_check or self.ordeal):
            tags.remove(A_CHECK)
        if self.is_attack:
            tags.add(MELEE)
        ability = SKILLS.attribute(self.skill)
        if ability and base_skill(self.skill) not in NOT_SKILLS:
            tags.add(skill_of(ability))
        if is_interaction(self.skill, wide=WIDE_INTERACTION.key in situation.switches):
            tags.add(INTERACTION_TAG)
        return tags

    # Its numbers

    def challenges(self) -> list[Part]:
        """Return what each kind of challenge adds to the Difficulty."""
        counts = {
            "Fast Task": self.fast,
            STYLE.name: int(self.style),
            "challenge": self.other_challenges,
        }
        parts = []
        for name, count in counts.items():
            if count == 1:
                parts.append(Part(CHALLENGE_COST, name))
            elif count:
                parts.append(Part(count * CHALLENGE_COST, f"{name} ×{count}"))
        if self.harder:
            parts.append(Part(SIMULTANEOUS_COST, "two tasks at once"))
        return parts

    @property
    def handicap(self) -> int:
        """What its challenges add to an opponent's total."""
        return total_of(self.challenges())

    def difficulty_parts(self) -> list[Part]:
        """Return the Difficulty, which is always 10 for a helper, and then the challenges."""
        if self.role == "help":
            return [Part(AID_DIFFICULTY, "aiding"), *self.challenges()]
        if self.difficulty is None:
            return []
        return [*super().difficulty_parts(), *self.challenges()]

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts in the game's own words, and then any stunt."""
        has_style_bonus = any(effect.name == STYLE.name for effect in self.effects)
        parts = []
        for part in super().modifier_parts():
            if part.is_help:
                part = replace(part, source="aid")
            elif part.source == STYLE.name and has_style_bonus:  # and not this check's challenge
                part = replace(part, source=f"earlier {STYLE.name}")
            parts.append(part)
        if self.stunt:
            parts.append(Part(self.stunt.bonus, f"{self.stunt.skill} stunt"))
        return parts

    @property
    def five_is_enough(self) -> bool:
        """Whether the player can see that taking 5 would succeed."""
        difficulty = self.total_difficulty
        known = self.is_skill_check and (self.difficulty_known or self.role == "help")
        return known and difficulty is not None and 5 + self.total_modifier >= difficulty

    # Checks made from it

    def again(self) -> Self:
        """Return the same task alone, with no stunt. A number that failed is not taken again."""
        take = self.take if self.take == "roll" else None
        return replace(super().again(), take=take, stunt=None, harder=False, accepts_mishap=False)

    def without_stakes(self) -> Self:
        """Return this check without its Difficulty, mishap and time."""
        return replace(super().without_stakes(), mishap=None, mishap_is=None, time=None)

    # Rolling it

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers, the stunt's worth, and any lack of training."""
        check = super().in_situation(situation)
        if self.stunt:
            check = replace(check, stunt=self.stunt.lent_to(self.skill, situation))
        if FULL_RULES.key in situation.switches and self.role == "check":
            check = check._with_skills_own_failure()
        return replace(check, untrained=self._lacks_training(situation.sheet))

    def _with_skills_own_failure(self) -> Self:
        skill = base_skill(self.skill)
        check = replace(self, needs_permission=skill in ONE_TRY)
        if self.mishap is None and skill in OWN_MISHAPS:
            margin, what = OWN_MISHAPS[skill]
            return replace(check, mishap=margin, mishap_is=what)
        return check

    def _lacks_training(self, sheet: Sheet) -> bool:
        skill = base_skill(self.skill)
        if skill not in TRAINED_ONLY or skill in sheet.values or self.skill in sheet.values:
            return False
        # Someone with no sheet who types a modifier is taken to be trained.
        return bool(sheet.values) or self.modifier is None

    def require_allowed(self, situation: Situation) -> None:
        """Refuse a 10 that may not be taken, and a challenge that can buy nothing."""
        if self.is_save:
            self._require_plain_save()
        if self.is_attack:
            self._require_plain_attack()
        if self.take == "10":
            pressure = self.pressure or PRESSURE.key in situation.switches
            taking.refuse_taking_10(aiding=self.role == "help", pressure=pressure)
        if self.style and situation.blind:
            raise Refusal(
                f"You can use {STYLE.name} only on a roll where you can see whether you succeeded."
            )
        require_fast_tasks_count(self.time, self.fast)

    def _require_plain_save(self) -> None:
        if self.role == "help":
            raise Refusal("You can't aid a saving throw, or use one to aid someone.")
        if self.take not in (None, "roll") or self.challenges():
            raise Refusal("A save is always rolled: it can't take 5, 10 or 20, or a challenge.")
        if self.stunt and base_skill(self.skill) == TOUGHNESS:
            raise Refusal(NO_STUNT)

    def _require_plain_attack(self) -> None:
        if self.take in ("5", "20"):
            raise Refusal("An attack can't take 5 or 20. Only against minions may a hero take 10.")
        if self.fast or self.other_challenges or self.harder:
            raise Refusal("The only challenge that an attack can take is Done With Style.")

    def question(self) -> Choice[Self] | None:
        """Warn of a mishap before taking 20, or let a helper choose between 5 and the die."""
        if self.take == "20" and not self.accepts_mishap:
            return self._mishap_warning()
        if self.role == "help" and self.take is None and self.five_is_enough:
            sure = aid_bonus(5 + self.total_modifier)
            best = aid_bonus(20 + self.total_modifier)
            return Choice(
                f"Take 5 for a guaranteed {signed(sure)}, or roll for up to {signed(best)}? If "
                "you roll, you can't take 5 afterwards.",
                {
                    "Take 5": lambda check: replace(check, take="5"),
                    "Roll": lambda check: replace(check, take="roll"),
                },
            )
        return None

    def _mishap_warning(self) -> Choice[Self] | None:
        if self.mishap:
            what_follows = "this check's mishap will happen"
        elif self.role == "check" and not self.difficulty_known:
            what_follows = "any mishap that the Narrator has set will happen"
        else:
            return None
        return Choice(
            f"Taking 20 means failing until you get it right, so {what_follows}, "
            "even if the total succeeds.",
            {
                "Take 20 anyway": lambda check: replace(check, accepts_mishap=True),
                "Roll instead": lambda check: replace(check, take="roll"),
            },
        )

    def roll(self, dice: Dice) -> Faces:
        """Roll the die, unless a number is taken. A 5 that succeeds is taken unasked."""
        if self.take == "roll" or (self.take is None and not self.five_is_enough):
            return super().roll(dice)
        return ()

    def faces_after_correction(self, faces: Faces, dice: Dice) -> Faces:
        """Give what the right modifier would have given: a typing slip must cost nothing.

        A failed die is set aside if 5 would have been taken, and one is rolled if 5 no longer does.
        """
        would_take_5 = self.take is None and self.reroll is None and self.five_is_enough
        if faces and would_take_5 and self.judge(faces).failed:
            return ()
        return faces or self.roll(dice)

    def judge(self, faces: Faces) -> SumResult:
        """Judge the roll or the number taken, with any mishap and the time that it takes."""
        if faces:
            result = super().judge(faces)
        else:
            taken = int(self.take or 5)
            result = self._add_up(Part(taken, f"took {taken}"), ())
        if self.is_attack and result.dice and result.verdict:
            result = self._with_natural_rolls(result)
        result = replace(result, mishap=self._brings_mishap(result), time=self._time_taken())
        return replace(result, notes=self._notes(result), spoilers=self._spoilers(result))

    def _with_natural_rolls(self, result: SumResult) -> SumResult:
        """Make an attack's natural 20 hit and its natural 1 miss, in its verdict and its chance."""
        one_face = Fraction(1, self.THROW.sides)
        chance = min(max(result.chance or one_face, one_face), 1 - one_face)
        natural = self._natural_roll(result)
        verdict = success_if(natural == 20) if natural else result.verdict
        return replace(result, verdict=verdict, chance=chance, best_total=None)

    def _natural_roll(self, result: SumResult) -> int | None:
        """Return the 1 or 20 that an attack rolled. A 1 that Conviction raised is not one."""
        was_raised = self.reroll is not None and self.reroll.stands and self.reroll.bonus > 0
        if self.is_attack and result.dice in ((1,), (20,)) and not was_raised:
            return int(result.dice[0])
        return None

    def contest_score(self, result: SumResult) -> int:
        """Put an attack's natural 20 above every total, and its natural 1 below."""
        score = super().contest_score(result)
        natural = self._natural_roll(result)
        if natural is None:
            return score
        return score + BEYOND_ANY_TOTAL if natural == 20 else score - BEYOND_ANY_TOTAL

    def _brings_mishap(self, result: SumResult) -> bool:
        if not self.mishap:
            return False
        return self.take == "20" or _missed_by(result) >= self.mishap

    def _time_taken(self) -> Duration | None:
        if self.time is None:
            return None
        time = hurried(self.time, self.fast)
        if self.take == "20":
            return time.times(taking.TAKING_20_SLOWDOWN)
        return time

    def _notes(self, result: SumResult) -> tuple[str, ...]:
        notes = []
        if not result.dice:
            notes.append(taking.REASONS[self.take] if self.take else taking.AUTOMATIC)
        if self._natural_roll(result):
            notes.append("A natural 20 hits." if result.dice == (20,) else "A natural 1 misses.")
        if self.is_attack and self.take == "10":
            notes.append("An attack can take 10 only for a hero, against minions.")
        if self.untrained:
            notes.append(
                f"{self.skill} needs training, and it isn't on your sheet. The GM decides whether "
                "you can use it."
            )
        notes += self.describe_choices()
        if self.handicap and (result.difficulty is None or not self.difficulty_known):
            taken = listed(part.source for part in self.challenges())
            notes.append(f"The Difficulty is {self.handicap} higher because of {taken}.")
        typed_a_mishap = self.mishap and not self.mishap_is and self.difficulty_known
        if typed_a_mishap and result.difficulty is None and not result.mishap:
            notes.append("No Difficulty was set, so there can't be a mishap.")
        if self.aftermath(result).grants:
            notes.append(f"{STYLE.name}: {signed(STYLE.value)} on the next interaction check.")
        if result.mishap and self.take == "20":
            notes.append("Taking 20 brings the mishap, whatever the total.")
        return tuple(notes)

    def _spoilers(self, result: SumResult) -> tuple[str, ...]:
        spoilers = []
        if result.mishap and self.take != "20":
            missed_by = _missed_by(result)
            what = f": {self.mishap_is}" if self.mishap_is else ""
            spoilers.append(f"Missed by {missed_by}, and {self.mishap} or more is a mishap{what}.")
        if self.fast:
            spoilers.append(self._describe_fast_tasks())
        if self.role == "help" and result.succeeded:
            spoilers.append(f"Worth {signed(aid_bonus(result.total or 0))}.")
        return tuple(spoilers)

    def _describe_fast_tasks(self) -> str:
        taken = counted(self.fast, "Fast Task")
        if self.time is None:
            return (
                f"{taken}: each makes the action one type quicker, or cuts a longer task's time "
                "by a quarter."
            )
        most = most_fast_tasks(self.time)
        if self.fast > most:
            return f"You chose {taken}, but only {most} can apply to a task that takes {self.time}."
        return f"{taken} shortened the task, which normally takes {self.time}."

    # What follows from it

    def aftermath(self, result: Result) -> Aftermath:
        """Count a stunt, since the next with that skill is worth less, and reward style.

        An ordeal's harm is its margin, which `fighting` gives a meaning.
        """
        margin = (result.total or 0) - (result.difficulty or 0)
        return Aftermath(
            harm=Harm(self.ordeal, margin) if self.ordeal else None,
            uses={self.stunt.use_name: Until.SCENE} if self.stunt else {},
            grants=(STYLE,) if self.style and result.succeeded else (),
        )

    def lock(self, result: Result | None) -> Lock | None:
        """Lock the task after a mishap, or anything but a success at a skill with one try."""
        if isinstance(result, SumResult) and result.mishap:
            return "mishap"
        if self.needs_permission and not (result and result.succeeded):
            return "permission"
        return None

    # Describing it

    def describe_choices(self) -> tuple[str, ...]:
        """Describe the stunt."""
        return (str(self.stunt),) if self.stunt else ()

    def describe_briefly(self) -> str:
        """Add any number that is taken, and any mishap."""
        text = super().describe_briefly()
        if self.take:
            text += " (rolling)" if self.take == "roll" else f" (taking {self.take})"
        if self.mishap:
            text += f" (mishap at {self.mishap})"
        return text

    def describe_terms(self) -> list[str]:
        """Mention pressure."""
        return ["Under pressure: nobody takes 10."] if self.pressure else []

    def describe_stakes(self) -> list[str]:
        """Mention the time and the mishap."""
        stakes = []
        if self.time:
            stakes.append(f"Normally takes {self.time}.")
        if self.mishap:
            stakes.append(f"Mishap on failing by {self.mishap} or more.")
        return stakes


def _missed_by(result: SumResult) -> int:
    if not result.failed:
        return 0
    # An attack's natural 1 misses even when its total is enough.
    return max(1, (result.difficulty or 0) - (result.total or 0))
