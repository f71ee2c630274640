"""A line of dice, such as `1d20+5 vs 15 stealth; 1d8+str private`."""

import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from rules.base.game import Game
from rules.base.sheet import Entry
from rules.errors import Meaning, Refusal, Unsure
from rules.frozen import replace
from rules.reading.expression import Expression, parse_expression, rendering
from rules.reading.expression.grammar import COUNT
from rules.reading.expression.limits import MAX_LENGTH
from rules.reading.lines import leftovers, vocabulary
from rules.reading.lines.leftovers import Leftover
from rules.reading.lines.vocabulary import ADVANTAGE, DISADVANTAGE, PRIVACY, Vocabulary
from rules.reading.words import (
    ARTICLES,
    DIFFICULTY_WORDS,
    VERSUS,
    Kind,
    Line,
    Word,
    fold,
    in_quotes,
)
from rules.text import quoted, tidy, within

MAX_ROLLS = 5
MOST_WORDS_IN_A_NAME = 3

_STARTS_WITH_DICE = re.compile(
    r"(?:(?:adv|dis)\w* )?(?:[-+*/#(). 0-9]|(?<=[0-9])x|\[[^\]]*\])*[dwкд] ?(?:[0-9%]|f\b)|[\W\d]*$"
)
_SHEET_NUMBER = re.compile(
    r"(?<=[0-9%!)\]f])(?P<sign> ?\+ ?| ?-)(?P<words>[^\W\d][^\W\d]+(?: [^\W\d]+)*)"
)
# "keep one" and "drop 2" start ordinary phrases too, as "keep highest" and "kh" do not.
_MAY_GO_ON = re.compile(rf"(?:keep|drop) (?:the )?(?:{COUNT}|high|low|top|bottom)$")

NumberOnSheet = Callable[[str], Entry | None]


class Rolls(NamedTuple):
    """The rolls of one line."""

    expressions: list[Expression]
    is_private: bool


def starts_with_dice(text: str) -> bool:
    """Say whether a line starts with dice, or else has nothing in it that could be a skill."""
    return _STARTS_WITH_DICE.match(fold(text)) is not None


def read_dice(typed: str, games: Collection[Game], number_on_sheet: NumberOnSheet) -> Rolls:
    """Read one roll, or several with semicolons between them."""
    text = within(tidy(typed), MAX_LENGTH, "A roll")
    known = vocabulary.of_dice(games)
    parts = _parts(text)
    if len(parts) > MAX_ROLLS:
        raise Refusal(f"A line has at most {MAX_ROLLS} rolls. Repeat one with #.", "6#4d6")
    readers = []
    for index, part in enumerate(parts):
        try:
            readers.append(_RollReader(with_sheet_numbers(part, number_on_sheet), known))
        except Unsure as doubt:
            raise _about_the_whole(doubt, typed, parts[:index], parts[index + 1 :]) from None
    return Rolls([one.expression for one in readers], any(one.is_private for one in readers))


def _parts(text: str) -> list[str]:
    """Split a line at each semicolon that dice follow."""
    starts = [0]
    for word in Line(text).words:
        rest = text[word.end :].lstrip()
        if rest.startswith(";") and re.search(r"\w", rest) and starts_with_dice(rest[1:].strip()):
            starts.append(len(text) - len(rest) + 1)
    ends = [*starts[1:], len(text) + 1]
    return [text[start : end - 1].strip() for start, end in zip(starts, ends, strict=True)]


def _about_the_whole(doubt: Unsure, typed: str, before: list[str], after: list[str]) -> Unsure:
    """Turn a question about one roll into one whose answers spell the whole line."""
    meanings = [
        replace(one, spelling="; ".join([*before, one.spelling or "", *after]))
        for one in doubt.meanings
    ]
    return Unsure(doubt.reason, meanings, typed)


