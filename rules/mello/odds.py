"""The exact odds of an RPGmello check or peril, and the best cards to burn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from rules.errors import Refusal
from rules.mello.check import MelloCheck
from rules.mello.grades import GRADES
from rules.mello.peril import Peril
from rules.numbers import signed
from rules.result import Odds
from rules.symbols import Symbol, in_words
from rules.text import counted

MAX_HAND = 10
BURNS_SHOWN = 3

Burn = tuple[Symbol, ...]


def check_odds(check: MelloCheck) -> Odds:
    """Return a skill check's chance as it is, and with a few cards burned."""
    target = check.difficulty or 0
    at_least = check.throw.chance_of_at_least
    needed = target - check.total_modifier
    rows = {"As it is": at_least(needed)}
    for cards in range(1, BURNS_SHOWN + 1):
        rows[f"Burning {counted(cards, 'card')}"] = at_least(needed - cards)
    title = f"2d6 {signed(check.total_modifier)} against target {target}"
    return Odds(title=title, sections={"Success": rows})


def peril_odds(peril: Peril, hand: Sequence[Symbol] = ()) -> Odds:
    """Return the chance of each grade, and of passing with the best burns from `hand`."""
    if len(hand) > MAX_HAND:
        raise Refusal(f"A hand has at most {MAX_HAND} cards, not {len(hand)}.")
    sections = {
        "In all": {"Pass or better": peril.pass_chance()},
        "Grades": {GRADES[grade]: chance for grade, chance in peril.grade_chances().items()},
    }
    for burn, chance in best_burns(peril, hand):
        rows = sections.setdefault("Pass or better, with the best burn", {})
        rows[f"{counted(len(burn), 'card')}: {in_words(burn)}"] = chance
    notes = []
    if peril.start:
        notes.append(f"Starting with {in_words(peril.start)}.")
    if peril.explode:
        notes.append(f"Wylds explode, from a pool of {peril.explode}.")
    title = f"{counted(peril.dice, 'die', 'dice')} for {in_words(peril.symbols)}"
    return Odds(title=title, sections=sections, notes=tuple(notes))


def best_burns(peril: Peril, hand: Sequence[Symbol]) -> list[tuple[Burn, Fraction]]:
    """For one card, two, and so on, find the burn likeliest to pass, then to pass critically."""
    by_size: dict[int, dict[Burn, Fraction]] = defaultdict(dict)
    for burn in _selections(hand):
        if 0 < len(burn) <= peril.dice:
            by_size[len(burn)][burn] = replace(peril, burn=burn).pass_chance()
    best = []
    for _, chances in sorted(by_size.items()):
        top = max(chances.values())
        likeliest = [burn for burn, chance in chances.items() if chance == top]
        chosen = max(likeliest, key=lambda burn: replace(peril, burn=burn).critical_chance())
        best.append((chosen, top))
    return best


def _selections(hand: Sequence[Symbol]) -> Iterator[Burn]:
    """Every different set of cards that can be taken from a hand."""
    cards = Counter(hand)
    for counts in product(*(range(count + 1) for count in cards.values())):
        taken = Counter(dict(zip(cards, counts, strict=True)))
        yield tuple(taken.elements())
