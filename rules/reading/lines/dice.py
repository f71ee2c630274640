"""The dice in a line, such as `1d8+str vs 15`: finding them, and adding what follows them."""

import re
from collections.abc import Mapping
from contextlib import suppress

from rules.base.game import Game
from rules.base.sheet import Entry, Sheet
from rules.errors import Refusal
from rules.frozen import replace
from rules.reading.expression import Expression, parse_expression, rendering
from rules.reading.expression.grammar import COUNT
from rules.reading.words import Kind, Line, Word, fold
from rules.text import quoted

MOST_WORDS_IN_A_NAME = 3

_STARTS_WITH_DICE = re.compile(
    r"(?:(?:adv|dis)\w* )?(?:[-+*/#(). 0-9]|(?<=[0-9])x|\[[^\]]*\])*[dwкд] ?(?:[0-9%]|f\b)|[\W\d]*$"
)
_SHEET_NUMBER = re.compile(
    r"(?<=[0-9%!)\]f])(?P<sign> ?\+ ?| ?-)(?P<words>[^\W\d][^\W\d]+(?: [^\W\d]+)*)"
)
_PICKS_DICE = re.compile(rf"(?:keep|drop) (?:the )?(?:{COUNT}|high|low|top|bottom) ?$")
_A_RULE_IN_A_LABEL = re.compile(r"[+-] ?\d|\b(?:plus|minus|adv|dis|reroll|r\d)", re.IGNORECASE)


def is_dice(word: Word) -> bool:
    """Say whether a word is dice with no leading sign: `2d6`, but not `+1d4`."""
    return word.kind is Kind.DICE and word.text[0] not in "+-"


def starts_with_dice(text: str) -> bool:
    """Say whether a line starts with dice, or else has nothing in it that could be a skill."""
    return _STARTS_WITH_DICE.match(fold(text)) is not None


def with_dice_first(line: Line, sheet: Sheet, game: Game | None) -> tuple[str, int]:
    """Return a line with its dice at the start, and the offset where they end."""
    text = line.text
    first = next(filter(is_dice, line.words), None)
    if first and not starts_with_dice(text):
        text = f"{text[first.start :]}, {text[: first.start].strip(' ,')}"
    text = with_sheet_numbers(text, sheet, game)
    return text, len(text) - len(parse_expression(text).purpose or "")


def ending_may_start_a_phrase(text: str, end: int) -> bool:
    """Say whether the last words of the dice may begin a phrase, as in `3d6 drop 2 floors`.

    `end` is the offset in `text` where the dice end.
    """
    return bool(_PICKS_DICE.search(fold(text[:end]))) and text[end : end + 1].isalpha()


def with_sheet_numbers(text: str, sheet: Sheet, game: Game | None) -> str:
    """Replace each name that is added to dice with its number on the sheet.

    The name stays as a label, so `1d8+str` may become `1d8+3[Strength]`.
    """
    while found := _SHEET_NUMBER.search(fold(text)):
        words = found["words"].split()[:MOST_WORDS_IN_A_NAME]
        if _ends_in_a_purpose(text[: found.start()]) or re.match(r"d[f%]\b", words[0]):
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


def _number_on(sheet: Sheet, game: Game | None, name: str) -> Entry | None:
    skill = game.skills.exactly(name) if game else None
    if game and skill:
        return sheet.number(skill, game.skills)
    value = sheet.value_of(name)
    return None if value is None else Entry(name, value)


def _ends_in_a_purpose(text: str) -> bool:
    with suppress(Refusal):
        return parse_expression(text).purpose is not None
    return False


def expression_of(options: Mapping[str, str]) -> Expression:
    """Return the roll that the options of a line of dice describe."""
    dice = whole = parse_expression(options["dice"])
    if options.keys() & {"terms", "advantage", "difficulty"}:
        if dice.target is not None and "difficulty" in options:
            raise Refusal("That gives two numbers to meet. Keep one of them.", "1d20+5 vs 15")
        terms = re.sub(r" ([^,]+)", r"[\1]", options.get("terms", "").replace(", ", ","))
        formula = rendering.formula(dice.tree) + terms.replace(",", "")
        target = options.get("difficulty", dice.target)
        versus = "" if target is None else f"vs {target}"
        whole = parse_expression(
            f"{dice.repeats}#{formula} {options.get('advantage', '')} {versus}"
        )
        if whole.purpose:
            raise Refusal(f"I can't read {quoted(whole.purpose)} after the dice.", "2d6+1d8")
    for label in filter(_A_RULE_IN_A_LABEL.search, dice.labels):
        note = f"{quoted(label)} is only a label, and changes nothing."
        if " " not in label:
            raise Refusal(f"{note} To make it count, remove the square brackets.", "1d20+2 adv")
        whole = replace(whole, notes=(*whole.notes, note))
    return replace(whole, purpose=options.get("purpose"))
