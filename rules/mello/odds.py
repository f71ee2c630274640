"""The exact odds of an RPGmello check or peril, and the best cards to burn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from rules.base.result import Odds
from rules.base.symbols import Symbol, in_words
from rules.errors import Refusal
from rules.frozen import replace
from rules.mello.check import MelloCheck
from rules.mello.grades import GRADES
from rules.mello.peril import Peril
from rules.mello.request import MAX_BURN
from rules.text import counted, signed

MAX_HAND = 10
BURNS_SHOWN = 3
BURNS = "Chance to pass, by number of cards burned"
NO_GAIN = "Burning more gains nothing."

Burn = tuple[Symbol, ...]


def mello_odds(check: MelloCheck | Peril) -> Odds:
    """Return the odds of a skill check or a peril."""
    return peril_odds(check) if isinstance(check, Peril) else check_odds(check)


def check_odds(check: MelloCheck) -> Odds:
    """Return a skill check's chance as it is, and with a few cards burned."""
    target = check.difficulty or 0
    at_least = check.THROW.chance_of_at_least
    needed = target - check.total_modifier
    to_be_certain = max(0, needed - check.THROW.count)
    rows = {"As it is": at_least(needed)}
    best = None
    for cards in range(1, BURNS_SHOWN + 1):
        label = f"Burning {counted(cards, 'card')}"
        rows[label] = at_least(needed - cards)
        if cards == to_be_certain:
            best = label
    return Odds(
        title=f"2d6 {signed(check.total_modifier)} against target {target}",
        sections={"Success": rows},
        best=best if to_be_certain else "As it is",
        advice=_check_advice(check, needed),
    )


def _check_advice(check: MelloCheck, needed: int) -> str:
    """Say how many cards make the check certain or, if it is hopeless, possible."""
    to_be_certain = needed - check.THROW.count
    to_be_possible = needed - check.THROW.count * check.THROW.sides
    if to_be_certain <= 0:
        return "No burn helps: it is certain already."
    if to_be_possible > MAX_BURN:
        return "No burn helps: it is out of reach."
    if to_be_possible > 0:
        return f"You must burn {counted(to_be_possible, 'card')} to have any chance."
    return f"Burning {counted(to_be_certain, 'card')} makes it certain. {NO_GAIN}"


def peril_odds(peril: Peril, hand: Sequence[Symbol] = ()) -> Odds:
    """Return the chance of each grade, and of passing with the best burns from `hand`."""
    if len(hand) > MAX_HAND:
        raise Refusal(f"A hand has at most {MAX_HAND} cards, not {len(hand)}.")
    in_all = "With no burn" if hand else "In all"
    grades = "Grades, with no burn" if hand else "Grades"
    sections = {
        in_all: {"Pass or better": peril.pass_chance()},
        grades: {GRADES[grade].word: chance for grade, chance in peril.grade_chances().items()},
    }
    notes = []
    if peril.start:
        notes.append(f"Starting with {in_words(peril.start)}.")
    if peril.explode:
        notes.append(f"Wylds explode, from a pool of {peril.explode}.")
    odds = Odds(
        title=f"{counted(peril.dice, 'die', 'dice')} for {in_words(peril.symbols)}",
        sections=sections,
        chance_to="to pass",
        tones={grade.word: grade.tone for grade in GRADES.values()},
        notes=tuple(notes),
    )
    return _with_burns(odds, peril, hand) if hand else odds


def _with_burns(odds: Odds, peril: Peril, hand: Sequence[Symbol]) -> Odds:
    """Add the best burn of each size, and say which is the smallest that is likeliest to pass."""
    burns = dict(best_burns(peril, hand))
    if not burns:
        return replace(odds, advice="No burn helps: there is no die for a card to replace.")
    rows = {_size(burn): chance for burn, chance in burns.items()}
    odds = replace(odds, sections=odds.sections | {BURNS: rows})
    chances = {(): odds.chance} | burns
    best = max(chances, key=lambda burn: chances[burn])  # of equals, the first is the smallest
    as_likely = [burn for burn in burns if chances[burn] == chances[best]]
    advice = _peril_advice(peril, best, as_likely, can_burn_more=len(best) < len(burns))
    if not best:
        return replace(odds, pointless=BURNS, advice=advice)
    choices = {}
    to_beat = odds.chance
    for burn, chance in burns.items():
        if chance > to_beat:
            choices[_size(burn)] = in_words(burn)
            to_beat = chance
    return replace(odds, choices=choices, best=_size(best), advice=advice)


def _peril_advice(peril: Peril, best: Burn, as_likely: list[Burn], *, can_burn_more: bool) -> str:
    """Name the best burn, and say what more cards would do. They may still help a critical pass."""
    criticals = {burn: replace(peril, burn=burn).critical_chance() for burn in (best, *as_likely)}
    helps_a_critical = max(criticals.values()) > criticals[best]
    if not best and helps_a_critical:
        return "No burn helps you pass, though one can make a critical pass likelier."
    if not best:
        return "No burn helps you pass. Keep your cards."
    advice = f"Best burn: {in_words(best)}."
    if helps_a_critical:
        return f"{advice} Burning more gains nothing but a likelier critical pass."
    if can_burn_more:
        return f"{advice} {NO_GAIN}"
    return f"{advice} That is all you can burn."


def _size(burn: Burn) -> str:
    return counted(len(burn), "card")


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
    """Yield every different set of cards that can be taken from a hand."""
    cards = Counter(hand)
    for counts in product(*(range(count + 1) for count in cards.values())):
        taken = Counter(dict(zip(cards, counts, strict=True)))
        yield tuple(taken.elements())
