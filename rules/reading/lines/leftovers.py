"""The one policy for words that no rule has taken: they are the purpose, unless there is doubt.

    In quotes                               the purpose, whatever it holds
    After a mark, or from `the`, `a`, `to`  the purpose, unless it ends in a word of the rules
    Other plain words                       the purpose, unless they hold a word of the rules
    Anything that is no plain word          asked about

A doubt is a question, with the purpose as one answer. It is a refusal if the words can be nothing
but a rule, since nobody should be led to turn a rule into a purpose.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.errors import Meaning, Refusal, Unsure
from rules.reading.lines.vocabulary import THE_GM, Vocabulary
from rules.reading.numbers import NUMBER_WORDS
from rules.reading.words import ARTICLES, Kind, Line, Word, in_quotes
from rules.text import quoted

JOINING_WORDS = ("with", "using", "use", "at", "in", "as", "on", "and", "of", "no", "up", "to")
SHORT_PHRASE = 3
NO_SUCH_THING = "I know no such rule."


class Leftover(NamedTuple):
    """A run of words that no rule has taken."""

    words: Sequence[Word]
    mark: Word | None = None
    """The `for`, `#` or `!` before them."""


Readings = Callable[[Leftover, int], list[Meaning]]
"""It gives the ways in which the word at an index could be read as a rule."""


def as_purpose(line: Line, leftover: Leftover, vocabulary: Vocabulary, readings: Readings) -> str:
    """Return the purpose that a leftover is, or else ask about it or refuse it."""
    words = leftover.words
    if words[0].kind is Kind.QUOTED:
        return line.span(words)[1:-1]
    prose_from = 0 if leftover.mark else _start_of_prose(words)
    for index, word in enumerate(words):
        is_in_prose = index >= prose_from
        follows_an_article = index > 0 and words[index - 1].text in ARTICLES
        ends_the_prose = index == len(words) - 1 and index > 0 and not follows_an_article
        is_never_prose = word.kind in (Kind.FLAG, Kind.DICE) or word.text == THE_GM
        if is_never_prose or not is_in_prose or ends_the_prose:
            meanings = readings(leftover, index)
            advice = _advice(words, index, vocabulary, is_in_prose=is_in_prose)
            if meanings and advice == NO_SUCH_THING:
                advice = None
            if advice or meanings:
                raise doubt(line, leftover, index, advice or "", meanings, vocabulary)
    return line.span(words)


def _start_of_prose(words: Sequence[Word]) -> int:
    for index, word in enumerate(words):
        may_name_a_rule = index > 0 and words[index - 1].text == "as"  # as in `as a stunt`
        if word.text in (*ARTICLES, "for", "to") and not may_name_a_rule:
            return index
    return len(words)


def _advice(
    words: Sequence[Word], index: int, vocabulary: Vocabulary, *, is_in_prose: bool
) -> str | None:
    """Return what to say of one word, if it may have been meant as a rule."""
    word = words[index]
    following = words[index + 1] if index + 1 < len(words) else None
    if word.kind is Kind.DICE:
        return vocabulary.on_dice
    is_odd = word.kind is Kind.ODD or (word.kind is Kind.MARK and len(words) == 1)
    if word.kind is Kind.FLAG or (is_odd and not is_in_prose):
        return vocabulary.advice(word.text.lstrip("-")) or NO_SUCH_THING
    if is_in_prose:
        return vocabulary.weighty.get(word.text)
    if word.kind is Kind.NUMBER and index == 0:
        return "A number needs a sign, or a word that says what it is."
    if word.is_named and (following is None or following.start == word.end):
        return vocabulary.advice(word.text) or NO_SUCH_THING
    if following is None or all(one.text in JOINING_WORDS for one in words[index + 1 :]):
        return vocabulary.advice(word.text)
    if _is_an_amount(following) or vocabulary.advice(following.text):
        return vocabulary.advice(word.text)
    return None if following.text in ARTICLES else vocabulary.weighty.get(word.text)


def _is_an_amount(word: Word) -> bool:
    return word.kind is Kind.NUMBER or (word.text in NUMBER_WORDS and word.text not in ARTICLES)


def doubt(
    line: Line,
    leftover: Leftover,
    index: int,
    advice: str,
    meanings: Sequence[Meaning],
    vocabulary: Vocabulary,
) -> Refusal:
    """Return the question about one word of a leftover, or its refusal."""
    words = leftover.words
    is_an_option = words[0].is_named and len(words) == 2
    is_all_rules = all(_is_no_prose(word, vocabulary) for word in words)
    is_only_a_rule = not leftover.mark and (is_an_option or is_all_rules)
    named = words if is_only_a_rule or len(words) <= SHORT_PHRASE else [words[index]]
    if named[-1].is_named:
        named = words[index : index + 2]
    reason = f"I can't place {quoted(line.span(named))}. {advice}".strip()
    if not is_only_a_rule:
        meanings = [*meanings, purpose_meaning(line, leftover)]
    return Unsure(reason, meanings, line.text) if meanings else Refusal(reason, vocabulary.example)


def _is_no_prose(word: Word, vocabulary: Vocabulary) -> bool:
    is_a_joint = word.text in JOINING_WORDS or _is_an_amount(word) or word.is_named
    return word.kind is not Kind.PLAIN or is_a_joint or vocabulary.advice(word.text) is not None


def purpose_meaning(line: Line, leftover: Leftover) -> Meaning:
    """Return the meaning in which all of a leftover is the purpose."""
    text = line.span(leftover.words)
    return Meaning(f"For {quoted(text)}", line.respelt(_with_mark(leftover), in_quotes(text)))


def rule_meaning(line: Line, leftover: Leftover, taken: slice, label: str, rule: str) -> Meaning:
    """Return the meaning in which some of a leftover's words are a rule, and the rest a purpose."""
    words = leftover.words
    before, after = list(words[: taken.start]), words[taken.stop :]
    while before and before[-1].text in JOINING_WORDS:
        before.pop()
    purpose = f"{line.span(before)} {line.span(after)}".strip()
    spelling = f"{rule}, {in_quotes(purpose)}" if purpose else f"{rule},"
    return Meaning(label, line.respelt(_with_mark(leftover), spelling).rstrip(","))


def _with_mark(leftover: Leftover) -> list[Word]:
    return [*filter(None, [leftover.mark]), *leftover.words]
