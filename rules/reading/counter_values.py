"""Reading what is to be done to a counter: `3`, `-1`, `-1d8+2`, `12/20`, `max` or `remove`."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.base.dice import Dice
from rules.base.result import total_of, written_sum
from rules.errors import Meaning, Refusal, Unsure, accepts
from rules.frozen import replace
from rules.reading.expression.notation import Expression, parse_expression
from rules.reading.expression.rolling import roll_expression
from rules.reading.numbers import MAX_AMOUNT, parse_number
from rules.reading.sums import parse_bonus
from rules.text import plain, quoted

LONGEST_WORKING = 300

_OUT_OF = re.compile(r"(?P<value>[0-9]+) ?/ ?(?P<most>[0-9]+)")
_A_DIE = re.compile(r"(?<![^\W\d])[dwкд][\d%]")

Action = Literal["set", "add", "take", "fill", "remove", "roll"]
_ACTION_OF_SIGN: dict[str, Action] = {"+": "add", "-": "take"}
_ACTION_OF_WORD: dict[str, Action] = {"max": "fill", "full": "fill", "remove": "remove"}
_VERBS = {"set": "Set to", "add": "Added", "take": "Took off"}


@dataclass(frozen=True)
class CounterValue:
    """One thing to do to a counter."""

    action: Action
    amount: int = 0
    most: int | None = None
    roll: Expression | None = None
    """The dice that give the amount."""
    working: str = ""
    """How the dice fell, written out. It is empty until they are rolled."""
    faces: tuple[int, ...] = ()

    @classmethod
    def of_damage(cls, typed: str) -> "CounterValue":
        """Read an amount of damage or healing, which is dice or a number."""
        damage = parse_damage(typed)
        if damage.isdecimal():
            return cls("roll", int(damage))
        return cls("roll", roll=parse_expression(damage))

    @property
    def change(self) -> int | None:
        """The signed amount to add to a counter, or `None` unless the action is `add` or `take`."""
        return {"add": self.amount, "take": -self.amount}.get(self.action)

    def rolled(self, dice: Dice) -> "CounterValue":
        """Return this with any dice rolled. A total below 0 is 0, so that harm never heals."""
        if self.roll is None:
            return self
        result = roll_expression(self.roll, dice)
        total = total_of(result.parts)
        working = written_sum(result.parts)
        if self.action in _VERBS:
            working = f"{_VERBS[self.action]} {self.roll.text}: {working}"
        if len(working) > LONGEST_WORKING:
            working = f"{working[:LONGEST_WORKING]}…"
        working += f" = {total}"
        if total < 0:
            working += ", which counts as 0"
        return replace(self, amount=max(0, total), working=f"{working}.", faces=result.dice)


def parse_counter_value(typed: str) -> CounterValue:
    """Read what to do to a counter, such as `3`, `-1d8+2`, `12/20`, `max` or `remove`.

    A leading sign applies to all that follows it, so `-1d8+2` takes off 1d8+2.
    """
    text = plain(typed)
    if text in _ACTION_OF_WORD:
        return CounterValue(_ACTION_OF_WORD[text])
    if out_of := _OUT_OF.fullmatch(text):
        most = parse_number(out_of["most"], "maximum", 0, MAX_AMOUNT)
        return CounterValue("set", parse_number(out_of["value"], "value", 0, MAX_AMOUNT), most)
    action = _ACTION_OF_SIGN.get(text[:1], "set")
    amount = text if action == "set" else text[1:].strip()
    if re.fullmatch("[0-9]+", amount):
        return CounterValue(action, abs(parse_number(text, "value", -MAX_AMOUNT, MAX_AMOUNT)))
    if not _A_DIE.search(amount):
        raise Refusal(
            f"I can't read {quoted(typed)}. Enter a whole number, dice, current/maximum (such as "
            "12/20), or the word “max” or “remove”.",
            "value: -1d8+2",
        )
    roll = _parse_dice(amount, "value: -1d8+2")
    if action == "take" and "-" in amount and "(" not in amount:
        raise _second_minus(amount)
    return CounterValue(action, roll=roll)


def _parse_dice(text: str, example: str) -> Expression:
    """Read one roll with nothing after it. `example` goes in a refusal."""
    roll = parse_expression(text) if accepts(parse_expression, text) else None
    if roll is None or roll.purpose or roll.repeats > 1:
        advice = "Give dice and numbers alone, without words or repeats."
        raise Refusal(f"I can't read all of {quoted(text)} as one roll. {advice}", example)
    return roll


def _second_minus(amount: str) -> Unsure:
    """Return the question of whether the 2 in `-1d8-2` takes off more or less."""
    readings = (amount.replace("-", "+"), amount)
    meanings = [Meaning(f"Take off {one}", options={"value": f"-({one})"}) for one in readings]
    question = (
        "The two minus signs are ambiguous. Use brackets to show what to subtract, such as "
        "-(1d6-2)."
    )
    return Unsure(question, meanings, example="value: -(1d8-2)")


def parse_damage(typed: str) -> str:
    """Read damage that is dice or a number, and return its standard spelling."""
    if re.fullmatch("[0-9]+(?:[+-][0-9]+)*", plain(typed)):
        return str(parse_number(parse_bonus(typed).total, "damage", 0))
    if not any(map(str.isalpha, typed)):
        raise Refusal(f"Damage in this game is dice or a number, and not {quoted(typed)}.", "1d6+2")
    return _parse_dice(typed, "1d6+2").text
