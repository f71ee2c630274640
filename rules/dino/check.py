"""A Dino-Pirates check: d20 + modifiers against a Difficulty."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from rules.check import Check, Input, Marks, Question, Situation
from rules.dice import Dice, Pool
from rules.dino import taking
from rules.dino.aid import AID_DIFFICULTY, aid_bonus
from rules.dino.challenges import (
    CHALLENGE_COST,
    MAX_CHALLENGES,
    SIMULTANEOUS_COST,
    STYLE,
    STYLE_BONUS,
    hurried,
    parse_standard_challenges,
)
from rules.dino.skills import SKILLS, TRAINED_ONLY, is_interaction
from rules.dino.stunts import Stunt
from rules.durations import Duration, Time
from rules.errors import Refusal
from rules.numbers import MAX_NUMBER, between, signed
from rules.result import Faces, Part, Result
from rules.skills import base_skill
from rules.text import counted, listed


class DinoCheck(Check):
    GAME = "dino"
    SKILLS = SKILLS
    POOL = Pool(1, 20)
    TERMS = ("difficulty", "pressure", "mishap", "time")
    INPUTS = (
        *Check.INPUTS,
        Input("take", "Take", "roll, 5, 10 or 20"),
        Input("standard_challenges", "Standard challenges", "Such as: fast x2, style"),
        Input("other_challenges", "Other challenges", "How many, at +5 Difficulty each"),
    )

    form: Literal["dino"] = "dino"
    take: taking.Take | None = None
    other_challenges: Annotated[int, between(0, MAX_CHALLENGES, "number of challenges")] = 0
    fast: Annotated[int, between(0, MAX_CHALLENGES, "number of Fast Tasks")] = 0
    style: bool = False
    mishap: Annotated[int, between(1, MAX_NUMBER, "mishap margin")] | None = None
    time: Time | None = None
    stunt: Stunt | None = None
    pressure: bool = False
    harder: bool = False
    """The one of two simultaneous tasks that bears the extra Difficulty."""

    # The table fills these in.
    warned: bool = False
    stylish: bool = False
    untrained: bool = False

    def challenges(self) -> list[Part]:
        counts = {"Fast Task": self.fast, STYLE: self.style, "challenge": self.other_challenges}
        parts = [
            Part(value=count * CHALLENGE_COST, source=f"{name} ×{count}" if count > 1 else name)
            for name, count in counts.items()
            if count
        ]
        if self.harder:
            parts.append(Part(value=SIMULTANEOUS_COST, source="two tasks at once"))
        return parts

    @property
    def handicap(self) -> int:
        return sum(part.value for part in self.challenges())

    def obstacles(self) -> list[Part]:
        base = super().obstacles()
        if self.role == "help":
            base = [Part(value=AID_DIFFICULTY, source="aiding")]
        return base and base + self.challenges()

    def modifiers(self) -> list[Part]:
        parts = [p.but(source="aid") if p.is_help else p for p in super().modifiers()]
        if self.stylish:
            parts.append(Part(value=STYLE_BONUS, source=f"earlier {STYLE}"))
        if self.stunt:
            parts.append(Part(value=self.stunt.bonus, source=f"{self.stunt.skill} stunt"))
        return parts

    @property
    def takes_stunt(self) -> bool:
        return self.stunt is None

    def with_stunt(self, typed: Mapping[str, str], situation: Situation) -> Self:
        return self.but(stunt=Stunt.typed(**typed).lent_to(self.skill, situation))

    def adjusted(self, typed: Mapping[str, str]) -> Self:
        rest = dict(typed)
        standard = rest.pop("standard_challenges", None)
        fast, style = parse_standard_challenges(standard) if standard else (None, None)
        return self.retyped(**rest, fast=fast, style=style)

    def again(self) -> Self:
        return super().again().but(stunt=None, harder=False, warned=False)

    def at_table(self, situation: Situation) -> Self:
        if self.take == "10":
            pressure = self.pressure or situation.pressure
            taking.refuse_taking_10(aiding=self.role == "help", pressure=pressure)
        if self.style and situation.blind:
            raise Refusal(f"{STYLE} needs a verdict that you can see, and this roll has none.")
        hurried(self.time, self.fast)
        base, values = base_skill(self.skill), situation.sheet.values
        interaction = is_interaction(self.skill, wide=situation.wide_interaction)
        return (
            super()
            .at_table(situation)
            .but(
                stunt=self.stunt and self.stunt.lent_to(self.skill, situation),
                stylish=interaction and STYLE in situation.marks.waiting,
                untrained=base in TRAINED_ONLY
                and (bool(values) or self.modifier is None)
                and not {self.skill, base} & values.keys(),
            )
        )

    @property
    def five_is_enough(self) -> bool:
        needed = self.needed
        known = self.difficulty_known or self.role == "help"
        return known and needed is not None and 5 + self.added >= needed

    def question(self) -> Question | None:
        if self.take == "20" and self.mishap and not self.warned:
            return Question(
                "Taking 20 means failing until you get it right, so this check's mishap "
                "will happen, even if the total succeeds.",
                {"Take 20 anyway": {"warned": True}, "Roll instead": {"take": "roll"}},
            )
        if self.role == "help" and self.take is None and self.five_is_enough:
            sure, best = aid_bonus(5 + self.added), aid_bonus(20 + self.added)
            return Question(
                f"Taking 5 gives a sure {signed(sure)}. A roll could give up to {signed(best)}, "
                "but you can't take 5 once you have rolled.",
                {"Take 5": {"take": "5"}, "Roll": {"take": "roll"}},
            )
        return None

    def roll(self, dice: Dice) -> Faces:
        if self.take == "roll" or (self.take is None and not self.five_is_enough):
            return super().roll(dice)
        return ()

    def faces_after_change(self, faces: Faces, dice: Dice) -> Faces:
        # A 5 taken only because of a mistyped modifier must not cost the player their roll.
        return faces or self.roll(dice)

    def judge(self, faces: Faces) -> Result:
        if faces:
            result = super().judge(faces)
        else:
            taken = int(self.take or 5)
            result = self._add_up(Part(value=taken, source=f"took {taken}"), faces)
        short_by = (result.difficulty or 0) - (result.total or 0) if result.failed else 0
        mishap = self.mishap is not None and (self.take == "20" or short_by >= self.mishap)
        result = result.but(mishap=mishap, time=self._time_taken())
        return result.but(notes=self._notes(result), spoilers=self._spoilers(result, short_by))

    def _time_taken(self) -> Duration | None:
        time = hurried(self.time, self.fast)
        return time.times(taking.TAKING_20_SLOWDOWN) if time and self.take == "20" else time

    def _notes(self, result: Result) -> tuple[str, ...]:
        notes = []
        if not result.dice:
            notes.append(taking.REASONS[self.take] if self.take else taking.AUTOMATIC)
        if self.untrained:
            notes.append(f"{self.skill} is trained-only, and no sheet lists it.")
        notes += self.declared()
        if self.handicap and (result.difficulty is None or not self.difficulty_known):
            taken = listed(part.source for part in self.challenges())
            notes.append(f"The total to meet is {self.handicap} higher, for {taken}.")
        if self.style and result.succeeded:
            notes.append(f"{STYLE}: {signed(STYLE_BONUS)} on the next interaction check.")
        if result.mishap and self.take == "20":
            notes.append("Taking 20 brings the mishap, whatever the total.")
        return tuple(notes)

    def _spoilers(self, result: Result, short_by: int) -> tuple[str, ...]:
        spoilers = []
        if result.mishap and self.take != "20":
            spoilers.append(f"Missed by {short_by}, and {self.mishap} or more is a mishap.")
        if self.fast:
            saved = f"from {self.time}" if self.time else "by a step or a quarter each"
            spoilers.append(f"{counted(self.fast, 'Fast Task')} cut the time {saved}.")
        if self.role == "help" and result.succeeded:
            spoilers.append(f"Worth {signed(aid_bonus(result.total or 0))}.")
        return tuple(spoilers)

    def spend(self, marks: Marks) -> Marks:
        if self.stylish:
            marks = marks.but(waiting=())
        if self.stunt:
            marks = marks.but(
                uses=marks.uses | {self.stunt.mark: marks.uses.get(self.stunt.mark, 0) + 1}
            )
        return marks

    def earn(self, result: Result, marks: Marks) -> Marks:
        return marks.but(waiting=(STYLE,)) if self.style and result.succeeded else marks

    def declared(self) -> tuple[str, ...]:
        return (str(self.stunt),) if self.stunt else ()

    def describe(self) -> list[str]:
        return ["Under pressure: nobody takes 10."] if self.pressure else []

    def describe_stakes(self) -> list[str]:
        stakes = [f"Normally takes {self.time}."] if self.time else []
        return stakes + ([f"Mishap on failing by {self.mishap} or more."] if self.mishap else [])
