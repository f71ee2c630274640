"""The dice in a line, such as `1d8+str vs 15`: finding them, and adding what follows them."""

import re
from collections.abc import Iterator, Mapping

from rules.base.game import Game
from rules.base.sheet import Entry, Sheet
from rules.errors import Refusal, accepts
from rules.frozen import replace
from rules.reading.expression import notation
from rules.reading.expression.notation import COUNT, MAX_LENGTH, Expression, parse_expression
from rules.reading.numbers import parse_number
from rules.reading.words import Kind, Line, fold
from rules.text import quoted, tidy, within

MOST_WORDS_IN_A_NAME = 3

_ADV = "(?:dis)?adv(?:antage)?|dis"
_ADVANTAGE = rf"(?:with )?(?P<advantage>{_ADV})(?=d\d|[\W\d]|$)"
_BEFORE_A_TARGET = r"(?:(?:versus|vs|v|difficulty|diff|dc|dv|dr|tn|ac)[.:=]? ?){1,2}"
_TARGET = rf"{_BEFORE_A_TARGET}(?P<target>[-+]?[0-9]+)(?=,|$| [^*/]|{_ADV})"
_CLAUSE_AMONG_DICE = re.compile(rf"(?<![^\W\d])(?:{_ADVANTAGE}|{_TARGET})(?![^\[]*\])")
_BEFORE_DICE = rf"(?:{_ADV})?(?:[-+*/#(). 0-9]|(?<=[0-9])x|\[[^\]]*\])*"
_STARTS_WITH_DICE = re.compile(rf"{_BEFORE_DICE}[dwкд] ?(?:[0-9%]|f\b)|[\W\d]*$")
_SHEET_NUMBER = re.compile(
    r"(?<=[0-9%!)\]f])(?P<sign> ?\+ ?| ?-)(?P<words>[^\W\d][^\W\d]+(?: [^\W\d]+)*)"
)
_PICKS_DICE = re.compile(rf"(?:keep|drop) (?:the )?(?:{COUNT}|high|low|top|bottom) ?$")
_A_RULE_IN_A_LABEL = re.compile(r"[+-] ?\d|\b(?:plus|minus|adv|dis|reroll|r\d)", re.IGNORECASE)


def starts_with_dice(text: str) -> bool:
    """Say whether a line starts with dice, or else has nothing in it that could be a skill."""
    return _STARTS_WITH_DICE.match(fold(text)) is not None


def with_dice_first(line: Line, sheet: Sheet, game: Game | None) -> tuple[str, int]:
    """Return a line with its dice at the start, and the offset where they end."""
    text = line.text
    first = next((word for word in line.words if word.kind is Kind.DICE), None)
    if first and not starts_with_dice(text):
        text = f"{text[first.start :]}, {text[: first.start].strip(' ,')}"
    text = with_sheet_numbers(text, sheet, game)
    return text, len(text) - len(parse_expression(text).purpose or "")


def ending_may_start_a_phrase(after: Line) -> bool:
    """Say whether the end of the dice may instead start a phrase, as in `3d6 drop 2 floors`."""
    end = after.words[0].start if after.words else 0
    return bool(_PICKS_DICE.search(fold(after.text[:end]))) and after.text[end].isalpha()


def with_sheet_numbers(text: str, sheet: Sheet, game: Game | None) -> str:
    """Replace each name that is added to dice with its number on the sheet.

    The name stays as a label, so `1d8+str` may become `1d8+3[Strength]`. First, advantage and a
    target that are written among the dice go after them: `d20adv+5 dc9` is `d20+5, adv, vs 9`.
    """
    text = within(tidy(text), MAX_LENGTH, "A roll")
    while (found := _CLAUSE_AMONG_DICE.search(fold(text))) and starts_with_dice(text):
        if not _is_among_dice(found, text):
            break
        clause = found["advantage"] or f"vs {found['target']}"
        text = tidy(f"{text[: found.start()]} {text[found.end() :]}") + f", {clause}"
    while found := _SHEET_NUMBER.search(fold(text)):
        words = found["words"].split()[:MOST_WORDS_IN_A_NAME]
        if not _is_among_dice(found, text) or re.match(r"d[f%]\b", words[0]):
            break
        names = [" ".join(words[:length]) for length in range(len(words), 0, -1)]
        entries = {name: _number_on(sheet, game, name) for name in names}
        name, entry = next((pair for pair in entries.items() if pair[1]), ("", None))
        if entry is None:
            if found["sign"].strip() == "-":
                break  # it may be a flag, such as -dc
            raise Refusal(f"Your sheet has no {quoted(words[0])} to add.", "1d20+3")
        value = -entry.value if "-" in found["sign"] else entry.value
        rest = text[found.start("words") + len(name) :]
        text = f"{text[: found.start()]}{value:+}[{re.sub(r'[][]', '', entry.name)}]{rest}"
    return text


def _is_among_dice(found: re.Match[str], text: str) -> bool:
    before = text[: found.start()]
    return not before.endswith(", ") and not accepts(
        lambda dice: parse_expression(dice).purpose, before
    )


def _number_on(sheet: Sheet, game: Game | None, name: str) -> Entry | None:
    skill = game.skills.exactly(name) if game else None
    if game and skill:
        return sheet.number(skill, game.skills)
    value = sheet.value_of(name)
    return None if value is None else Entry(name, value)


def expression_of(options: Mapping[str, str]) -> Expression:
    """Return the roll that the options of a line of dice describe."""
    whole = dice = parse_expression(options["dice"])
    if "terms" in options:
        terms = [term.partition(" ") for term in options["terms"].split(", ")]  # as in `+1d4 cold`
        labelled = [f"{term}[{label.strip('[]')}]" if label else term for term, _, label in terms]
        whole = parse_expression(dice.text + "".join(labelled))
        if whole.purpose:
            raise Refusal(f"I can't read {quoted(whole.purpose)} after the dice.", "2d6+1d8")
    if "advantage" in options:
        whole = notation.with_advantage(whole, options["advantage"])
    if "difficulty" in options:
        whole = replace(whole, target=parse_number(options["difficulty"], "number after vs"))
    return replace(whole, purpose=options.get("purpose"), notes=tuple(_notes_on(whole.text)))


def _notes_on(formula: str) -> Iterator[str]:
    """Explain what may do less than its typist expects: a sign before a d20, or a label."""
    if re.match(r"\+1?d20\b", formula):
        yield "A + before a die only adds it. For advantage, write 1d20 adv."
    if re.match(r"-1?d20\b", formula):
        yield "A − before a die subtracts it. For disadvantage, write 1d20 dis."
    for label in filter(_A_RULE_IN_A_LABEL.search, re.findall(r"\[(.*?)\]", formula)):
        note = f"{quoted(label)} is only a label, and changes nothing."
        if " " not in label:
            raise Refusal(f"{note} To make it count, remove the square brackets.", "1d20+2 adv")
        yield note
