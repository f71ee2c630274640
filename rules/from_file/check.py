"""A check in a game from a file: a sum, a pool or a roll under, with the file's outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rules.base.check import Check, Lock, Modifier, Situation, Source
from rules.base.dice import Dice
from rules.base.fighting import ATTACK, INITIATIVE
from rules.base.result import (
    Faces,
    Manner,
    Odds,
    Outcome,
    Part,
    Result,
    SumResult,
    Tone,
    Verdict,
    total_of,
)
from rules.base.sum_check import SumCheck
from rules.errors import Refusal
from rules.from_file import judging
from rules.from_file.format import Band, Mechanics
from rules.from_file.judging import MAX_POOL, Fall, Terms
from rules.frozen import replace
from rules.text import counted, key, signed, struck_out

_KINDS_OF_OUTCOME = {
    # By `wins` and `critical`.
    (True, True): (Tone.TRIUMPH, Outcome.CRITICAL_SUCCESS),
    (True, False): (Tone.GOOD, Outcome.SUCCESS),
    (False, False): (Tone.BAD, Outcome.FAILURE),
    (False, True): (Tone.DISASTER, Outcome.CRITICAL_FAILURE),
}


def verdict_of(band: Band) -> Verdict:
    """Return the verdict for one of a file's outcomes."""
    tone, outcome = _KINDS_OF_OUTCOME[band.wins, band.critical]
    return Verdict(band.name, tone, outcome, f"got {band.name}", may_retry=not band.wins)