def with_sheet_numbers(text: str, number_on_sheet: NumberOnSheet) -> str:
    """Put the sheet's number, with its name as a label, in place of each name that is added."""
    while found := _SHEET_NUMBER.search(fold(text)):
        words = found["words"].split()[:MOST_WORDS_IN_A_NAME]
        if _ends_in_a_purpose(text[: found.start()]) or re.match(r"d[f%]\b", words[0]):
            break
        names = [" ".join(words[:length]) for length in range(len(words), 0, -1)]
        name, entry = next(
            ((one, got) for one in names if (got := number_on_sheet(one))), ("", None)
        )
        if entry is None:
            if found["sign"].strip() == "-":
                break  # it may be a flag, such as -dc
            raise Refusal(f"Your sheet has no {quoted(words[0])} to add.", "1d20+3")
        value = -entry.value if "-" in found["sign"] else entry.value
        rest = text[found.start("words") + len(name) :]
        text = f"{text[: found.start()]}{value:+}[{re.sub(r'[][]', '', entry.name)}]{rest}"
    return text


def _ends_in_a_purpose(text: str) -> bool:
    with suppress(Refusal):
        return parse_expression(text).purpose is not None
    return False


class _RollReader:
    """Reads one roll: its dice, any rules that come after other words, and its purpose."""

    def __init__(self, text: str, known: Vocabulary) -> None:
        self.is_private = False
        self._known = known
        self._line = Line(text)
        self._dice = dice = parse_expression(text)
        self._terms, self._advantage = "", ""
        self._target = dice.target
        self._dice_end = len(text) - len(dice.purpose or "")
        self._left = Line(" " * self._dice_end + text[self._dice_end :]).words
        self._require_a_clear_end()
        purposes = []
        while self._left:
            if not self._take_rule():
                purposes.append(self._take_purpose())
        formula = rendering.formula(dice.tree) + self._terms + self._advantage
        whole = dice
        if self._terms or self._advantage or self._target != dice.target:
            target = "" if self._target is None else f" vs {self._target}"
            whole = parse_expression(f"{dice.repeats}#{formula}{target}")
            if whole.purpose:
                raise Refusal(f"I can't read {quoted(whole.purpose)} after the dice.", "2d6+1d8")
        notes = (*whole.notes, *self._notes_on_labels())
        purpose = ", ".join(filter(None, purposes)) or None
        self.expression = replace(whole, purpose=purpose, notes=notes)

    def _require_a_clear_end(self) -> None:
        """Ask about a phrase that may be a rule or a purpose, as in `3d6 drop 2 floors`."""
        text = self._line.text
        dice, following = text[: self._dice_end].strip(), self._left[:1]
        if not following or following[0].kind is not Kind.PLAIN or text[self._dice_end] in ",:":
            return
        if following[0].text == "times" and re.search(rf"(?:{COUNT})$", fold(dice)):
            count = dice.split()[-1]
            reason = f"I can't place “{count} times”. {self._known.advice('times')}"
            raise Refusal(reason, "3#4d6 drop lowest")
        rule = _MAY_GO_ON.search(fold(dice))
        if rule and following[0].text not in ("die", "dice", "for"):
            rest, phrase = text[self._dice_end :], text[rule.start() :]
            meanings = [
                Meaning(dice[rule.start() :].capitalize(), f"{dice}, {rest}"),
                Meaning(f"For {quoted(phrase)}", text[: rule.start()] + in_quotes(phrase)),
            ]
            raise Unsure(f"I can't tell whether {quoted(phrase)} picks dice.", meanings, text)

    # Rules that may come after other words

    def _take_rule(self) -> bool:
        word, length = self._left[0], self._rule_at(0)
        if not length:
            return False
        last = self._left[length - 1]
        if last.text in PRIVACY:
            self.is_private = True
        elif last.text in (*ADVANTAGE, *DISADVANTAGE):
            self._advantage += " adv" if last.text in ADVANTAGE else " dis"
        elif word.text in DIFFICULTY_WORDS:
            self._target = int(last.text[:20])
        else:
            self._terms += word.text
        del self._left[:length]
        return True

    def _rule_at(self, index: int, *, in_prose: bool = False) -> int:
        """Return how many words a rule that starts here has, or 0 if none does."""
        word, *after = self._left[index:]
        if word.kind is Kind.SIGNED or (word.kind is Kind.DICE and word.text[0] in "+-"):
            return 1
        if word.text in DIFFICULTY_WORDS and after and after[0].text.isdecimal():
            # `8d6 fireball DC 15` names another roll's difficulty, and `against 3 orcs` none.
            is_ours = word.text in (*VERSUS, "ac") or (index == 0 and self._is_next_to_dice(word))
            ends_here = len(after) == 1 or word.text != "against"
            return 2 if is_ours and ends_here and self._target is None else 0
        if in_prose or (index > 0 and self._left[index - 1].text in ("no", "not", "without")):
            return 0
        if word.text in leftovers.JOINING_WORDS and word.text != "no" and after:
            return 2 if self._is_a_rule_alone(index + 1) else 0
        return int(self._is_a_rule_alone(index))

    def _is_next_to_dice(self, word: Word) -> bool:
        return not self._line.text[self._dice_end : word.start].strip(" ,(")

    def _is_a_rule_alone(self, index: int) -> bool:
        """Say whether a word such as `private` is a rule, as it is not in `secret door`."""
        word, *after = self._left[index:]
        if word.text not in (*PRIVACY, *ADVANTAGE, *DISADVANTAGE):
            return False
        goes_on = bool(after) and after[0].kind is Kind.PLAIN and not word.is_closed
        return not goes_on or after[0].text in ("for", "roll") or self._rule_at(index + 1) > 0

    # Its purpose

    def _take_purpose(self) -> str:
        first = self._left[0]
        if first.kind is Kind.QUOTED:
            return self._line.span([self._left.pop(0)])[1:-1]
        is_marked = first.kind is Kind.MARK or first.text == ":"
        mark = self._left.pop(0) if is_marked and len(self._left) > 1 else None
        in_prose = mark is not None and mark.text in "#!"
        length = 0
        for index, word in enumerate(self._left):
            in_prose = in_prose or word.text in ("for", "to", *ARTICLES)
            if (index or mark) and (
                word.kind is Kind.QUOTED or self._rule_at(index, in_prose=in_prose)
            ):
                break
            length += 1
        words, self._left = self._left[:length], self._left[length:]
        if not words:
            return ""
        if words[0].text == "for" and len(words) > 1:
            mark, words = words[0], words[1:]
        # After a dash or a colon, a word is as likely to be a rule as it is with no mark.
        leftover = Leftover(words, mark if mark and mark.text in ("#", "!", "for") else None)
        purpose = leftovers.as_purpose(self._line, leftover, self._known, self._readings)
        return f"for {purpose}" if mark and mark.text == "for" else purpose

    def _readings(self, leftover: Leftover, index: int) -> list[Meaning]:
        """Return the ways in which one left-over word could be a rule of this roll."""
        word, *after = leftover.words[index:]

        def meaning(label: str, rule: str, length: int = 1) -> Meaning:
            taken = slice(index, index + length)
            return leftovers.rule_meaning(self._line, leftover, taken, label, rule)

        if word.text in PRIVACY:
            return [meaning("Only I see it", "private")]
        if word.text in (*ADVANTAGE, *DISADVANTAGE):
            rule = "adv" if word.text in ADVANTAGE else "dis"
            return [meaning(f"With {'' if rule == 'adv' else 'dis'}advantage", rule)]
        if word.text in DIFFICULTY_WORDS and after and self._target is None:
            number = after[0].text
            is_last = len(after) == 1 or word.text != "against"
            if number.isdecimal() and is_last:
                return [meaning(f"Against {number}", f"vs {number}", 2)]
        if word.kind is Kind.DICE:
            dice = word.text.strip("()")
            return [meaning(f"Add {dice}", f"+{dice}"), meaning("Another roll", f"; {dice}")]
        if word.text.isdecimal() and index == 0 and not leftover.mark:
            number = word.text
            return [
                meaning(f"+{number}", f"+{number}"),
                meaning(f"Against {number}", f"vs {number}"),
            ]
        return []

    # Its labels

    def _notes_on_labels(self) -> list[str]:
        """Warn of a label that holds a rule, as `[+1 sword]` does. Refuse one that is only that."""
        for label in self._dice.labels:
            words = Line(label).words
            rules = [one for one in words if one.kind not in (Kind.PLAIN, Kind.NUMBER)]
            rules += [one for one in words if one.text in (*self._known.weighty, "reroll")]
            if rules and len(label.split()) == 1:
                raise Refusal(
                    f"I can't read {quoted(label)} as a label, which changes nothing. "
                    "Take it out of its square brackets.",
                    "1d20+2 adv or 1d8[slashing]",
                )
            if rules:
                return [f"{quoted(label)} is only a label, and changes nothing."]
        return []
