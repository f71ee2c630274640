"""Reading the dice that start a text. `lines.dice` deals with the words after them."""

import re
from typing import Any

from lark import Token, UnexpectedInput, UnexpectedToken

from rules.errors import Refusal
from rules.reading.expression import advantage, rendering
from rules.reading.expression.building import Builder, Match
from rules.reading.expression.grammar import PARSER
from rules.reading.expression.limits import MAX_DICE, MAX_LENGTH, MAX_REPEATS
from rules.reading.expression.tree import Expression
from rules.reading.numbers import parse_number
from rules.reading.words import fold
from rules.text import quoted, tidy, within

EXAMPLES = "2d6+3, d%, 4d6kh3, 1d20+5 adv or 1d10! fire damage"
# The dice end at a space, at the end, or at a mark that can only begin a purpose.
_POSSIBLE_END = re.compile(r" |$|\(|#(?!\d)|[,:;] ")
_STARTS_A_TERM = re.compile(r"\(|\d+[dwкд]")


def parse_expression(typed: str) -> Expression:
    """Read the dice that start a text. Its `purpose` is all that follows them, as it was typed."""
    text = within(tidy(typed), MAX_LENGTH, "A roll")
    match, end = _longest_roll(text)
    builder = Builder(text)
    pieces: list[Any] = match.children
    repeats_token, _, sum_match, target_token, _ = pieces
    tree = builder.sum(sum_match)
    if not builder.groups:
        raise _refuse_unreadable(text, end)

    asked = _advantage_asked(match)
    if asked and not advantage.is_already_in(builder.groups, asked):
        builder = Builder(text, advantage.double_the_die(builder.groups, asked))
        tree = builder.sum(sum_match)

    repeats = _read_repeats(repeats_token)
    if repeats * sum(group.count for group in builder.groups) > MAX_DICE:
        raise Refusal(f"One roll can have at most {MAX_DICE:,} dice.")
    target = _read_target(target_token)
    return Expression(
        text=rendering.whole_roll(tree, repeats, target),
        tree=tree,
        repeats=repeats,
        target=target,
        purpose=text[end:].strip() or None,
        labels=tuple(builder.labels),
        notes=advantage.notes_on_leading_sign(rendering.formula(tree)),
    )


def _longest_roll(text: str) -> tuple[Match, int]:
    """Parse the longest start of the text that the grammar accepts. Return its tree and its end."""
    folded = fold(text)
    ends = [found.start() for found in _POSSIBLE_END.finditer(folded)]
    failures: list[int] = []
    for end in reversed(ends):
        if failures and end > failures[-1]:
            continue  # it would fail at the same offset
        if failures and _leaves_a_bracket_open(folded[:end]):
            continue
        try:
            return PARSER.parse(folded[:end]), end
        except UnexpectedInput as error:
            failures.append(_offset_of(error, end))
    raise _refuse_unreadable(text, failures[0])


def _leaves_a_bracket_open(text: str) -> bool:
    without_labels = re.sub(r"\[[^\]]*\]", "", text)
    return without_labels.count("(") > without_labels.count(")")


def _offset_of(error: UnexpectedInput, end: int) -> int:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return end
    return error.pos_in_stream or 0


def _advantage_asked(match: Match) -> Token | None:
    asked: list[Token] = list(match.scan_values(_is_advantage))
    if len(asked) > 1:
        both = " ".join(asked)
        raise Refusal(f"I can't read {quoted(both)}: give one adv or one dis.", "1d20+5 adv")
    if not asked:
        return None
    return asked[0]


def _is_advantage(piece: object) -> bool:
    return isinstance(piece, Token) and piece.type == "ADVANTAGE"


def _read_repeats(token: Token | None) -> int:
    if token is None:
        return 1
    return parse_number(token.rstrip(" #x"), "number of repeats", 1, MAX_REPEATS)


def _read_target(token: Token | None) -> int | None:
    if token is None:
        return None
    number = re.sub(r"[^-0-9]", "", token)
    return parse_number(number, "number after vs")


def _refuse_unreadable(text: str, offset: int) -> Refusal:
    """Return the refusal for text that does not start with a roll.

    `offset` is how far the grammar could follow the text.
    """
    rest = text[offset:].strip()
    if offset == 0 or not rest:
        advice = (
            "Start with dice, such as 2d6. Put a number or dice after every + or -, and close "
            "every bracket."
        )
        return Refusal(f"I can't read {quoted(text)} as dice. {advice}", EXAMPLES)
    reason = f"I can't read {quoted(rest)} in {quoted(text)}."
    if fold(text[:offset]).strip().isdecimal() and _STARTS_A_TERM.match(fold(rest)):
        advice = "To repeat a roll, write 3#1d20. To multiply, write 1d20*3."
        return Refusal(f"{reason} {advice}", "6#4d6 or 2*(1d6+1)")
    return Refusal(f"{reason} For all the dice notation, see /help topic: log.", EXAMPLES)
