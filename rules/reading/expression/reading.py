"""Reading a typed roll: where its dice end, what they mean, and what to say if that is unclear."""

import re
from contextlib import suppress
from typing import Any

from lark import Token, UnexpectedInput, UnexpectedToken

from rules.errors import Refusal
from rules.reading.expression import advantage, purposes, rendering
from rules.reading.expression.building import Builder, Match
from rules.reading.expression.grammar import PARSER, fold
from rules.reading.expression.limits import MAX_DICE, MAX_LENGTH, MAX_REPEATS
from rules.reading.expression.purposes import EXAMPLES, Stray
from rules.reading.expression.tree import Expression
from rules.reading.numbers import parse_number
from rules.text import quoted, tidy, within

# The dice end at a space, at the end, or at a mark that can only begin a purpose.
_POSSIBLE_END = re.compile(r" |$|\(|#(?!\d)|[,:] ")
_STARTS_A_TERM = re.compile(r"\(|\d+[dwкд]")


class _StrayRule(Exception):
    """The dice were read, but the words after them hold something that looks like a rule."""

    def __init__(self, dice: str, words: str, stray: Stray) -> None:
        self.dice = dice
        self.words = words
        self.stray = stray


def parse_expression(typed: str) -> Expression:
    """Read a roll. Ordinary words after it are its purpose, and anything unclear is refused."""
    text = within(tidy(typed), MAX_LENGTH, "A roll")
    try:
        return _read(text)
    except _StrayRule as error:
        raise _refuse_stray(error) from None


def _read(text: str) -> Expression:
    match, end = _longest_roll(text)
    purposes.check_boundary(text, end)
    builder = Builder(text)
    pieces: list[Any] = match.children
    repeats_token, _, sum_match, target_token, _ = pieces
    tree = builder.sum(sum_match)
    if not builder.groups:
        raise _refuse_unreadable(text, end)

    words = purposes.without_marker(text[end:].strip())
    purpose = words
    asked = _advantage_asked(match)
    if asked and advantage.is_already_in(builder.groups, asked):
        as_typed = text[asked.start_pos : asked.end_pos]
        purpose = f"{as_typed} {words}".strip()
    elif asked:
        builder = Builder(text, advantage.double_the_die(builder.groups, asked))
        tree = builder.sum(sum_match)

    only_describes = advantage.is_already_in(builder.groups, fold(words))
    stray = purposes.find_stray(words, may_name_advantage=only_describes)
    if stray:
        raise _StrayRule(text[:end].strip(), words, stray)

    repeats = _read_repeats(repeats_token)
    if repeats * sum(group.count for group in builder.groups) > MAX_DICE:
        raise Refusal(f"One roll can have at most {MAX_DICE:,} dice.")
    target = _read_target(target_token)
    notes = advantage.notes_on_leading_sign(rendering.formula(tree))
    notes += purposes.notes_on_labels(builder.labels)
    return Expression(
        text=rendering.whole_roll(tree, repeats, target),
        tree=tree,
        repeats=repeats,
        target=target,
        purpose=purpose or None,
        notes=notes,
    )


def _longest_roll(text: str) -> tuple[Match, int]:
    """Return the longest start of the text that the grammar accepts, and where it ends."""
    folded = fold(text)
    ends = [found.start() for found in _POSSIBLE_END.finditer(folded)]
    failures: list[int] = []
    for end in reversed(ends):
        if failures and end > failures[-1]:
            continue  # it would fail at the same place
        if failures and _leaves_a_bracket_open(folded[:end]):
            continue
        try:
            return PARSER.parse(folded[:end]), end
        except UnexpectedInput as error:
            failures.append(_place_of(error, end))
    raise _refuse_unreadable(text, failures[0])


def _leaves_a_bracket_open(text: str) -> bool:
    without_labels = re.sub(r"\[[^\]]*\]", "", text)
    return without_labels.count("(") > without_labels.count(")")


def _place_of(error: UnexpectedInput, end: int) -> int:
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
    return parse_number(token.rstrip(" #"), "number of repeats", 1, MAX_REPEATS)


def _read_target(token: Token | None) -> int | None:
    if token is None:
        return None
    number = re.sub(r"[^-0-9]", "", token)
    return parse_number(number, "number after vs")


def _refuse_unreadable(text: str, offset: int) -> Refusal:
    """Refuse text that does not start with a roll. The grammar could follow it up to `offset`."""
    rest = text[offset:].strip()
    if offset == 0 or not rest:
        advice = "A roll starts with dice, and finishes each sign and bracket."
        return Refusal(f"I can't read {quoted(text)} as dice. {advice}", EXAMPLES)
    reason = f"I can't read {quoted(rest)} in {quoted(text)}."
    before = fold(text[:offset]).strip()
    if before.isdecimal() and _STARTS_A_TERM.match(fold(rest)):
        advice = "Repeat a roll with # after the number, or multiply with *."
        return Refusal(f"{reason} {advice}", "6#4d6 or 2*(1d6+1)")
    if before.endswith(("+", "-", "*", "/")) and rest[0].isalpha():
        advice = "A sign needs a number or dice after it: I don't look values up on a sheet."
        return Refusal(f"{reason} {advice}", "1d20+3[Str]")
    stray = purposes.find_stray(rest)
    if stray:
        return Refusal(f"{reason} {stray.kind.advice}", stray.kind.example)
    return Refusal(f"{reason} Give the dice, then a space, then any words.", EXAMPLES)


def _refuse_stray(error: _StrayRule) -> Refusal:
    start, end = error.stray.found.span()
    return Refusal(
        f"I can't read {quoted(error.words[start:end])} after {quoted(error.dice)}. "
        f"{error.stray.kind.advice} If it is only a note, use the purpose option.",
        _respelled(error) or error.stray.kind.example,
    )


def _respelled(error: _StrayRule) -> str | None:
    """Return the roll with its stray rule moved up to the dice, if that can be read."""
    kind, found = error.stray
    if kind.moved is None:
        return None
    other_words = f"{error.words[: found.start()]} {error.words[found.end() :]}"
    if not re.search(r"\w", other_words):
        other_words = ""
    rule = found.expand(kind.moved)
    if not rule.startswith(" "):  # arithmetic touches the dice, and a word does not
        rule = rule.replace(" ", "")
    respelled = tidy(f"{error.dice}{rule} {other_words}")
    if len(respelled) > MAX_LENGTH:
        return None
    with suppress(Refusal, _StrayRule):
        if _read(respelled).text != _read(error.dice).text:  # or the rule is still only words
            return respelled
    return None