@dataclass(frozen=True, kw_only=True)
class FileCheck(SumCheck):
    """The one class of check for every game from a file.

    Where the game's ladder scales the character's number, `difficulty` is a place on that ladder.
    """

    STORED_AS = "file"
    HELP_IS_A_CLUE = False

    mechanics: Mechanics
    advantage: bool = False
    disadvantage: bool = False
    is_a_call: bool = False
    """Its advantage or disadvantage is for everyone who answers it."""

    @property
    def game(self) -> str:
        """The key in its file."""
        return self.mechanics.key

    @property
    def manner(self) -> Manner:
        """What the character's number does. Help that needs no roll is `unrolled`."""
        help = self.mechanics.help
        if self.role == "help" and help and not help.by_outcome:
            return "unrolled"
        return self.mechanics.roll.number

    @property
    def is_repeatable(self) -> bool:
        """Initiative settles one moment."""
        return self.skill != INITIATIVE

    # Its difficulty

    @property
    def _rung(self) -> tuple[str, int | str] | None:
        """The name and the share of the rung that scales the character's number, if one does."""
        if self.mechanics.roll.difficulty != "scales" or self.difficulty is None:
            return None
        return list(self.mechanics.ladder.items())[self.difficulty]

    def difficulty_parts(self) -> list[Part]:
        """Return the target with its name on the ladder. A contest of sums has none."""
        is_by_total = self.role == "opposed" and self.manner == "adds"
        if self._rung or is_by_total or not (parts := super().difficulty_parts()):
            return []
        base, *changes = parts
        names = [name for name, value in self.mechanics.ladder.items() if value == base.value]
        return [Part(base.value, base.source or next(iter(names), "")), *changes]

    @property
    def goal(self) -> str:
        """The target, or the name of the rung that scales the number."""
        return self._rung[0] if self._rung else super().goal

    @property
    def goal_name(self) -> str:
        """Nothing, in a game that has no difficulties."""
        return self.GOAL_NAME if self.mechanics.roll.difficulty else ""

    @property
    def gets_a_verdict(self) -> bool:
        """Only a game with targets needs a difficulty. Initiative has no outcome."""
        if self.total_difficulty is not None:
            return True
        return self.mechanics.roll.difficulty != "target" and self.skill != INITIATIVE

    # Checks made from it

    def blank(self) -> Self:
        """Return a check of the same game, at any usual difficulty."""
        usual = self.mechanics.as_difficulty(self.mechanics.roll.usual)
        return type(self)(mechanics=self.mechanics, difficulty=usual)

    def with_terms_of(self, other: Check) -> Self:
        """Take the other's rules along with its difficulty, since the game may have changed."""
        assert isinstance(other, FileCheck)
        return replace(super().with_terms_of(other), mechanics=other.mechanics)

    def with_bonus_for_everyone(self) -> Self:
        """Give everyone the call's advantage or disadvantage, along with its bonus."""
        return replace(super().with_bonus_for_everyone(), is_a_call=True)

    def answering(self, call: Check) -> Self:
        """Add a call's advantage or disadvantage to the roller's own."""
        check = super().answering(call)
        if not (isinstance(call, FileCheck) and call.is_a_call):
            return check
        check = replace(check, advantage=self.advantage or call.advantage)
        return replace(check, disadvantage=self.disadvantage or call.disadvantage)

    # Its numbers

    def in_situation(self, situation: Situation) -> Self:
        """Fill in the usual numbers. Help that needs no roll has none, and spends no effect."""
        if self.manner == "unrolled":
            return replace(self, modifier=Modifier(0))
        check = super().in_situation(situation)
        if self.skill == INITIATIVE and not self.difficulty_terms:
            return replace(check, difficulty=None)  # which was only the game's usual one
        return check

    def require_allowed(self, situation: Situation) -> None:
        """Refuse a pool that is too large, and a roll that is hopeless for want of a number."""
        roll = self.mechanics.roll
        if self.manner == "pool" and self.total_modifier > MAX_POOL:
            size = self.total_modifier
            raise Refusal(f"A pool has at most {MAX_POOL} dice, and that would be {size}.")
        is_unknown = self.modifier is not None and self.modifier.source is Source.UNKNOWN
        is_hopeless = self.manner == "under" or (self.manner == "pool" and not roll.empty)
        if is_unknown and is_hopeless and self.skill != INITIATIVE:
            raise Refusal(
                f"{situation.name} has no rating for {self.skill or 'that roll'}. Add it with "
                "/sheet set, or type it after the skill name.",
                f"{self.skill} mod {50 if self.manner == 'under' else 3}",
            )

    @property
    def _help_is_advantage(self) -> bool:
        return bool(self.help and self.mechanics.help and self.mechanics.help.advantage)

    def modifier_parts(self) -> list[Part]:
        """Return the usual parts, less any help that gives advantage in place of a number."""
        parts = super().modifier_parts()
        return [part for part in parts if not (part.is_help and self._help_is_advantage)]

    @property
    def edge(self) -> int:
        """1 with advantage, −1 with disadvantage, and 0 with both or neither."""
        return (self.advantage or self._help_is_advantage) - self.disadvantage

    @property
    def terms(self) -> Terms:
        """What its dice are judged by."""
        number = self.total_modifier
        if self._rung:
            number = self.mechanics.roll.part_of(number, self._rung[1])
        if self.manner == "pool":
            number = min(number, MAX_POOL)  # helpers may add dice after it was allowed
        return Terms(number, self.total_difficulty or 0, key(self.skill) == key(ATTACK))

    # Rolling it

    def roll(self, dice: Dice) -> Faces:
        """Roll the dice, twice over with advantage or disadvantage."""
        if self.manner == "unrolled":
            return ()
        roll = self.mechanics.roll
        count = judging.dice_to_roll(roll, self.terms.number) * (2 if self.edge else 1)
        return replace(roll.throw, count=count).roll(dice)

    def judge(self, faces: Faces) -> SumResult:
        """Find the outcome for these faces, with the working in the game's own manner."""
        game, terms = self.mechanics, self.terms
        if self.manner == "unrolled":
            assert game.help
            gift = "advantage" if game.help.advantage else signed(game.help.adds)
            return SumResult(manner="unrolled", notes=(f"This help gives {gift}.",))
        kept, dropped = self._kept_and_dropped(faces)
        fall = judging.fall_of(game, kept, terms.number)
        dice = Part(fall.natural, self._describe_dice(kept, dropped, fall))
        result = SumResult(
            dice=tuple(map(int, faces)),
            sides=game.roll.throw.sides,
            manner=self.manner,
            rolled=None if self.manner == "adds" else dice,
            parts=(*([dice] if self.manner == "adds" else []), *self.modifier_parts()),
            total=judging.result_of(game.roll, fall, terms.number),
            notes=self._notes_on_edge(),
        )
        return self._with_outcome(result, fall) if self.gets_a_verdict else result

    def _with_outcome(self, result: SumResult, fall: Fall) -> SumResult:
        game, terms = self.mechanics, self.terms
        place = judging.outcome_of(game, fall, terms)
        band, notes = game.outcomes[place], list(result.notes)
        if self.role == "opposed" and self.manner != "adds":
            notes.append(f"{band.name}.")  # its verdict will be who won
        elif band.note and self.role == "check":
            notes.append(band.note)
        spoilers = []
        by_threshold = judging.place_by_threshold(game, fall, terms)
        if place != by_threshold:
            usual = game.outcomes[by_threshold].name
            spoilers.append(f"A special rule for these dice turns {usual} into {band.name}.")
        goal = self.difficulty_parts()
        if self.manner == "under":
            goal = [Part(terms.number, f"{self._rung[0]}: ×{self._rung[1]}" if self._rung else "")]
        return replace(
            result,
            difficulty=total_of(goal) if goal else None,
            difficulty_parts=tuple(goal),
            verdict=verdict_of(band),
            chance=self._chance_to_win(),
            notes=tuple(notes),
            spoilers=tuple(spoilers),
        )

    def _kept_and_dropped(self, faces: Faces) -> tuple[list[int], list[int]]:
        """Return the values of the dice that count, and of any second roll that does not."""
        values = [self.mechanics.roll.throw.values[int(face) - 1] for face in faces]
        count = judging.dice_to_roll(self.mechanics.roll, self.terms.number)
        if len(values) != 2 * count:
            return values, []
        kept, dropped = sorted(
            [values[:count], values[count:]], key=self._merit, reverse=self.edge >= 0
        )
        return kept, dropped

    def _merit(self, values: Sequence[int]) -> tuple[int, int]:
        """Rank one roll of the dice by its outcome, and then by its margin. Higher is better."""
        game, terms = self.mechanics, self.terms
        fall = judging.fall_of(game, values, terms.number)
        place = judging.outcome_of(game, fall, terms) if self.gets_a_verdict else 0
        return -place, judging.margin_of(game.roll, fall, terms)

    def _describe_dice(self, kept: list[int], dropped: list[int], fall: Fall) -> str:
        """Write the dice as they fell, with those that do not count struck out."""
        roll, throw = self.mechanics.roll, self.mechanics.roll.throw
        if self.manner != "pool":
            if len(kept) == 1 and not dropped:
                return str(throw)
            sets = [throw.in_words(kept), struck_out(throw.in_words(dropped))]
            return f"{throw}: {', '.join(filter(None, sets))}"
        counting = set(roll.hits) if roll.read == "count" else {fall.natural}
        if self.terms.number <= 0:
            counting &= set(sorted(kept)[:1])
        shown = [str(value) if value in counting else struck_out(str(value)) for value in kept]
        shown += [struck_out(f"({throw.in_words(dropped)})")] if dropped else []
        return " ".join(shown) or "no dice"

    def _notes_on_edge(self) -> tuple[str, ...]:
        notes = []
        if self.edge:
            kind, which = ("Advantage", "better") if self.edge > 0 else ("Disadvantage", "worse")
            notes.append(f"{kind}: the {which} of two rolls counts.")
        elif self.disadvantage:
            notes.append("Advantage and disadvantage cancel out.")
        if self.manner == "pool" and self.terms.number <= 0 and self.mechanics.roll.empty:
            notes.append(f"With no dice in the pool, the roll is: {self.mechanics.roll.empty}.")
        return tuple(notes)

    def lock(self, result: Result | None) -> Lock | None:
        """Where the game says to ask, a failure needs the GM's permission for another try."""
        has_failed = result is not None and result.failed
        return "permission" if has_failed and self.mechanics.retry == "ask" else None

    # In a contest

    @property
    def _goes_by_outcome(self) -> bool:
        return self.manner != "adds" and self.gets_a_verdict

    def contest_score(self, result: SumResult) -> int:
        """Sums go by total. The other manners go by outcome, where a worse one scores less."""
        place, margin = self._merit(self._kept_and_dropped(result.dice)[0])
        return place if self._goes_by_outcome else margin

    def roll_tie_break(self, dice: Dice) -> int:
        """Roll the whole check again."""
        return self.contest_score(self.judge(self.roll(dice)))

    def describe_score(self, score: int) -> str:
        """Name the outcome that a score stands for, in a contest that goes by outcome."""
        if self._goes_by_outcome:
            return self.mechanics.outcomes[-score].name
        return super().describe_score(score)

    # Its odds and its words

    def _chance_to_win(self) -> Fraction:
        chances = judging.chances(self.mechanics, self.terms, self.edge)
        bands = zip(self.mechanics.outcomes, chances, strict=True)
        return sum((chance for band, chance in bands if band.wins), Fraction(0))

    def odds(self) -> Odds:
        """Return the chance of success, and of each outcome."""
        game, number = self.mechanics, self.total_modifier
        dice = {
            "pool": f"{counted(max(0, number), 'die', 'dice')} ({game.roll.throw})",
            "under": f"{game.roll.throw} under {number}",
        }.get(self.manner, f"{game.roll.throw} {signed(number)}")
        names = [band.name for band in game.outcomes]
        each = dict(zip(names, judging.chances(game, self.terms, self.edge), strict=True))
        return Odds(
            title=f"{dice}{self._describe_edge()}" + (f" against {self.goal}" if self.goal else ""),
            sections={"In all": {"Any success": self._chance_to_win()}, "Each outcome": each},
            tones={band.name: verdict_of(band).tone for band in game.outcomes},
            counts_up=False,
        )

    def _describe_edge(self) -> str:
        return {1: " with advantage", 0: "", -1: " with disadvantage"}[self.edge]

    def _describe_other_numbers(self) -> str:
        return super()._describe_other_numbers() + self._describe_edge()

    def describe_terms(self) -> list[str]:
        """Say if everyone rolls twice."""
        return [f"Everyone rolls{self._describe_edge()}."] if self.is_a_call and self.edge else []
