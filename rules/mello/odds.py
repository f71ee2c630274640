"""The exact odds of an RPGmello check or peril, and the best cards to burn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.peril import Peril
from rules.numbers import signed
from rules.result import Odds, Outcome
from rules.symbols import Symbol, in_words
from rules.text import counted

MAX_HAND = 10
BURNS_SHOWN = 3

GRADES = {
    Outcome.CRITICAL_SUCCESS: "Critical pass",
    Outcome.SUCCESS: "Pass",
    Outcome.FAILURE: "Failure",
    Outcome.CRITICAL_FAILURE: "Critical failure",
}


def check_odds(check: MelloCheck) -> Odds:
    target = check.difficulty or 0
    rows = {
        f"Burning {counted(cards, 'card')}" if cards else "As it is": check.POOL.at_least(
            target - check.added - cards
        )
        for cards in range(BURNS_SHOWN + 1)
    }
    title = f"2d6 {signed(check.added)} against target {target}"
    return Odds(title=title, sections={"Success": rows})


def peril_odds(peril: Peril, hand: Sequence[Symbol] = ()) -> Odds:
    if len(hand) > MAX_HAND:
        raise Refusal(f"A hand has at most {MAX_HAND} cards, not {len(hand)}.")
    sections = {
        "In all": {"Pass or better": peril.pass_chance()},
        "Grades": {GRADES[grade]: chance for grade, chance in peril.grade_chances().items()},
    }
    if burns := best_burns(peril, hand):
        sections["Pass or better, with the best burn"] = {
            f"{counted(len(burn), 'card')}: {in_words(burn)}": chance for burn, chance in burns
        }
    notes = []
    if peril.start:
        notes.append(f"Starting with {in_words(peril.start)}.")
    if peril.explode:
        notes.append(f"Wylds explode, from a pool of {peril.explode}.")
    title = f"{counted(peril.dice, 'die', 'dice')} for {in_words(peril.symbols)}"
    return Odds(title=title, sections=sections, notes=tuple(notes))


def best_burns(peril: Peril, hand: Sequence[Symbol]) -> list[tuple[tuple[Symbol, ...], Fraction]]:
    """For one card, two, and so on: the burn likeliest to pass, then to pass critically."""
    passes = {
        burn: peril.but(burn=burn).pass_chance()
        for burn in _selections(hand)
        if 0 < len(burn) <= peril.dice
    }
    best = []
    for size in sorted({len(burn) for burn in passes}):
        top = max(chance for burn, chance in passes.items() if len(burn) == size)
        level = [burn for burn, chance in passes.items() if len(burn) == size and chance == top]
        best.append((max(level, key=lambda burn: peril.but(burn=burn).critical_chance()), top))
    return best


def _selections(hand: Sequence[Symbol]) -> Iterator[tuple[Symbol, ...]]:
    cards = Counter(hand)
    for counts in product(*(range(count + 1) for count in cards.values())):
        yield tuple(Counter(dict(zip(cards, counts, strict=True))).elements())
